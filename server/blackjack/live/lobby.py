"""All that pages and programs can ask of one server's tables and guests."""

import asyncio
import secrets
import threading
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial

from blackjack.coach.service import Coach
from blackjack.game import actions, claims, looks, moderation, talk, typed
from blackjack.game.actions import Action
from blackjack.game.errors import Invalid, NotNow, SlowDown
from blackjack.game.events import Change
from blackjack.game.reassigning import Overlap
from blackjack.game.rules import Rules
from blackjack.game.sentences import sentence
from blackjack.game.table import Moment, Table, open_table
from blackjack.live.chores import Chores, attempt
from blackjack.live.outages import Outages
from blackjack.live.room import Room as Room
from blackjack.live.room import this_moment as this_moment
from blackjack.live.rooms import Rooms
from blackjack.live.tournament_lobby import TournamentLobby
from blackjack.live.upkeep import Pruned, Upkeep
from blackjack.metrics import Metrics
from blackjack.store import guest_data, notices
from blackjack.store.database import Database
from blackjack.store.errors import Conflict
from blackjack.store.guests import Guests, is_guest_id
from blackjack.store.history import History
from blackjack.store.season import Season
from blackjack.store.tables import Tables

SWEEP_SECONDS = 1
IDLE_SECONDS = 60
MOST_REASSIGNMENTS_WAITING = 20
DAY = 24 * 60 * 60
_FIRST_PRUNE_SECONDS = 1  # for which the start waits; a longer one goes on beside play


