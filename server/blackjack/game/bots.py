"""How a bot plays when the coach gives no answer in time."""

from blackjack.game.choice import MoveName
from blackjack.game.view import View

STANDS_ON = 17


def fallback_move(view: View) -> MoveName:
    """From the bot's own view."""
    offered = view.you.actions if view.you else ()
    if "decline" in offered:
        return "decline"
    seat = view.own_seat
    if seat and "hit" in offered and seat.hands[seat.active_hand or 0].score < STANDS_ON:
        return "hit"
    return "stand"
