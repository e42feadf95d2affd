"""The rooms of one server: loading them, letting idle ones go, and finding clocks that nobody is watching."""

import asyncio
import secrets
import threading
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

from cachetools import TTLCache

from blackjack.coach.service import Coach
from blackjack.game import actions, clock, talk, typed
from blackjack.game.actions import Action
from blackjack.game.errors import NotFound, Refusal, Unavailable
from blackjack.game.rules import Rules
from blackjack.game.table import Table, open_table
from blackjack.live.room import Room, this_moment
from blackjack.metrics import Metrics
from blackjack.store import notices
from blackjack.store.database import Database
from blackjack.store.errors import Conflict, Unreadable, log
from blackjack.store.guests import Guests
from blackjack.store.history import History
from blackjack.store.tables import Tables

SWEEP_SECONDS = 1
IDLE_SECONDS = 60


class Lobby:
    def __init__(self, database: Database, coach: Coach, metrics: Metrics) -> None:
        self.guests, self.history = Guests(database), History(database)
        self._database, self._tables, self._coach, self._metrics = database, Tables(database), coach, metrics
        self._rooms: dict[str, Room] = {}
        self._unreadable: TTLCache[str, bool] = TTLCache(10_000, ttl=600)
        self._tasks: set[asyncio.Task[None]] = set()
        metrics.tables.set_function(lambda: len(self._rooms))

    async def room(self, code: str) -> Room:
        room = self._rooms.get(code) or self._keep(code, await self._tables.load(code))
        # Also just after loading, since a notice that came meanwhile found no room to tell.
        if self._tables.shared or room.deleted:
            await room.refresh()
        if (due := room.table.due) and time.time() - due > clock.LONGEST_OVERDUE:
            with suppress(Unavailable):  # its timer tries again
                await room.change(clock.expire)
        room.used_at = time.monotonic()
        return room

    async def open(self, host: str, name: str, rules: Rules, seat_as: str | None = None) -> Room:
        while True:
            code = "".join(secrets.choice(typed.CODE_ALPHABET) for _ in range(typed.CODE_LENGTH))
            table = open_table(code, name, host, rules, this_moment())
            if seat_as:
                table = actions.apply(table, host, Action("sit"), this_moment(), seat_as).table
            with suppress(Conflict):  # the code is taken
                await self._tables.create(table)
                return self._keep(code, table)

    async def act(self, room: Room, guest: str, action: Action) -> None:
        started = time.perf_counter()
        await room.act(guest, action, await self.guests.name(guest) if action.action == "sit" else "")
        self._metrics.moves.inc()
        self._metrics.move_seconds.observe(time.perf_counter() - started)

    async def say(self, room: Room, guest: str, line: str) -> None:
        name = await self.guests.name(guest)
        await room.change(lambda table, _: talk.say(table, guest, name, line))

    async def rename(self, guest: str, name: str) -> None:
        if await self.guests.name(guest) != name:
            await self.guests.rename(guest, name)
        for code in await self._tables.naming_otherwise(guest, name):
            with suppress(Unreadable, NotFound):
                room = await self.room(code)
                await room.change(lambda table, _: actions.rename(table, guest, name))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        stop = threading.Event()
        self._spawn(self._keep_sweeping())
        if self._tables.shared:
            self._listen(stop)
        try:
            yield
        finally:
            stop.set()
            for task in self._tasks:
                task.cancel()
            for room in self._rooms.values():
                room.close()

    async def sweep(self, idle_seconds: float = IDLE_SECONDS) -> None:
        since = time.monotonic() - idle_seconds
        self._rooms = {code: room for code, room in self._rooms.items() if not room.is_idle(since)}
        due = await self._tables.due_by(time.time())
        await asyncio.gather(*(self._carry_on(code) for code in due if code not in self._unreadable))

    async def _carry_on(self, code: str) -> None:
        """Whatever is wrong with this table must not stop the sweep, on which the others rely."""
        try:
            (await self.room(code)).set_timer()  # anew, because timers stand still while a laptop sleeps
        except Unreadable:
            self._unreadable[code] = True
        except Refusal:
            pass
        except Exception:
            log.exception("The clock of table %s could not be started, and is tried again.", code)

    def _keep(self, code: str, table: Table) -> Room:
        if code not in self._rooms:  # another request may have loaded it meanwhile
            self._rooms[code] = Room(table, self._tables, self._coach)
        return self._rooms[code]

    async def _keep_sweeping(self) -> None:
        while True:
            with suppress(Refusal):
                await self.sweep()
            await asyncio.sleep(SWEEP_SECONDS)

    def _listen(self, stop: threading.Event) -> None:
        loop = asyncio.get_running_loop()

        def changed(code: str, version: int | None) -> None:
            if code in self._rooms:
                with suppress(RuntimeError):  # the loop has closed
                    loop.call_soon_threadsafe(self._catch_up, code, version)

        def listening() -> None:
            for code in list(self._rooms):
                changed(code, None)

        arguments = (self._database.url, changed, listening, stop)
        threading.Thread(target=notices.listen, args=arguments, name="listener", daemon=True).start()

    def _catch_up(self, code: str, version: int | None) -> None:
        async def refresh(room: Room) -> None:
            while True:
                with suppress(Unavailable):
                    with suppress(NotFound, Unreadable):
                        await room.refresh(at_least=version)
                    return
                await asyncio.sleep(SWEEP_SECONDS)

        if room := self._rooms.get(code):
            self._spawn(refresh(room))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
