"""A guest never loses time to the server: after it was down or asleep, every running clock starts again in full."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from blackjack.store import pulse
from blackjack.store.database import Database

_LATE_SECONDS = 2


class Outages:
    def __init__(self, database: Database, restart_clocks: Callable[[], Awaitable[None]]) -> None:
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
        return self._beating and time.time() - self._beat_at > _LATE_SECONDS

    async def _beat(self) -> None:
        started = time.time()
        shared = self._database.shared
        if await pulse.keep_up(self._database) if shared else started - self._beat_at <= pulse.OUTAGE_SECONDS:
            self._beat_at = started
            return
        await self._restart_clocks()
        if shared:  # only now, so that no other server lets a clock run out meanwhile
            await pulse.revive(self._database)
        self._beat_at = time.time()
