"""A view as JSON. A table's seats and rules are most of it, and seldom differ between viewers or from the last move."""

import json
from functools import lru_cache

from msgspec import Raw
from msgspec.structs import replace

from blackjack.game.rules.rules import Rules
from blackjack.game.view.fields import SeatView, View
from blackjack.web.http.bodies import encode

_SEATS_KEPT = 14  # seven, as their guests and as others see them


class ViewEncoder:
    """One room's, which keeps the seats that it encoded last."""

    def __init__(self) -> None:
        self._seat = lru_cache(_SEATS_KEPT)(_seat)

    def json(self, view: object) -> bytes:
        if isinstance(view, View):
            view = replace(view, seats=[*map(self._seat, view.seats)], rules=_rules(view.rules))
        return encode(view)


def _seat(seat: SeatView) -> Raw:
    return Raw(encode(replace(seat, picture=_in_ascii(seat.picture))))


@lru_cache(256)
def _in_ascii(picture: str) -> Raw:
    """One picture would make a socket's whole text four bytes a character, which is slow to send."""
    return Raw(json.dumps(picture))


@lru_cache(256)
def _rules(rules: Rules) -> Raw:
    return Raw(encode(rules))
