"""A guest never loses time to the server: after it was down or asleep, every running clock starts again in full."""

import asyncio
from collections.abc import Awaitable, Callable

from blackjack.store.db.database import Database
from blackjack.store.postgres import liveness

_LATE_SECONDS = 2


class Outages:
    def __init__(
        self, database: Database, restart_clocks: Callable[[], Awaitable[None]], clock: Callable[[], float]
    ) -> None:
        self._clock = clock
        self._database = database
        self._restart_clocks = restart_clocks
        self._lock = asyncio.Lock()
        self._beating = False
        self._beat_at = 0.0  # by the wall clock, which goes on while a laptop sleeps

    async def beat(self) -> None:
        """To be called at the start, and then each second."""
        self._beating = True
        async with self._lock:
            await self._beat()

    async def settle(self) -> None:
        """To be awaited before any clock runs out, since after an outage its timer may fire before the next beat."""
        if self._is_late():
            async with self._lock:
                if self._is_late():
                    await self._beat()

    def _is_late(self) -> bool:
        return self._beating and self._clock() - self._beat_at > _LATE_SECONDS

    async def _beat(self) -> None:
        started = self._clock()
        shared = self._database.shared
        if await liveness.keep_up(self._database) if shared else started - self._beat_at <= liveness.OUTAGE_SECONDS:
            self._beat_at = started
            return
        await self._restart_clocks()
        if shared:  # only now, so that no other server lets a clock run out meanwhile
            await liveness.revive(self._database)
        self._beat_at = self._clock()
