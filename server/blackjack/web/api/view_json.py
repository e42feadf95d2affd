"""A view as JSON. Its seats and rules are most of it, and seldom differ between viewers or from the last move."""

from functools import lru_cache

from msgspec import Raw
from msgspec.structs import replace

from blackjack.game.view import View
from blackjack.web.bodies import encode


def view_json(view: View) -> bytes:
    return encode(replace(view, seats=[*map(_encoded, view.seats)], rules=_encoded(view.rules)))


@lru_cache(4096)
def _encoded(value: object) -> Raw:
    return Raw(encode(value))
