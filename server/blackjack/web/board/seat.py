"""A seat, made of small parts that change at different moments."""

from blackjack.game.chips import Chips
from blackjack.game.view import SeatView, View
from blackjack.web.board.cards import HandPart
from blackjack.web.board.part import Part
from blackjack.web.board.stake import GainPart, StakePart
from blackjack.web.board.told import told_of

_NO_HANDS = (HandPart(),)


class PlatePart(Part, frozen=True):
    template = "board/plate.html"
    label: str
    bot: bool = False
    host: bool = False
    mine: bool = False
    colour: int = 0
    picture: str = ""


class PursePart(Part, frozen=True):
    template = "board/purse.html"
    chips: Chips | None  # None at a table without betting
    wins: int


class SeatPart(Part, frozen=True):
    template = "board/seat.html"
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
    told: tuple[Part, ...]
    stake: StakePart
    gain: GainPart | None

    @classmethod
    def of(cls, view: View, seat: SeatView, mine: bool) -> "SeatPart":
        rules = view.rules
        in_play = view.in_play
        active = seat.active_hand if len(seat.hands) > 1 else None
        hands = tuple([HandPart.of(hand, index == active) for index, hand in enumerate(seat.hands)])
        return cls(
            seat.seat,
            view.rounds_played + in_play if hands else 0,
            mine,
            in_play and seat.seat in view.turn,
            seat.out or seat.sitting_out,
            seat.colour,
            seat.chips,
            PlatePart(seat.label, seat.bot, seat.guest == view.host, mine, seat.colour, seat.picture),
            PursePart(seat.chips if rules.betting else None, seat.wins),
            hands or _NO_HANDS,
            told_of(seat, mine),
            StakePart.of(seat, mine, rules.offers_side_bets),
            GainPart(seat.net) if seat.net is not None and rules.betting else None,
        )
