"""The line that says what the table is waiting for."""

from blackjack.game.view import SeatView, View
from blackjack.web.board.part import Part

_SAID_OF_OTHERS = ("waiting", "next_round", "watching", "television")


class PromptPart(Part, frozen=True):
    template = "board/prompt.html"
    situation: str
    for_bets: bool = False
    awaited: int = 0
    label: str | None = None  # of the one guest who is awaited

    @classmethod
    def of(cls, view: View, situation: str) -> "PromptPart":
        if view.paused or view.phase == "finished":
            return cls("paused" if view.paused else "finished")
        if situation not in _SAID_OF_OTHERS:
            return cls(situation)
        labels = [seat.label for seat in view.seats if seat.seat in view.turn]
        return cls(situation, view.phase == "betting", len(labels), labels[0] if len(labels) == 1 else None)


def situation_of(view: View, seat: SeatView | None, actions: tuple[str, ...]) -> str:
    if seat is None or seat.leaving:
        return "removed" if view.you and view.you.removed else "leaving" if seat else "watching"
    if seat.seat in view.turn and view.in_play:
        return "insurance" if view.phase == "insurance" else "turn"
    if seat.bet is not None:
        return "waiting"
    if "rebuy" in actions:
        return "broke"
    if seat.sitting_out:
        return "sitting_out"
    if view.in_play:
        return "next_round"
    return "bet" if view.rules.betting else "deal_in"
