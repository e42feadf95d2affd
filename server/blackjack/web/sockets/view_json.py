"""A view as JSON. A table's seats and rules are most of it, and seldom differ between viewers or from the last move."""

import json
import re
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Raw
from msgspec.structs import replace

from blackjack.game.memo import Memo
from blackjack.game.view.fields import SeatView, View
from blackjack.live.room import Room
from blackjack.web.http.bodies import encode

_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")


class ViewEncoder:
    """One room's, which keeps what it encoded last."""

    def __init__(self) -> None:
        self._memo = Memo()
        self._shared: tuple[object, object] = (None, None)
        self._encoded: dict[str, Raw] = {}

    @staticmethod
    def of(room: Room[Any]) -> "ViewEncoder":
        return _encoders.get(room) or _encoders.setdefault(room, ViewEncoder())

    def json(self, view: object) -> bytes:
        if not isinstance(view, View):
            return encode(view)
        if self._shared != (view.seats, view.rules):
            self._shared = (view.seats, view.rules)
            self._encoded = {"seats": self._seats(view.seats), "rules": self._memo.of("rules", _in_ascii, view.rules)}
        return encode(replace(view, **self._encoded))

    def _seats(self, seats: tuple[SeatView, ...]) -> Raw:
        return Raw(encode([self._memo.of(seat.seat, _in_ascii, seat) for seat in seats]))


_encoders: WeakKeyDictionary[Room[Any], ViewEncoder] = WeakKeyDictionary()


def _in_ascii(value: object) -> Raw:
    """One picture would make a socket's whole text four bytes a character, which is slow to send."""
    return Raw(_BEYOND_ASCII.sub(_escaped, encode(value)))


def _escaped(found: re.Match[bytes]) -> bytes:
    return json.dumps(found[0].decode())[1:-1].encode()
