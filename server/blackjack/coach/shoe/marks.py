"""The marks for one finished round at a guest's own table. Costs are in chips."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from blackjack.coach.chart import Row
from blackjack.coach.practice import counting
from blackjack.coach.shoe.spread import EDGE_PER_POINT, Spread
from blackjack.coach.shoe.unseen import about_to_deal, by_value
from blackjack.coach.shoe.verdicts import CountVerdict
from blackjack.game.cards.deck import Card, counting_rank
from blackjack.game.cards.shoe import Shoe
from blackjack.game.round.record import Record
from blackjack.game.round.replay import steps_of
from blackjack.game.round.state import Round
from blackjack.game.rules.chips import Chips
from blackjack.game.value import Value


class BetMark(Value, frozen=True, array_like=True):
    round: int
    bet: Chips  # on each spot
    least: int  # from here to `most` is right, since a true count may be rounded either way
    most: int
    true_count: float
    cost: float = 0.0

    @property
    def right(self) -> bool:
        return self.least <= self.bet <= self.most

    @property
    def wanted(self) -> int:
        return self.least if self.bet < self.least else self.most

    def priced(self, overall_return: float, spots: int) -> "BetMark":
        """A bet that is too high in a rich shoe, or too low in a poor one, is wrong but loses nothing on average."""
        edge = overall_return + EDGE_PER_POINT * self.true_count
        return replace(self, cost=max((self.wanted - self.bet) * spots * edge, 0.0))


class PlayMark(Value, frozen=True, array_like=True):
    round: int
    step: int  # of its replay
    row: Row
    up: str
    verdict: CountVerdict
    cost: float

    @property
    def right(self) -> bool:
        return self.verdict.right


class Seen(Value, frozen=True, array_like=True):
    """A round's cards, all of which are face up at its end."""

    round: int
    own: tuple[Card, ...]
    house: tuple[Card, ...]
    running: int  # the count after them

    @property
    def change(self) -> int:
        return counting.running_count((*self.own, *self.house))


class RoundMarks(Value, frozen=True):
    seen: Seen
    bet: BetMark | None  # None without betting
    plays: tuple[PlayMark, ...]
    opening: str  # the shoe's counts before the round
    left: str  # and after it
    ran_out: bool
    ended_at: float


def opening_of(record: Record) -> Shoe:
    return about_to_deal(Shoe(record.rules.decks, record.deal.shoe))


def bet_mark(record: Record, top: int, minimum: int) -> BetMark:
    (guest,) = record.guests
    affordable = record.rules.max_bet if guest.chips is None else int(guest.chips // guest.spots)
    spread = Spread(top, minimum, min(record.rules.max_bet, affordable))
    left = by_value(opening_of(record))
    counts = counting.true_counts(left, record.rules.decks)
    count = counting.Count(left).true
    return BetMark(record.number, guest.bet, spread.bet_at(counts[0]), spread.bet_at(counts[-1]), count)


def round_marks(
    record: Record, ended: Round, bet: BetMark | None, verdicts: Sequence[CountVerdict | None]
) -> RoundMarks:
    """There is one of `verdicts` for each move."""
    (entry,) = ended.entries.values()
    stake = record.guests[0].bet
    moves = [(number, step.move, step.choice) for number, step in enumerate(steps_of(record)) if step.move]
    up = counting_rank(ended.house[0])
    plays = []
    for (number, move, made), verdict in zip(moves, verdicts, strict=True):
        if verdict and made and not move.automatic and len(made.offered) > 1:
            cost = verdict.cost * stake * made.stakes(entry.spots)
            row = Row.of(made.ranks, "split" in made.offered)
            plays.append(PlayMark(record.number, number, row, up, verdict, cost))
    opening = opening_of(record)
    left = ended.deal.shoe
    own = tuple(card for hand in entry.hands for card in hand.cards)
    seen = Seen(record.number, own, ended.house, counting.Count(by_value(left)).running)
    ran_out = len(ended.deal.draws) > opening.left
    ended_at = datetime.fromisoformat(record.finished_at).timestamp()
    return RoundMarks(seen, bet, tuple(plays), opening.counts, left.counts, ran_out, ended_at)
