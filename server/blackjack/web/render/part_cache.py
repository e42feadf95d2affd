"""Renderings of parts, kept within a number of bytes that all languages share.

They are kept in two generations, so that a hit is a plain look-up in a dict: `cachetools` would reorder its entries in
Python at each of the many hits that a move makes. What is used moves on to the newer generation, and room is made by
dropping from the older. Once nothing is left of that, the newer takes its place.
"""

import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec.structs import astuple

from blackjack.web.render.part import Part

# A part in memory takes a few times the bytes of its values' JSON, which is much quicker to find than its true size.
_PART_BYTES_PER_JSON_BYTE = 8
_BYTES_PER_ENTRY = 200
_FLEETING_KEPT = 8  # enough for the viewers of one change
_to_json = msgspec.json.Encoder(enc_hook=repr).encode

_Rendering = TypeVar("_Rendering", bound=str | msgspec.Raw)


class PartCache:
    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._newer_bytes = self._older_bytes = 0
        self._shelves: list[_Shelf[Any]] = []

    def keeping(self, render: Callable[[Part], _Rendering]) -> Callable[[Part], _Rendering]:
        shelf = _Shelf(render, self._make_room)
        self._shelves.append(shelf)
        return shelf.__getitem__

    def _make_room(self, size: int, was_older: bool) -> bool:
        if size > self._most_bytes // 2:
            return False
        if was_older:
            self._older_bytes -= size
        while self._newer_bytes + self._older_bytes + size > self._most_bytes:
            if older := max([shelf.older for shelf in self._shelves], key=len):
                self._older_bytes -= _size(*older.popitem())
            else:
                self._newer_bytes, self._older_bytes = 0, self._newer_bytes
                for shelf in self._shelves:
                    shelf.age()
        self._newer_bytes += size
        return True


class _Shelf(dict[Part, _Rendering]):
    """The newer generation of one function's renderings."""

    def __init__(self, render: Callable[[Part], _Rendering], make_room: Callable[[int, bool], bool]) -> None:
        self._render = render
        self._render_fleeting = lru_cache(_FLEETING_KEPT)(render)
        self._make_room = make_room
        self.older: dict[Part, _Rendering] = {}

    def __missing__(self, part: Part) -> _Rendering:
        if part.fleeting:
            return self._render_fleeting(part)
        kept = self.older.pop(part, None)
        rendering = self._render(part) if kept is None else kept
        if self._make_room(_size(part, rendering), kept is not None):
            self[part] = rendering
        return rendering

    def age(self) -> None:
        self.older = self.copy()
        self.clear()


def _size(part: Part, rendering: str | msgspec.Raw) -> int:
    rendered = sys.getsizeof(rendering) if isinstance(rendering, str) else len(rendering)
    return rendered + len(_to_json(astuple(part))) * _PART_BYTES_PER_JSON_BYTE + _BYTES_PER_ENTRY
