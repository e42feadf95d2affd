"""A seat, made of small parts that change at different moments."""

from blackjack.game.cards.hand import BEST_SCORE
from blackjack.game.memo import Memo
from blackjack.game.rules.chips import Chips
from blackjack.game.rules.rules import Rules
from blackjack.game.view.fields import SeatView, View
from blackjack.web.render.cards import HandPart, width_of
from blackjack.web.render.part import Part
from blackjack.web.table.parts.announcements import announcements_of
from blackjack.web.table.parts.stake import GainPart, StakePart, has_lost_insurance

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
        """Beyond one row, the hands that lie aside take whatever room the one in play leaves."""
        is_one_row = len(self.hands) <= _MOST_IN_A_ROW
        return width_of(self.hands if is_one_row else [hand for hand in self.hands if not hand.aside])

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
            bool(mine and view.you and view.you.moves_ahead),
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
        picks_ahead: bool,
        is_host: bool,
        insurance_is_lost: bool,
    ) -> "SeatPart":
        hands = _several(seat, picks_ahead) if len(seat.hands) > 1 else tuple(map(HandPart.of, seat.hands))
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
            announcements_of(seat, mine, rules.face_up),
            StakePart.of(seat, mine, rules.offers_side_bets, insurance_is_lost),
            GainPart(seat.net) if seat.net is not None and rules.betting else None,
        )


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
