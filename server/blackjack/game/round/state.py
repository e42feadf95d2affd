"""A round from its deal onwards. Amounts are in tenths of a chip."""

from typing import Literal

from msgspec.structs import replace

from blackjack.game.cards.deal import Deal
from blackjack.game.cards.deck import Card
from blackjack.game.cards.hand import Hand
from blackjack.game.round.choice import MoveName
from blackjack.game.rules.chips import CHIP
from blackjack.game.rules.side_bets import NO_SIDE_BETS, SideBets
from blackjack.game.value import Value


class Move(Value, frozen=True):
    seat: int
    action: MoveName
    automatic: bool = False


class Entry(Value, frozen=True, omit_defaults=True):
    """One guest's part in a round."""

    seat: int
    member: str
    chips: int  # before the bet
    bet: int  # on each spot
    hands: tuple[Hand, ...] = ()
    insurance: int = 0
    deciding_insurance: bool = False
    choices: tuple[str, ...] = ()
    last_move: MoveName | None = None
    side_bets: SideBets = NO_SIDE_BETS  # judged at the deal, since a split parts the cards
    spots: int = 1

    @property
    def opening_stakes(self) -> int:
        return self.bet * self.spots

    @property
    def staked(self) -> int:
        return sum([hand.stake for hand in self.hands], self.insurance + self.side_bets.staked * CHIP)

    @property
    def open_hand(self) -> int | None:
        for index, hand in enumerate(self.hands):
            if not hand.done:
                return index
        return None

    def covers(self, extra: int) -> bool:
        return self.chips - self.staked >= extra

    def with_hands_at(self, index: int, *hands: Hand) -> "Entry":
        return replace(self, hands=(*self.hands[:index], *hands, *self.hands[index + 1 :]))


class Round(Value, frozen=True):
    number: int
    deal: Deal
    house: tuple[Card, ...]
    entries: dict[int, Entry]  # by seat, in seat order
    step: Literal["insurance", "playing", "over"]
    turn: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()

    def with_entry(self, entry: Entry) -> "Round":
        return replace(self, entries={**self.entries, entry.seat: entry})
