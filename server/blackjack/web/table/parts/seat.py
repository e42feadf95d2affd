"""A seat, made of small parts that change at different moments."""

from msgspec.structs import replace

from blackjack.game.cards.hand import BEST_SCORE
from blackjack.game.memo import Memo
from blackjack.game.rules.chips import Chips, to_chips, to_tenths
from blackjack.game.rules.rules import Rules
from blackjack.game.view.fields import SeatView, View, You
from blackjack.web.render.cards import HandPart, width_of
from blackjack.web.render.part import NumberPart, Part, Parts, with_leaves
from blackjack.web.table.parts.announcements import announcements_of
from blackjack.web.table.parts.stake import GainPart, StakePart, house_has_peeked

SEAT_IDS = {number: f"seat-{number}" for number in range(1, 8)}

_NO_HANDS = (HandPart(),)
_MOST_IN_A_ROW = 4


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
    """The frame around a seat's leaves."""

    template = "table/seat/seat.html"
    number: int
    colour: int
    mine: bool
    awaited: bool
    resting: bool
    width: int  # of the viewer's own hands
    hands: int
    announcements: int
    has_gain: bool


def every_seat(view: View, memo: Memo) -> Parts:
    """As all but its own guest see it."""
    rules, round_, host, has_peeked = view.rules, view.round_on_felt, view.host, house_has_peeked(view)
    awaited = view.turn if view.in_play else ()
    parts: Parts = {}
    for seat in view.seats:
        parts |= memo.of(seat.seat, _made, seat, rules, round_, seat.seat in awaited, seat.guest == host, has_peeked)
    return parts


def own_seat(view: View, seat: SeatView) -> Parts:
    awaited = view.in_play and seat.seat in view.turn
    is_host = seat.guest == view.host
    return _made(seat, view.rules, view.round_on_felt, awaited, is_host, house_has_peeked(view), view.you)


def _made(
    seat: SeatView,
    rules: Rules,
    round_: int,
    awaited: bool,
    is_host: bool,
    has_peeked: bool,
    you: You | None = None,
) -> Parts:
    mine = you is not None
    picks_ahead = bool(you and you.moves_ahead)
    hands = _several(seat, picks_ahead) if len(seat.hands) > 1 else tuple(map(HandPart.of, seat.hands)) or _NO_HANDS
    announcements = announcements_of(seat, mine, rules.face_up)
    gain = (GainPart(seat.net, _as_dealt(seat, mine, rules)),) if seat.net is not None and rules.betting else ()
    resting = seat.out or seat.sitting_out or seat.away
    width = _width(hands) if mine else 0
    return with_leaves(
        SEAT_IDS[seat.seat],
        SeatPart(seat.seat, seat.colour, mine, awaited, resting, width, len(hands), len(announcements), bool(gain)),
        PlatePart(seat.label, seat.bot, is_host, mine, seat.colour, seat.picture, seat.away),
        PursePart(seat.chips if rules.betting else None, seat.wins),
        NumberPart(round_ if seat.hands else 0),
        StakePart.of(seat, mine, rules.offers_side_bets, has_peeked),
        *hands,
        *announcements,
        *gain,
    )


def _as_dealt(seat: SeatView, mine: bool, rules: Rules) -> tuple[Part, ...]:
    """A round can end as it is dealt. Then no board has shown its last bet, nor the purse without that."""
    if seat.net is None or seat.last_move or seat.has_bet:
        return ()
    bet, side_bets = seat.hands[0].bet, seat.side_bets.unjudged()
    chips = to_chips(to_tenths(seat.chips - seat.net - bet * seat.spots - side_bets.staked))
    dealt = replace(seat, bet=bet, has_bet=True, side_bets=side_bets, net=None, out=False)
    return (
        PursePart(chips, seat.wins - (seat.verdict in ("win", "blackjack"))),
        StakePart.of(dealt, mine, rules.offers_side_bets, insurance_is_lost=False),
    )


def _width(hands: tuple[HandPart, ...]) -> int:
    """Beyond one row, the hands that lie aside take whatever room the one in play leaves."""
    return width_of(hands if len(hands) <= _MOST_IN_A_ROW else [hand for hand in hands if not hand.aside])


def _several(seat: SeatView, picks_ahead: bool) -> tuple[HandPart, ...]:
    """The hand in play is the large one. Before a guest's turn, that is the one which a move picked ahead is for."""
    large = seat.active_hand
    if picks_ahead:
        large = next((index for index, hand in enumerate(seat.hands) if hand.score < BEST_SCORE), None)
    has_small = large is not None or len(seat.hands) > _MOST_IN_A_ROW
    return tuple(
        HandPart.of(hand, active=index == seat.active_hand, aside=has_small and index != large)
        for index, hand in enumerate(seat.hands)
    )
