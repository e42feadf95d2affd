"""Most changes touch one seat. What was worked out for the others stays the same object, which is quick to compare."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

_Arguments = TypeVarTuple("_Arguments")
_Answer = TypeVar("_Answer")


class Memo:
    """Keeps the last answer of a pure function under each key. Its arguments are all that the answer depends on."""

    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[object, Any]] = {}

    def of(self, key: Hashable, function: Callable[[*_Arguments], _Answer], *arguments: *_Arguments) -> _Answer:
        last = self._last.get(key)
        if last is None or last[0] != arguments:
            last = self._last[key] = (arguments, function(*arguments))
        answer: _Answer = last[1]
        return answer
