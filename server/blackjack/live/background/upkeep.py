"""Erasing, pruning, and working off the stored jobs, in batches that other rooms' changes can pass."""

import asyncio
from contextlib import suppress
from functools import partial

from blackjack.live.background.chores import attempt
from blackjack.live.rooms import Rooms
from blackjack.store.db.errors import Conflict, Unreadable, log
from blackjack.store.guests.erasures import Erasures
from blackjack.store.rooms.deleting import drop_some_history
from blackjack.text.refusals import NotFound

_GUESTS_AT_ONCE = 50
_REST_SECONDS = 0.002
_NOTICE_SECONDS = 0.1  # for the other servers to hear of an erasure before its answer is out


class Upkeep:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._guests = rooms.guests
        self._erasures = Erasures(rooms.database)

    async def erase(self, guest: str, with_earlier: bool = True) -> None:
        """Once its first commit is made it cannot fail: whatever is not done here, the job does."""
        await self._guests.store_seen()
        gone = await self._erasures.begin(guest, self._rooms.clock(), with_earlier)
        await attempt(partial(self._erase_from_rooms, gone))
        if self._rooms.store.shared:
            await asyncio.sleep(_NOTICE_SECONDS)

    async def erase_again(self) -> None:
        """Which earlier phones went with a guest was settled then, and a backup doesn't know what they did since."""
        for guest in await self._erasures.undone():
            await self.erase(guest, with_earlier=False)

    async def finish_erasures(self) -> None:
        if gone := await self._erasures.unfinished(self._rooms.clock()):
            await self._erase_from_rooms(gone)
            await self._erasures.finish(gone)

    async def erase_unused_phones(self) -> None:
        await self._guests.store_seen()
        for guest, is_unused in await self._erasures.put_off_until(self._rooms.clock()):
            if is_unused:
                with suppress(NotFound):  # another server was first
                    await self.erase(guest, with_earlier=False)
            await self._erasures.stop_putting_off(guest)

    async def drop_histories(self) -> None:
        while await drop_some_history(self._rooms.database):  # noqa: ASYNC110 (it rests between batches)
            await asyncio.sleep(_REST_SECONDS)

    async def prune(self, before: float) -> None:
        rooms = 0
        for code in await self._rooms.store.idle_since(before):
            with suppress(NotFound, Unreadable):
                room = await self._rooms.held(code)
                await room.delete(idle_since=before)
                rooms += room.deleted
            await asyncio.sleep(_REST_SECONDS)
        guests = await self._prune_guests(before)
        if rooms or guests:
            log.info("Deleted as no longer used: %s tables and tournaments, and %s guests.", rooms, guests)

    async def _erase_from_rooms(self, gone: list[str]) -> None:
        self._guests.forget(gone)
        for guest in gone:
            await self._rooms.act_everywhere(guest, "erase")

    async def _prune_guests(self, before: float) -> int:
        self._guests.see_those_connected()
        await self._guests.store_seen()
        idle = await self._erasures.idle_since(before)
        dropped = 0
        for start in range(0, len(idle), _GUESTS_AT_ONCE):
            some = idle[start : start + _GUESTS_AT_ONCE]
            with suppress(Conflict):  # the others go tomorrow
                await self._erasures.drop_if_idle(some, before)
                self._guests.forget(some)
                dropped += len(some)
            await asyncio.sleep(_REST_SECONDS)
        return dropped
