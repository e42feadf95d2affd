"""What a row holds: numbers, words, nothing, and two kinds of text that each format writes in its own way."""

from collections.abc import Sequence


class Typed(str):
    """Text that a guest wrote, which no spreadsheet may run or take for a number."""


class Time(str):
    """In ISO 8601, in UTC."""


Cells = Sequence[object]
