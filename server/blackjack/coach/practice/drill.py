"""The strategy drill: which hand to ask next, and how much of the chart a guest knows."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from random import Random
from typing import Literal, NamedTuple

from blackjack.coach.practice.progress import MASTERY, Drill
from blackjack.coach.practice.question import Question
from blackjack.coach.practice.syllabus import Cell, Syllabus, cell_key
from blackjack.game.round.choice import MoveName

REVIEW_SHARE = 0.5  # of the questions, while any mistake is not put right
_WEIGHT_BY_STREAK = (8, 4, 1)
_LEAST_REVIEW_WEIGHT = 0.1  # added to a mistake's cost, so that a cheap one comes back too

Level = Literal["mastered", "learning", "missed", "new", "obvious"]


class Square(NamedTuple):
    level: Level
    best: MoveName


class MasteryRow(NamedTuple):
    kind: str
    hand: str
    squares: tuple[Square, ...]  # against each of CHART_COLUMNS


class Mastery(NamedTuple):
    rows: list[MasteryRow]
    levels: Counter[Level]
    cost_in_100_rounds: float  # in bets

    @property
    def to_learn(self) -> int:
        return self.levels.total() - self.levels["obvious"]


def next_question(syllabus: Syllabus, drill: Drill, own: Sequence[tuple[Question, float]], chance: Random) -> Question:
    """`own` holds mistakes from real tables, with their costs. No question comes twice running."""
    terms = syllabus.terms
    due = {question.key: cost for question, cost in own if question.is_as_dealt(terms)} | drill.missed
    due.pop(drill.last, None)
    if due and chance.random() < REVIEW_SHARE:
        (key,) = chance.choices(list(due), [cost + _LEAST_REVIEW_WEIGHT for cost in due.values()])
        return Question.of_key(terms, key)
    last_cell = cell_key(terms, Question.of_key(terms, drill.last)) if drill.last else None
    keys = [key for key, cell in syllabus.cells.items() if not cell.obvious and key != last_cell]
    (key,) = chance.choices(keys, [_WEIGHT_BY_STREAK[drill.streaks.get(key, 0)] for key in keys])
    cell = syllabus.cells[key]
    (ranks,) = chance.choices(list(cell.hands), list(cell.hands.values()))
    return Question.dealt(terms, ranks, cell.up)


def mastery(syllabus: Syllabus, drill: Drill) -> Mastery:
    """A mistake is taken to be made whenever a round starts in its cell."""
    terms = syllabus.terms
    costs = {cell_key(terms, Question.of_key(terms, key)): cost for key, cost in drill.missed.items()}

    def square(key: str, cell: Cell) -> Square:
        streak = drill.streaks.get(key, 0)
        if key in costs:
            return Square("missed", cell.best)
        if cell.obvious:
            return Square("obvious", cell.best)
        return Square("mastered" if streak == MASTERY else "learning" if streak else "new", cell.best)

    rows = [
        MasteryRow(row.kind, row.name, tuple(square(key, cell) for key, cell in cells))
        for row, cells in groupby(syllabus.cells.items(), key=lambda item: item[1].row)
    ]
    levels = Counter(square.level for row in rows for square in row.squares)
    per_round = sum(cell.chance * costs.get(key, 0) for key, cell in syllabus.cells.items())
    return Mastery(rows, levels, 100 * per_round)