class Lobby:
    def __init__(self, database: Database, coach: Coach, metrics: Metrics, keep_days: float | None = None) -> None:
        self.database = database
        self.guests = Guests(database)
        self.history = History(database)
        self.season = Season(database)
        self.tables = Tables(database)
        self.tournaments = TournamentLobby(database, self.tables, self.guests, self)
        self.outages = Outages(database, self._restart_clocks)
        new_room = partial(
            Room, tables=self.tables, coach=coach, before_timeout=self.outages.settle, stored=self._stored
        )
        self._rooms = Rooms(self.tables, new_room)
        self.rooms: Mapping[str, Room] = self._rooms.in_memory
        self.upkeep = Upkeep(database, self.tables, self.guests, self._rooms, self.tournaments)
        self._metrics = metrics
        self._keep_days = keep_days
        self._pruned_at = 0.0
        self._chores = Chores()
        metrics.tables.set_function(lambda: len(self.rooms))

    async def room(self, code: str) -> Room:
        return await self._rooms.current(code)

    async def refresh(self, code: str) -> None:
        """For a table that was changed or deleted behind its room's back."""
        await self._rooms.refresh(code)

    async def open(self, host: str, name: str, rules: Rules, seat_as: str | None = None) -> Room:
        if seat_as:
            await self.guests.introduce(host, seat_as)
        picture = (await self.guests.profile(host)).picture if seat_as else ""
        while True:
            code = "".join(secrets.choice(typed.CODE_ALPHABET) for _ in range(typed.CODE_LENGTH))
            table = open_table(code, name, host, rules, this_moment())
            if seat_as:
                table = actions.apply(table, host, Action("sit"), this_moment(), seat_as, picture).table
            if not await self.tournaments.exists(code):
                with suppress(Conflict):  # the code is taken
                    await self.tables.create(table)
                    return self._rooms.keep(table)

    async def delete(self, code: str) -> None:
        """For the operator."""
        room = await self.room(code)
        if room.table.tournament:
            raise NotNow(sentence("This table belongs to a tournament, and can be deleted only with it."))
        await room.remove()

    async def act(self, room: Room, guest: str, action: Action, name: str | None = None) -> None:
        """With `sit`, `name` holds for this table alone."""
        started = time.perf_counter()
        if action.action == "sit":
            await self._sit(room, guest, action, name)
        elif action.action == "reassign":
            await self._merge(
                room,
                guest,
                lambda _: (action.guest, action.to),
                lambda table, moment, overlap: actions.apply(table, guest, action, moment, overlap=overlap),
            )
        else:
            await room.act(guest, action)
        if self._metrics.served:
            self._metrics.moves.inc()
            self._metrics.move_seconds.observe(time.perf_counter() - started)

    async def say(self, room: Room, guest: str, line: str, key: str | None = None) -> None:
        """A retry with the same key posts nothing."""
        name = await self.guests.name(guest)
        await room.change(lambda table, _: talk.say_once(table, guest, name, line, key or ""))

    async def delete_message(self, room: Room, guest: str, number: int) -> None:
        await room.change(lambda table, _: talk.unsay(table, guest, number))

    async def ban(self, room: Room, guest: str, banned: str) -> None:
        await room.change(lambda table, moment: moderation.ban(table, guest, banned, moment))

    async def lift_ban(self, room: Room, guest: str, banned: str) -> None:
        await room.change(lambda table, _: moderation.lift_ban(table, guest, banned))

    async def claim(self, room: Room, guest: str, old: str, name: str | None = None) -> None:
        called = await self.guests.name(guest) if name is None else name
        await room.change(lambda table, _: claims.ask(table, guest, called, old))

    async def grant_claim(self, room: Room, host: str, claimant: str) -> None:
        await self._merge(
            room,
            host,
            lambda table: (claim.old if (claim := claims.waiting(table, claimant)) else None, claimant),
            lambda table, moment, overlap: claims.agree(table, host, claimant, moment, overlap),
        )
        if member := room.table.member(claimant):
            await attempt(partial(self.guests.introduce, claimant, member.name))

    async def drop_claim(self, room: Room, guest: str, claimant: str) -> None:
        """The claimant withdraws, or the host declines."""
        if guest == claimant:
            await room.change(lambda table, _: claims.withdraw(table, guest))
        else:
            await room.change(lambda table, _: claims.decline(table, guest, claimant))

    async def rename(self, guest: str, name: str) -> None:
        if await self.guests.name(guest) != name:
            await self.guests.rename(guest, name)
        codes = await self.tables.naming_otherwise(guest, name)
        await self._rooms.change_all(codes, lambda table, _: actions.rename(table, guest, name))
        await self.tournaments.rename(guest, name)

    async def set_picture(self, guest: str, text: str) -> str:
        """At all their tables, but for those where a seated guest has that picture."""
        picture = typed.picture(text)

        def where_it_is_free(table: Table, _: Moment) -> Change | None:
            with suppress(Invalid, NotNow):
                return looks.set_picture(table, guest, picture)
            return None

        await self.guests.set_picture(guest, picture)
        await self._rooms.change_all(await self.tables.picturing_otherwise(guest, picture), where_it_is_free)
        await self.tournaments.set_picture(guest, picture)
        return picture

    async def data_of(self, guest: str) -> AsyncIterator[bytes]:
        more = {"tournaments": await self.tournaments.of_guest(guest)}
        async for piece in guest_data.data_of(self.database, guest, more):
            yield piece

    async def erase(self, guest: str) -> None:
        await self.upkeep.erase(guest)

    async def prune(self, before: float) -> Pruned:
        return await self.upkeep.prune(before)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        stop = threading.Event()
        try:
            if self.tables.shared:
                notices.listen_beside(self.database.url, self._noticed, self._may_have_missed_notices, stop)
            await attempt(self.outages.beat)
            if self._keep_days is not None:
                first = self._chores.spawn(self._prune_first())
                await asyncio.wait([first], timeout=_FIRST_PRUNE_SECONDS)
            for chore in (self.outages.beat, self.sweep, self.guests.store_seen, self.upkeep.work_off):
                self._chores.repeat(chore, SWEEP_SECONDS)
            yield
        finally:
            stop.set()
            self._chores.close()
            self.tournaments.close()
            self._rooms.close()

    async def sweep(self, idle_seconds: float = IDLE_SECONDS) -> None:
        await asyncio.gather(self._rooms.sweep(idle_seconds), self.tournaments.sweep(idle_seconds))

    async def _sit(self, room: Room, guest: str, action: Action, name: str | None) -> None:
        own = await self.guests.profile(guest)
        called = name or ("" if room.table.member(guest) else _named(own.name))
        await room.act(guest, action, called, own.picture)
        if name and not own.name:
            await attempt(partial(self.guests.rename, guest, name))

    async def _merge(
        self,
        room: Room,
        by: str,
        pair: Callable[[Table], tuple[str | None, str | None]],
        step: Callable[[Table, Moment, Overlap], Change | None],
    ) -> None:
        overlap = Overlap()

        async def look_up(table: Table) -> None:
            nonlocal overlap
            old, new = pair(table)
            if old and new and by == table.host:
                if len(await self.tables.rewrites.reassigning_at(table.code)) >= MOST_REASSIGNMENTS_WAITING:
                    raise SlowDown(sentence("This table's history is still being reassigned. Try again in a moment."))
                overlap = await self.history.overlap(table, old, new)

        await room.change(lambda table, moment: step(table, moment, overlap), look_up)

    def _stored(self, table: Table) -> None:
        if table.tournament:
            self.tournaments.table_changed(table)

    async def _restart_clocks(self) -> None:
        await self._rooms.restart_clocks()
        await self.tournaments.restart_clocks()

    async def _prune_first(self) -> None:
        await attempt(self._prune_daily)
        self._chores.repeat(self._prune_daily, IDLE_SECONDS)

    async def _prune_daily(self) -> None:
        """By the wall clock, since a timer stands still while the computer sleeps."""
        now = time.time()
        if self._keep_days is not None and now - self._pruned_at >= DAY:
            await self.prune(now - self._keep_days * DAY)
            self._pruned_at = now

    def _noticed(self, subject: str, version: int | None) -> None:
        if subject in self.rooms:
            self._chores.insist(partial(self._rooms.refresh, subject, version))
        elif is_guest_id(subject):
            self.guests.forget([subject])
        else:
            self.tournaments.noticed(subject, version)

    def _may_have_missed_notices(self) -> None:
        for code in self.rooms:
            self._noticed(code, None)
        self.tournaments.noticed_all()
        self._chores.insist(self.guests.forget_missing)


def _named(name: str) -> str:
    if not name:
        raise Invalid(sentence("Type a name, so that your friends know who you are."))
    return name
