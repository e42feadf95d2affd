"""The line that explains a guest's first hand at this table. Only a newcomer's page has a place for it."""

from blackjack.coach import guide
from blackjack.coach.guide import Line, Meanings
from blackjack.game.view.fields import SeatView, View, You
from blackjack.web.render.part import AbsentPart, Part

NO_GUIDE = AbsentPart("guide")


class GuidePart(Part, frozen=True):
    template = "table/dock/guide.html"
    code: str
    line: Line
    further_moves: Meanings

    @classmethod
    def of(cls, view: View, you: You, seat: SeatView, rounds_played: int) -> Part:
        line = _line(view, you, seat, rounds_played) if rounds_played <= 1 else None
        return cls(view.code, line, guide.further_moves(view.rules, you.actions)) if line else NO_GUIDE


def _line(view: View, you: You, seat: SeatView, rounds_played: int) -> Line | None:
    if rounds_played:
        return guide.ending(view.rules, seat.hands, view.house) if seat.hands and not view.in_play else None
    if not (view.in_play and seat.hands):
        return None if view.phase == "finished" else guide.AIM
    is_open = seat.seat in view.turn or bool(you.moves_ahead) or view.phase == "insurance"
    hand = seat.hands[-1 if seat.active_hand is None else seat.active_hand]
    return guide.in_play(hand, view.house, you.actions, is_open)
