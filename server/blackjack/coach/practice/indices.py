"""Totals whose best move changes with the count. Each index is worked out from the odds of rich and poor shoes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import exp
from random import Random
from typing import NamedTuple

from blackjack.coach import chart
from blackjack.coach.chart import Row
from blackjack.coach.odds import odds
from blackjack.coach.odds.counts import VALUES, Shoe, less, packed, unpacked
from blackjack.coach.odds.terms import Terms
from blackjack.coach.practice.counting import Count, partly_dealt
from blackjack.coach.practice.question import INSURANCE, Question
from blackjack.coach.practice.syllabus import syllabus
from blackjack.coach.practice.trends import POOR, RICH, Trend, mean_of, trends
from blackjack.game.round.choice import MoveName

FARTHEST_COUNT = 6  # a shoe is seldom richer or poorer
INDICES_KEPT = 36
_WIDEST_GAP = 0.2  # between two moves, that such a count can close
_LOWEST_PAIR = 9  # lower ones take the longest to work out, and gain the least
_USUAL_SWING = 2  # of the true count
_TRIES = 8

_syllabus = lru_cache(maxsize=2)(syllabus)


class Topic(NamedTuple):
    """A row of the chart against one house card."""

    row: Row | None  # None for insurance, which is the same for any hand
    up: str
    moves: tuple[MoveName, ...]
    hands: dict[str, float]  # by their chances
    without_surrender: bool = False  # at a table that has it, as after a hit or a split


class Index(NamedTuple):
    topic: Topic
    true_count: float
    below: MoveName
    above: MoveName
    weight: float  # grows with how often it comes up, and what knowing it gains

    def is_about(self, terms: Terms, question: Question) -> bool:
        topic = self.topic
        is_same_row = topic.row in (None, chart.row_of(terms, question.ranks))
        return is_same_row and (topic.up, topic.moves) == (question.up, question.moves)


def indices(terms: Terms) -> list[Index]:
    """The weightiest ones: insurance first, and then in the chart's order."""
    found = [index for up in VALUES for index in indices_against(terms, up)]
    kept = sorted(found, key=lambda index: -index.weight)[:INDICES_KEPT]
    return sorted(kept, key=lambda index: (index.topic.row or (), chart.CHART_COLUMNS.index(index.topic.up)))


@lru_cache(maxsize=500)
def indices_against(terms: Terms, up: str) -> tuple[Index, ...]:
    topics = list(_topics(terms, up))
    questions = [Question(ranks, up, topic.moves) for topic in topics for ranks in topic.hands]
    found: dict[tuple[object, ...], Index] = {}
    for side in (POOR, RICH):
        known = trends(terms, questions, side)
        for topic in topics:
            weighted = [(known[Question(ranks, up, topic.moves)], chance) for ranks, chance in topic.hands.items()]
            if index := _index_of(topic, mean_of(weighted), side):
                found.setdefault((topic.row, index.below, index.above), index)
    return tuple(found.values())


def deal(terms: Terms, among: Sequence[Index], seed: int) -> tuple[Question, Shoe]:
    """A hand, and the shoe that it came from, as often on one side of its total's index as on the other.

    Two shoes of one count can differ in their best move. It looks for one where the count doesn't mislead.
    """
    chance = Random(seed)
    (index,) = chance.choices(among, [index.weight**0.5 for index in among])
    topic = index.topic
    (ranks,) = chance.choices(list(topic.hands), list(topic.hands.values()))
    question = Question(ranks, topic.up, topic.moves)
    side, expected = chance.choice([(POOR, index.below), (RICH, index.above)])
    on_felt = packed(question.key)
    for _ in range(_TRIES):
        shoes = (partly_dealt(less(terms.cards, on_felt), chance) for _ in range(500))
        left = next((left for left in shoes if 1 <= side * (Count(left).true - index.true_count) <= 4), None)
        shoe = tuple(map(int.__add__, left or partly_dealt(less(terms.cards, on_felt), chance), unpacked(on_felt)))
        if odds.best(odds.values(Terms(terms.rules, shoe), *question)) == expected:
            break
    return question, shoe


def _topics(terms: Terms, up: str) -> Iterator[Topic]:
    """The cells whose two best moves lie close together."""
    dealt = {"".join(sorted(ranks)): chance for ranks, chance in odds.dealt_hands(terms, up)}
    if up == "A":
        yield Topic(None, up, INSURANCE, dealt)
    course = _syllabus(terms)
    for cell in course.cells.values():
        if cell.up != up or (cell.row.kind == "pair" and cell.row.number < _LOWEST_PAIR):
            continue
        hands = {ranks: chance for ranks, chance in dealt.items() if chart.row_of(terms, ranks) == cell.row}
        likeliest = Question.dealt(terms, max(hands, key=hands.__getitem__), up)
        values = course.values[likeliest]
        for moves in dict.fromkeys([likeliest.moves, tuple(move for move in values if move != "surrender")]):
            best, second, *_ = sorted((values[move] for move in moves), reverse=True)
            if best - second < _WIDEST_GAP:
                yield Topic(cell.row, up, moves, hands, without_surrender=moves != likeliest.moves)


def _index_of(topic: Topic, trend: Trend, side: int) -> Index | None:
    """Where the usual move is first overtaken on that side."""
    usual = odds.best(trend.usual)
    gains = {move: side * (trend.slopes[move] - trend.slopes[usual]) for move in topic.moves}
    crossings = [(odds.cost(trend.usual, move) / gain, gain, move) for move, gain in gains.items() if gain > 0]
    if not crossings:
        return None
    reach, gain, move = min(crossings)
    count = trend.start + side * reach
    if abs(count) >= FARTHEST_COUNT:
        return None
    below, above = (usual, move) if side == RICH else (move, usual)
    bet = 1 + max(count, 0)  # a counter has more at stake in a rich shoe
    return Index(topic, count, below, above, sum(topic.hands.values()) * gain * bet * exp(-abs(count) / _USUAL_SWING))
