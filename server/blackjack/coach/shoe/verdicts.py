"""A move by the count. It is right if it is the best for the unseen cards, or the one that Hi-Lo points to.

Hi-Lo tells only part of what is left, and a guest who plays it faultlessly has made no mistake.
"""

from math import ceil, floor

from blackjack.coach import chart
from blackjack.coach.odds import odds
from blackjack.coach.odds.counts import Shoe, less, packed
from blackjack.coach.odds.terms import Terms
from blackjack.coach.practice.counting import Count
from blackjack.coach.practice.question import Question
from blackjack.coach.practice.trends import POOR, RICH, trends
from blackjack.coach.shoe.unseen import Decision
from blackjack.game.round.choice import MoveName
from blackjack.game.value import Value

FEWEST_UNSEEN = 10  # with fewer the guest's own draws may empty the shoe, which the odds don't foresee


class CountVerdict(Value, frozen=True, array_like=True):
    made: MoveName
    best: MoveName  # for the unseen cards
    cost: float  # per chip bet, and nothing for a right move
    true_count: float

    @property
    def right(self) -> bool:
        return self.cost == 0

    @property
    def excuses(self) -> bool:
        """Whether the count is a reason to leave the chart. Rounding a count near 0 is none."""
        return self.made == self.best or (self.right and abs(self.true_count) >= 1)


def can_judge(shoe: Shoe, ranks: str) -> bool:
    return sum(shoe) - len(ranks) - 1 >= FEWEST_UNSEEN


def verdict(terms: Terms, decision: Decision) -> CountVerdict | None:
    """`terms` are those of the full shoe. None at the very bottom of one."""
    ranks, offered, made = decision.choice
    if not can_judge(decision.shoe, ranks):
        return None
    question = Question(ranks, decision.up, offered)
    values = odds.values(Terms.of(terms.rules, decision.shoe), *question)
    count = Count(less(decision.shoe, packed(question.key))).true
    cost = odds.cost(values, made)
    if not cost:
        return CountVerdict(made, made, 0.0, count)
    return CountVerdict(made, odds.best(values), 0.0 if made in _by_hi_lo(terms, question, count) else cost, count)


def _by_hi_lo(terms: Terms, question: Question, count: float) -> set[MoveName | None]:
    """The count may be rounded either way, and near 0 the chart holds."""
    trend = trends(terms, [question], RICH if count > 0 else POOR)[question]
    moves: set[MoveName | None] = {odds.best(trend.at(whole)) for whole in (floor(count), ceil(count))}
    return moves | {chart.move_for(terms, *question)} if abs(count) < 1 else moves
