"""A view as JSON. A table's seats and rules are most of it, and seldom differ between viewers or from the last move."""

import json
import re
from functools import lru_cache

from msgspec import Raw
from msgspec.structs import replace

from blackjack.game.view.fields import View
from blackjack.web.http.bodies import encode

_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")


def view_json(view: object) -> bytes:
    if isinstance(view, View):
        view = replace(view, seats=[*map(_encoded, view.seats)], rules=_encoded(view.rules))
    return encode(view)


@lru_cache(4096)
def _encoded(value: object) -> Raw:
    """In ASCII, since one picture would make a socket's whole text four bytes a character, which is slow to send."""
    return Raw(_BEYOND_ASCII.sub(lambda found: json.dumps(found[0].decode())[1:-1].encode(), encode(value)))
