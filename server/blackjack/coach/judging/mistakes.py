"""What counts as a mistake: a move that is neither the best for those cards nor the strategy chart's."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec

from blackjack.coach import chart
from blackjack.coach.odds import odds
from blackjack.coach.odds.odds import Values
from blackjack.coach.odds.terms import Terms
from blackjack.game.round import choice
from blackjack.game.round.choice import Choice, MoveName
from blackjack.game.round.record import Result
from blackjack.game.rules.names import MOVE_NAMES
from blackjack.game.rules.rules import Rules
from blackjack.text.sentences import Sentence, sentence


class Verdict(NamedTuple):
    move: MoveName
    values: Values
    chart: MoveName | None = None  # None from a partly dealt shoe, where only the cards left count
    reason: Sentence | None = None  # for the best move, where a page will show it

    @property
    def best(self) -> MoveName:
        """For these very cards."""
        return odds.best(self.values) if odds.cost(self.values, self.move) else self.move

    @property
    def cost(self) -> float:
        """Per chip bet. A mistake costs its gap to the best move, and any other move nothing."""
        return 0.0 if self.move == self.chart else odds.cost(self.values, self.move)

    @property
    def right(self) -> bool:
        return self.cost == 0

    @property
    def both_right(self) -> Sentence | None:
        """What a page says where the chart and the cards disagree."""
        if self.chart is None or self.chart == self.best:
            return None
        return sentence(
            "The chart's %(chart)s is right too, though %(best)s does a little better with these very cards.",
            chart=MOVE_NAMES[self.chart],
            best=MOVE_NAMES[self.best],
        )


class Stretch(NamedTuple):
    """Rounds under the same rules, oldest first. JSON is far cheaper to hand to a worker than objects are."""

    rules: Rules
    results_json: Sequence[str]  # a list of results for each round

    def results(self) -> list[Result]:
        rounds = msgspec.json.decode(f"[{','.join(self.results_json)}]", type=list[tuple[Result, ...]])
        return [result for results in rounds for result in results]


class Slip(NamedTuple):
    cost: float  # per chip bet on one spot
    nth: int
    made: MoveName
    best: MoveName


class Review(NamedTuple):
    """Of the decisions that one guest made themselves in one round."""

    cost: float
    choices: int
    slips: tuple[Slip, ...]


def verdict(terms: Terms, up: str, decision: Choice) -> Verdict:
    ranks, offered, made = decision
    by_chart = None if terms.shoe else chart.move_for(terms, ranks, up, offered)
    return Verdict(made, odds.values(terms, ranks, up, offered), by_chart)


def review(terms: Terms, up: str, written: str) -> Review:
    """Of a result's `choices`."""
    return _reviews_under(terms)(up, written, 1)


def reviews_of(terms: Terms, results: Sequence[Result]) -> list[tuple[Result, Review]]:
    reviewed = _reviews_under(terms)
    return [(result, reviewed(result.up, result.choices, result.spots)) for result in results]


@lru_cache(maxsize=8)
def _reviews_under(terms: Terms) -> Callable[[str, str, int], Review]:
    @lru_cache(maxsize=20_000)
    def reviewed(up: str, written: str, spots: int) -> Review:
        own = {nth: choice.read(text) for nth, text in enumerate(written.split()) if not choice.is_automatic(text)}
        verdicts = {nth: verdict(terms, up, decision) for nth, decision in own.items()}
        slips = tuple(
            Slip(one.cost * own[nth].stakes(spots), nth, one.move, one.best)
            for nth, one in verdicts.items()
            if not one.right
        )
        return Review(sum(slip.cost for slip in slips), len(own), slips)

    return reviewed
