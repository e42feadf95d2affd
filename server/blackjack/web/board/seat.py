"""A seat, made of small parts that change at different moments."""

from blackjack.game.chips import Chips
from blackjack.game.choice import MoveName
from blackjack.game.view import SeatView, View
from blackjack.web.board.cards import HandPart
from blackjack.web.board.part import Part
from blackjack.web.board.stake import GainPart, StakePart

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


class ToldPart(Part, frozen=True):
    """What a screen reader hears of a guest's latest move. It leaves out what a showdown would change."""

    template = "board/told.html"
    label: str | None  # None for the viewer's own
    move: MoveName | None
    hands: tuple[HandPart, ...]


class SeatPart(Part, frozen=True):
    template = "board/seat.html"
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
    told: ToldPart | None
    stake: StakePart
    gain: GainPart | None

    @classmethod
    def of(cls, view: View, seat: SeatView, mine: bool) -> "SeatPart":
        label = None if mine else seat.label
        rules = view.rules
        active = seat.active_hand if len(seat.hands) > 1 else None
        hands = tuple([HandPart.of(hand, index == active) for index, hand in enumerate(seat.hands)])
        return cls(
            seat.seat,
            view.round_on_felt if hands else 0,
            mine,
            view.in_play and seat.seat in view.turn,
            seat.out or seat.sitting_out,
            seat.colour,
            seat.chips,
            PlatePart(seat.label, seat.bot, seat.guest == view.host, mine, seat.colour, seat.picture),
            PursePart(seat.chips if rules.betting else None, seat.wins),
            hands or _NO_HANDS,
            _told(seat, label),
            StakePart.of(seat, mine, rules.offers_side_bets),
            GainPart(seat.net) if seat.net is not None and rules.betting else None,
        )


def _told(seat: SeatView, label: str | None) -> ToldPart | None:
    if not seat.hands or not (seat.last_move or label is None or seat.hands[0].outcome == "blackjack"):
        return None
    if len(seat.hands) == 1 and seat.last_move not in (None, "hit", "double"):
        return ToldPart(label, seat.last_move, ())
    if label is not None and len(seat.hands) == 1:
        first = seat.hands[0]
        cards = (*[None] * (len(first.cards) - 1), first.cards[-1])
        return ToldPart(label, seat.last_move, (HandPart(cards, 0, "bust" if first.outcome == "bust" else None),))
    hands = [HandPart(hand.cards, hand.score, "bust" if hand.outcome == "bust" else None) for hand in seat.hands]
    return ToldPart(label, seat.last_move, tuple(hands))
