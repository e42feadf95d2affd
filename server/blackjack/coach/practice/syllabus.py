"""All that there is to learn under some rules: the chart's cells, the hands in each, and what every move is worth."""

from collections import defaultdict
from typing import NamedTuple

from blackjack.coach import chart
from blackjack.coach.chart import CHART_COLUMNS, Row
from blackjack.coach.odds import odds
from blackjack.coach.odds.counts import packed, total
from blackjack.coach.odds.odds import Values
from blackjack.coach.odds.terms import Terms
from blackjack.coach.practice.question import Question
from blackjack.game.round.choice import MoveName


class Cell(NamedTuple):
    row: Row
    up: str
    best: MoveName
    chance: float  # that a round starts with this decision
    hands: dict[str, float]  # those whose own best move is the cell's, by their chances
    obvious: bool


class Syllabus(NamedTuple):
    terms: Terms
    cells: dict[str, Cell]  # by `cell_key`, in the chart's order
    values: dict[Question, Values]


def cell_key(terms: Terms, question: Question) -> str:
    return _key(chart.row_of(terms, question.ranks), question.up)


def syllabus(terms: Terms) -> Syllabus:
    values: dict[Question, Values] = {}
    chances: dict[tuple[Row, str], dict[Question, float]] = defaultdict(dict)
    for up in CHART_COLUMNS:
        for ranks, chance in odds.dealt_hands(terms, up):
            question = Question.dealt(terms, "".join(sorted(ranks)), up)
            if len(question.moves) > 1:
                values[question] = odds.values(terms, *question)
                chances[chart.row_of(terms, ranks), up][question] = chance * odds.chance_of_play(terms, ranks, up)
    in_order = sorted(chances, key=lambda place: place[0])
    return Syllabus(terms, {_key(*place): _cell(terms, *place, chances[place], values) for place in in_order}, values)


def _key(row: Row, up: str) -> str:
    return f"{row.kind[0]}{row.number}{up}"


def _cell(terms: Terms, row: Row, up: str, chances: dict[Question, float], values: dict[Question, Values]) -> Cell:
    first = next(iter(chances))
    best = chart.ranking(terms, row, up)[0]
    hands = {asked.ranks: chance for asked, chance in chances.items() if odds.best(values[asked]) == best}
    # A compromise between the hands can be the best move of none.
    hands = hands or {asked.ranks: chance for asked, chance in chances.items()}
    return Cell(row, up, best, sum(chances.values()), hands, _is_obvious(first, best))


def _is_obvious(question: Question, best: MoveName) -> bool:
    """Standing on a high hand, and hitting a low one that nobody would double or split."""
    score, soft = total(packed(question.ranks))
    if best == "stand":
        return score >= 19 or (score >= 17 and not soft and "split" not in question.moves)
    if best != "hit" or "split" in question.moves:
        return False
    return score <= 8 or ("double" not in question.moves and score <= (16 if soft else 11))
