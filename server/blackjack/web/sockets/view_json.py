"""A view as JSON. A table's seats and rules are most of it, and seldom differ between viewers or from the last move."""

import json
import re
from functools import lru_cache

from msgspec import Raw
from msgspec.structs import replace

from blackjack.game.view.fields import View
from blackjack.web.http.bodies import encode

_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")
_KEPT = 16  # the rules, and seven seats as their guests and as others see them


class ViewEncoder:
    """One room's, which keeps what it encoded last."""

    def __init__(self) -> None:
        self._encoded = lru_cache(_KEPT)(_in_ascii)

    def json(self, view: object) -> bytes:
        if isinstance(view, View):
            view = replace(view, seats=[*map(self._encoded, view.seats)], rules=self._encoded(view.rules))
        return encode(view)


def _in_ascii(value: object) -> Raw:
    """One picture would make a socket's whole text four bytes a character, which is slow to send."""
    return Raw(_BEYOND_ASCII.sub(_escaped, encode(value)))


def _escaped(found: re.Match[bytes]) -> bytes:
    return json.dumps(found[0].decode())[1:-1].encode()
