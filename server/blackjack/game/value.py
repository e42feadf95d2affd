"""The base of everything that the game is made of."""

from msgspec import Struct


class Value(Struct, frozen=True, gc=False):
    """An immutable value can be in no cycle, so the garbage collector is spared from visiting it."""
