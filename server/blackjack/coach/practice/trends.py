"""What a Hi-Lo counter can know of a hand: how each move's value follows the true count, whatever else is left."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from blackjack.coach.odds import odds
from blackjack.coach.odds.counts import VALUES, Shoe, less, packed
from blackjack.coach.odds.odds import Values
from blackjack.coach.odds.terms import Terms
from blackjack.coach.practice.counting import TAGS, Count
from blackjack.coach.practice.question import Question

POOR = -1
RICH = 1


class Trend(NamedTuple):
    """Each value is taken to run straight from the full shoe to a typical rich one, or to a poor one."""

    start: float  # the true count when these are the first cards of a shoe
    usual: Values  # at that count
    slopes: Values  # for each point more

    def at(self, count: float) -> Values:
        return {move: value + (count - self.start) * self.slopes[move] for move, value in self.usual.items()}


def trends(terms: Terms, questions: Sequence[Question], side: int) -> dict[Question, Trend]:
    """For hands against one house card, under the terms of a full shoe. A hand that the typical shoe lacks is flat."""
    typical = Terms(terms.rules, _typical_shoe(terms, side))
    possible = [question for question in questions if min(less(typical.cards, packed(question.key))) >= 0]
    there = dict(zip(possible, odds.values_of_each(typical, possible), strict=True))

    def trend(question: Question) -> Trend:
        start, end = (Count(less(one.cards, packed(question.key))).true for one in (terms, typical))
        usual = odds.values(terms, *question)
        values = there.get(question, usual)
        return Trend(start, usual, {move: (values[move] - usual[move]) / (end - start) for move in usual})

    return {question: trend(question) for question in questions}


def mean_of(weighted: Sequence[tuple[Trend, float]]) -> Trend:
    """Of hands that have the same moves. It starts at a count of 0."""
    weights = [weight for _, weight in weighted]

    def mean(each: list[Values]) -> Values:
        return {move: fmean([values[move] for values in each], weights) for move in each[0]}

    return Trend(0, mean([trend.at(0) for trend, _ in weighted]), mean([trend.slopes for trend, _ in weighted]))


def _typical_shoe(terms: Terms, side: int) -> Shoe:
    """The cards that count nothing keep their share."""
    step = max(1, terms.rules.decks // 3)
    gone = [step * (1 + side * TAGS[rank]) * (4 if rank == "T" else 1) for rank in VALUES]
    return tuple(map(int.__sub__, terms.cards, gone))
