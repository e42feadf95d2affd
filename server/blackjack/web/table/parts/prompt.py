"""The line that says what the table is waiting for, or why a guest has no seat."""

from blackjack.game.view.fields import SeatView, View, You
from blackjack.web.render.part import Part

_SAID_OF_OTHERS = ("waiting", "next_round", "watching", "television")
_WHY_NO_SEAT = ("left", "removed", "banned", "reassigned", "claim_declined")
_SAID_EVEN_WHILE_STOPPED = (*_WHY_NO_SEAT, "claiming")


class PromptPart(Part, frozen=True):
    template = "table/dock/prompt.html"
    situation: str
    dealt: bool
    awaited: int = 0
    label: str | None = None  # of the one guest who is awaited
    raised_to: float | None = None
    here: int = 0  # other guests, at a table whose last match is long over
    hand: tuple[int, int] | None = None  # which of how many is to be played, for a guest who has several

    @classmethod
    def of(cls, view: View, situation: str) -> "PromptPart":
        dealt = view.in_play
        if situation == "left" and view.tournament:
            return cls("left_tournament", dealt)
        if situation not in _SAID_EVEN_WHILE_STOPPED:
            if view.deserted:
                is_seated = view.own_seat is not None
                return cls("new_match" if is_seated else "sit_for_new_match", dealt, here=_others_here(view))
            if view.phase == "finished":
                return cls("last_round_played" if view.tournament else "finished", dealt)
            if view.paused or view.held:
                return cls("tournament_paused" if view.tournament else "paused", dealt)
        if situation == "bet" and view.min_bet > view.rules.min_bet:
            return cls(situation, dealt, raised_to=view.min_bet)
        if situation == "turn" and (own := view.own_seat) and len(own.hands) > 1:
            return cls(situation, dealt, hand=((own.active_hand or 0) + 1, len(own.hands)))
        if situation not in _SAID_OF_OTHERS:
            return cls(situation, dealt)
        if situation == "watching" and not (dealt or view.tournament or _others_here(view)):
            return cls("nobody_here", dealt)
        if len(view.turn) != 1:
            return cls(situation, dealt, len(view.turn))
        return cls(situation, dealt, 1, next(seat.label for seat in view.seats if seat.seat in view.turn))


def _others_here(view: View) -> int:
    own = view.own_seat
    return sum(not (seat.away or seat.bot or seat is own) for seat in view.seats)


def situation_without_seat(you: You | None) -> str:
    if you and you.claim:
        return "claiming"
    return you.news if you and you.news and you.news in _WHY_NO_SEAT else "watching"


def situation_at_seat(view: View, you: You, seat: SeatView) -> str:
    if seat.leaving:
        return "banned" if you.banned else "removed" if you.removed else "leaving"
    if seat.seat in view.turn and view.in_play:
        return "insurance" if view.phase == "insurance" else "turn"
    if seat.sitting_out and view.tournament and not (seat.out or view.open_floor):
        return "played_for"
    if seat.bet is not None:
        return "waiting"
    if seat.out:
        return "out"
    if "rebuy" in you.actions:
        return "broke"
    if seat.sitting_out:
        return "sitting_out"
    if view.in_play:
        return "next_round"
    return "bet" if view.rules.betting else "deal_in"
