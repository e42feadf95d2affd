"""Hands whose best move changes with the count. Each index is worked out from the odds of rich and poor shoes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from blackjack.coach import odds
from blackjack.coach.counts import VALUES, Shoe, less, packed, unpacked
from blackjack.coach.practice.counting import TAGS, partly_dealt, true_count
from blackjack.coach.practice.question import INSURANCE, Question
from blackjack.coach.practice.syllabus import syllabus
from blackjack.coach.terms import Terms
from blackjack.game.round.choice import MoveName

FARTHEST_COUNT = 6  # a shoe is seldom richer or poorer
INDICES_KEPT = 30
_WIDEST_GAP = 0.2  # between two moves, that such a count can close
_LOWEST_PAIR = 9  # lower ones take the longest to work out, and gain the least
_TRIES = 8

_INSURING = Question("9T", "A", INSURANCE)
_syllabus = lru_cache(maxsize=2)(syllabus)


class Index(NamedTuple):
    question: Question
    true_count: float
    below: MoveName
    above: MoveName
    weight: float  # grows with how often it comes up, and what knowing it gains


def indices(terms: Terms) -> list[Index]:
    """The weightiest first."""
    found = [index for up in VALUES for index in indices_against(terms, up)]
    return sorted(found, key=lambda index: -index.weight)[:INDICES_KEPT]


@lru_cache(maxsize=500)
def indices_against(terms: Terms, up: str) -> tuple[Index, ...]:
    course = _syllabus(terms)
    chances = {_INSURING: 1 / 13} if up == _INSURING.up else {}
    for cell in (cell for cell in course.cells.values() if cell.up == up):
        question = Question.dealt(terms, max(cell.hands, key=cell.hands.__getitem__), up)
        best, second, *_ = sorted(course.values[question].values(), reverse=True)
        if best - second < _WIDEST_GAP and (cell.row.kind != "pair" or cell.row.number >= _LOWEST_PAIR):
            chances[question] = cell.chance
    return tuple(index for question, chance in chances.items() for index in _indices_of(terms, question, chance))


def deal(terms: Terms, among: Sequence[Index], seed: int) -> tuple[Question, Shoe]:
    """A hand, and the shoe that it came from, as often on one side of the hand's index as on the other.

    Two shoes of one count can differ in their best move. It looks for one where the count doesn't mislead.
    """
    chance = Random(seed)
    (index,) = chance.choices(among, [index.weight**0.5 for index in among])
    question = index.question
    side, expected = chance.choice([(-1, index.below), (1, index.above)])
    on_felt = packed(question.key)
    for _ in range(_TRIES):
        shoes = (partly_dealt(less(terms.cards, on_felt), chance) for _ in range(500))
        left = next((left for left in shoes if 1 <= side * (true_count(left) - index.true_count) <= 4), None)
        shoe = tuple(map(int.__add__, left or partly_dealt(less(terms.cards, on_felt), chance), unpacked(on_felt)))
        if odds.best(odds.values(Terms(terms.rules, shoe), *question)) == expected:
            break
    return question, shoe


def _indices_of(terms: Terms, question: Question, chance: float) -> Iterator[Index]:
    """Each move's value is taken to run straight from the full shoe to a typical rich one, and to a poor one."""
    on_felt = packed(question.key)
    usual_values = odds.values(terms, *question)
    usual = odds.best(usual_values)
    start = true_count(less(terms.cards, on_felt))
    for side in (-1, 1):
        shoe = _typical_shoe(terms, side)
        if min(less(shoe, on_felt)) < 0:
            continue
        values = odds.values(Terms(terms.rules, shoe), *question)
        distance = abs(true_count(less(shoe, on_felt)) - start)
        crossings = [
            (gap / slope, slope, move)
            for move in question.moves
            if (slope := ((gap := odds.cost(usual_values, move)) + values[move] - values[usual]) / distance) > 0
        ]
        if crossings:
            reach, slope, move = min(crossings)
            count = start + side * reach
            if abs(count) < FARTHEST_COUNT:
                below, above = (usual, move) if side > 0 else (move, usual)
                yield Index(question, count, below, above, chance * slope * (FARTHEST_COUNT - abs(count)))


def _typical_shoe(terms: Terms, side: int) -> Shoe:
    """The cards that count nothing keep their share."""
    step = max(1, terms.rules.decks // 3)
    gone = [step * (1 + side * TAGS[rank]) * (4 if rank == "T" else 1) for rank in VALUES]
    return tuple(map(int.__sub__, terms.cards, gone))
