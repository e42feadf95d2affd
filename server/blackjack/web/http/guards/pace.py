"""Downloads are made a piece at a time, and give way to play."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable
from typing import TypeVar
from weakref import WeakValueDictionary

PLAY_LASTS_SECONDS = 10
REST_PER_SECOND_OF_WORK = 4
LONGEST_REST_SECONDS = 0.25

_Piece = TypeVar("_Piece")


class Pace:
    """Any number of downloads cost the server what one does, and while guests play, a fifth of its time."""

    def __init__(self, moves_so_far: Callable[[], int]) -> None:
        self._moves_so_far = moves_so_far
        self._moves_seen = 0
        self._played_at = -math.inf
        self._turn = asyncio.Lock()
        # An address holds one place in the queue, however many downloads it has.
        self._places: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def paced(self, address: str, pieces: AsyncIterator[_Piece]) -> AsyncIterator[_Piece]:
        place = self._places.setdefault(address, asyncio.Lock())
        while True:
            async with place, self._turn:
                began = time.perf_counter()
                try:
                    piece = await anext(pieces)
                except StopAsyncIteration:
                    return
                await asyncio.sleep(self._rest_after(time.perf_counter() - began))
            yield piece  # outside the queue, so that a reader who stalls holds up nobody

    def _rest_after(self, seconds_of_work: float) -> float:
        now = time.monotonic()
        if (moves := self._moves_so_far()) != self._moves_seen:
            self._moves_seen = moves
            self._played_at = now
        if now - self._played_at > PLAY_LASTS_SECONDS:
            return 0
        return min(seconds_of_work * REST_PER_SECOND_OF_WORK, LONGEST_REST_SECONDS)
