"""The rooms of one server: loading them, letting idle ones go, and finding clocks that nobody is watching."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from cachetools import TTLCache

from blackjack.game import clock
from blackjack.game.errors import NotFound, Refusal, Unavailable
from blackjack.game.table import Table
from blackjack.live.room import Room, Step
from blackjack.store.errors import Unreadable, log
from blackjack.store.tables import Tables

_AT_ONCE = 50
_ANOTHER_SERVERS_SECONDS = 0.25  # in which the server that keeps a clock has dealt with it


class Rooms:
    def __init__(self, tables: Tables, new_room: Callable[[Table], Room]) -> None:
        self.in_memory: dict[str, Room] = {}
        self._tables = tables
        self._new_room = new_room
        self._unreadable: TTLCache[str, bool] = TTLCache(10_000, ttl=600)

    async def current(self, code: str) -> Room:
        room = await self._held(code)
        # Also just after loading, since a notice that came meanwhile found no room to tell.
        if self._tables.shared or room.deleted:
            await room.refresh()
        if (due := room.table.due) and time.time() - due > clock.LONGEST_OVERDUE:
            with suppress(Unavailable):  # its timer tries again
                await room.change(clock.expire)
        return room

    def keep(self, table: Table) -> Room:
        if table.code not in self.in_memory:  # another request may have loaded it meanwhile
            self.in_memory[table.code] = self._new_room(table)
        return self.in_memory[table.code]

    async def refresh(self, code: str, at_least: int | None = None) -> None:
        if room := self.in_memory.get(code):
            with suppress(NotFound, Unreadable):
                await room.refresh(at_least)

    async def change_all(self, codes: Sequence[str], step: Step) -> None:
        await self._for_each(codes, lambda room: room.change(step))

    async def restart_clocks(self) -> None:
        await self._for_each(await self._tables.with_clocks(), Room.restart_clocks)

    async def sweep(self, idle_seconds: float) -> None:
        since = time.monotonic() - idle_seconds
        for code in [code for code, room in self.in_memory.items() if room.is_idle(since)]:
            self.in_memory.pop(code).close()
        due = await self._tables.due_by(time.time() - (_ANOTHER_SERVERS_SECONDS if self._tables.shared else 0))
        await asyncio.gather(*(self._carry_on(code) for code in due if code not in self._unreadable))

    def close(self) -> None:
        for room in self.in_memory.values():
            room.close()

    async def _held(self, code: str) -> Room:
        room = self.in_memory.get(code) or self.keep(await self._tables.load(code))
        room.used_at = time.monotonic()
        return room

    async def _for_each(self, codes: Sequence[str], work: Callable[[Room], Awaitable[None]]) -> None:
        async def at(code: str) -> None:
            with suppress(NotFound, Unreadable):
                await work(await self._held(code))

        for start in range(0, len(codes), _AT_ONCE):
            await asyncio.gather(*map(at, codes[start : start + _AT_ONCE]))

    async def _carry_on(self, code: str) -> None:
        """Whatever is wrong with this table must not stop the sweep, on which the others rely."""
        try:
            (await self.current(code)).set_timer()  # anew, because timers stand still while a laptop sleeps
        except Unreadable:
            self._unreadable[code] = True
        except Refusal:
            pass
        except Exception:
            log.exception("The clock of table %s could not be started, and is tried again.", code)
