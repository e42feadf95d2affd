"""A seat, made of small parts that change at different moments."""

from blackjack.game.memo import Memo
from blackjack.game.rules.chips import Chips
from blackjack.game.rules.rules import Rules
from blackjack.game.view.fields import SeatView, View
from blackjack.web.render.cards import HandPart, width_of
from blackjack.web.render.part import Part
from blackjack.web.table.parts.announcements import announcements_of
from blackjack.web.table.parts.stake import GainPart, StakePart, has_lost_insurance

_NO_HANDS = (HandPart(),)


class PlatePart(Part, frozen=True):
    template = "table/seat/plate.html"
    label: str
    bot: bool = False
    host: bool = False
    mine: bool = False
    colour: int = 0
    picture: str = ""
    away: bool = False


class PursePart(Part, frozen=True):
    template = "table/seat/purse.html"
    chips: Chips | None  # None at a table without betting
    wins: int


class SeatPart(Part, frozen=True):
    template = "table/seat/seat.html"
    fleeting = True
    number: int
    round: int
    mine: bool
    awaited: bool
    resting: bool
    colour: int
    chips: Chips
    plate: PlatePart
    purse: PursePart
    hands: tuple[HandPart, ...]
    announcements: tuple[Part, ...]
    stake: StakePart
    gain: GainPart | None

    @property
    def width(self) -> int:
        return width_of(self.hands)

    @classmethod
    def of(cls, view: View, seat: SeatView, memo: Memo, mine: bool) -> "SeatPart":
        awaited = view.in_play and seat.seat in view.turn
        return memo.of(
            seat.seat,
            cls._made,
            seat,
            view.rules,
            view.round_on_felt,
            mine,
            awaited,
            seat.guest == view.host,
            has_lost_insurance(view, seat),
        )

    @classmethod
    def _made(
        cls,
        seat: SeatView,
        rules: Rules,
        round_: int,
        mine: bool,
        awaited: bool,
        is_host: bool,
        insurance_is_lost: bool,
    ) -> "SeatPart":
        active = seat.active_hand if len(seat.hands) > 1 else None
        hands = tuple([HandPart.of(hand, index == active) for index, hand in enumerate(seat.hands)])
        return cls(
            seat.seat,
            round_ if hands else 0,
            mine,
            awaited,
            seat.out or seat.sitting_out or seat.away,
            seat.colour,
            seat.chips,
            PlatePart(seat.label, seat.bot, is_host, mine, seat.colour, seat.picture, seat.away),
            PursePart(seat.chips if rules.betting else None, seat.wins),
            hands or _NO_HANDS,
            announcements_of(seat, mine),
            StakePart.of(seat, mine, rules.offers_side_bets, insurance_is_lost),
            GainPart(seat.net) if seat.net is not None and rules.betting else None,
        )
