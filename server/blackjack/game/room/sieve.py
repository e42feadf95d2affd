"""Finding the actions whose conditions all hold, which is done for each viewer at each move."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any

_Condition = Callable[[Any], object]
_Open = tuple[tuple[str, tuple[_Condition, ...]], ...]  # each action that is not ruled out, with what is yet to ask


class Sieve:
    """A tree of questions that grows as it is used. None is asked twice, or after all its actions are ruled out."""

    def __init__(self, open_: _Open) -> None:
        self._open = open_
        self._names = tuple(name for name, _ in open_)
        needed = Counter(condition for _, conditions in open_ for condition in conditions)
        self._question = max(needed, key=needed.__getitem__, default=None)  # the one that can rule out the most
        self._if_so: Sieve | None = None
        self._if_not: Sieve | None = None

    def passing(self, asked: object) -> tuple[str, ...]:
        node = self
        while holds := node._question:
            node = (node._if_so or node._grow_if_so()) if holds(asked) else (node._if_not or node._grow_if_not())
        return node._names

    def _grow_if_so(self) -> "Sieve":
        def rest(conditions: tuple[_Condition, ...]) -> tuple[_Condition, ...]:
            return tuple(condition for condition in conditions if condition is not self._question)

        self._if_so = sieve_of(tuple((name, rest(conditions)) for name, conditions in self._open))
        return self._if_so

    def _grow_if_not(self) -> "Sieve":
        self._if_not = sieve_of(tuple(action for action in self._open if self._question not in action[1]))
        return self._if_not


sieve_of = cache(Sieve)  # so that branches which leave the same open join again
