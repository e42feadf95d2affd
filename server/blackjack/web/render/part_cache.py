"""Renderings of parts, kept within a number of bytes that all languages share.

They are kept in two generations, so that a hit is a plain look-up in a dict: `cachetools` would reorder its entries in
Python at each of the many hits that a move makes. When the newer generation has filled half the room, the older one
is dropped. What was used meanwhile has moved on to the newer.
"""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from blackjack.web.render.part import Part

# A part in memory takes a few times the bytes of its JSON, which is much quicker to find than its true size.
_PART_BYTES_PER_JSON_BYTE = 8
_BYTES_PER_ENTRY = 200
_to_json = msgspec.json.Encoder(enc_hook=repr).encode

_Rendering = TypeVar("_Rendering", bound=str | msgspec.Raw)


class PartCache:
    def __init__(self, most_bytes: int) -> None:
        self._generation_bytes = most_bytes // 2
        self._filled = 0
        self._shelves: list[_Shelf[Any]] = []

    def keeping(self, render: Callable[[Part], _Rendering]) -> Callable[[Part], _Rendering]:
        shelf = _Shelf(render, self._make_room)
        self._shelves.append(shelf)
        return shelf.__getitem__

    def _make_room(self, size: int) -> bool:
        if size > self._generation_bytes:
            return False
        self._filled += size
        if self._filled > self._generation_bytes:
            self._filled = size
            for shelf in self._shelves:
                shelf.age()
        return True


class _Shelf(dict[Part, _Rendering]):
    """The newer generation of one function's renderings."""

    def __init__(self, render: Callable[[Part], _Rendering], make_room: Callable[[int], bool]) -> None:
        self._render = render
        self._make_room = make_room
        self._older: dict[Part, _Rendering] = {}

    def __missing__(self, part: Part) -> _Rendering:
        rendering = self._older.pop(part, None) or self._render(part)
        if self._make_room(_size(part, rendering)):
            self[part] = rendering
        return rendering

    def age(self) -> None:
        self._older = self.copy()
        self.clear()


def _size(part: Part, rendering: str | msgspec.Raw) -> int:
    rendered = sys.getsizeof(rendering) if isinstance(rendering, str) else len(rendering)
    return rendered + len(_to_json(part)) * _PART_BYTES_PER_JSON_BYTE + _BYTES_PER_ENTRY
