"""What a seat has on the felt: its bet as stacks of chips, its side bets, and what the last round paid."""

from typing import Literal

from blackjack.game.rules.chips import Chips
from blackjack.game.rules.side_bets import SideBet
from blackjack.game.view.fields import SeatView, View
from blackjack.web.render.part import Part

DENOMINATIONS = (1, 5, 25, 100, 500, 1000, 5000, 25000, 100000, 500000)
MOST_STACKS = 3
HIGHEST_STACK = 4

Note = Literal["leaving", "out", "hidden", "sitting_out", "insured"]


class PilePart(Part, frozen=True):
    template = "table/seat/chip_pile.html"
    amount: Chips

    @property
    def stacks(self) -> list[tuple[int, int]]:
        """Each denomination with its count, the largest first. The figure beside them tells the small change."""
        left = max(int(self.amount), 1)
        stacks = []
        for denomination in reversed(DENOMINATIONS):
            count, left = divmod(left, denomination)
            if count:
                stacks.append((denomination, min(count, HIGHEST_STACK)))
        return stacks[:MOST_STACKS]


class SideBetPart(Part, frozen=True):
    template = "table/seat/stake_side.html"
    name: str
    side: SideBet | None
    mine: bool

    @property
    def pile(self) -> PilePart | None:
        return PilePart(self.side.bet) if self.side else None


class StakePart(Part, frozen=True):
    template = "table/seat/stake.html"
    label: str | None  # None for the viewer's own, and where there is nothing to tell
    bet: Chips | None
    staked: Chips | None
    insurance: Chips  # what is at stake, or with the note "insured" what came of it
    note: Note | None
    sides: tuple[SideBetPart, ...]
    spots: int

    @classmethod
    def of(cls, seat: SeatView, mine: bool, side_bets: bool, insurance_is_lost: bool) -> "StakePart":
        note = _note(seat)
        sides: tuple[SideBetPart, ...] = ()
        if side_bets:
            sides = SideBetPart("pair", seat.side_bets.pair, mine), SideBetPart("trio", seat.side_bets.trio, mine)
        label = seat.label if not mine and (seat.has_bet or note) else None
        insurance = seat.insurance if seat.net is None and not insurance_is_lost else 0
        if not (note or seat.has_bet) and seat.net_parts and seat.net_parts.insurance:
            note, insurance = "insured", seat.net_parts.insurance
        return cls(label, seat.bet, seat.staked, insurance, note, sides, seat.spots if seat.bet else 1)

    @property
    def pile(self) -> PilePart:
        return PilePart(self.staked or 0)


class GainPart(Part, frozen=True):
    template = "table/seat/stake_gain.html"
    net: Chips
    as_dealt: tuple[Part, ...]

    @property
    def pile(self) -> PilePart:
        return PilePart(abs(self.net))


def house_has_peeked(view: View) -> bool:
    """Play goes on only if it found no blackjack under its hole card, so any insurance is lost."""
    return view.phase == "playing" and view.rules.hole_card


def _note(seat: SeatView) -> Note | None:
    if seat.leaving:
        return "leaving"
    if seat.out:
        return "out"
    if seat.has_bet:
        return "hidden" if seat.bet is None else None
    return "sitting_out" if seat.sitting_out else None
