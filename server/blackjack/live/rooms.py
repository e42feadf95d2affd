"""The rooms of one server: opening and loading them, letting idle ones go, and finding unwatched deadlines."""

import asyncio
import math
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

from cachetools import LRUCache, TTLCache

from blackjack.challenge.attempt import Attempt
from blackjack.challenge.state import Challenge
from blackjack.coach.service import Coach
from blackjack.game.room.commands import Action
from blackjack.game.room.state import Moment, RoomState, code_from
from blackjack.game.table.state import Table
from blackjack.live.background.chores import Chores, attempt
from blackjack.live.background.outages import Outages
from blackjack.live.challenge_room import AttemptRoom, ChallengeRoom
from blackjack.live.presence import Presence
from blackjack.live.room import Room
from blackjack.live.table_room import TableRoom
from blackjack.live.tournament_room import TournamentRoom
from blackjack.store.db.database import Database
from blackjack.store.db.errors import Conflict, Unreadable, log
from blackjack.store.guests.guests import Guests
from blackjack.store.guests.own_rooms import own_table_of
from blackjack.store.history.season import Tallies
from blackjack.store.rooms.store import RoomStore
from blackjack.text.refusals import Deleted, NoSuchRoom, NotFound, Refusal
from blackjack.tournament.state import Tournament

_KINDS: dict[type[RoomState], type[Room[Any]]] = {
    Table: TableRoom,
    Tournament: TournamentRoom,
    Challenge: ChallengeRoom,
    Attempt: AttemptRoom,
}
_AT_ONCE = 50
_ANOTHER_SERVERS_SECONDS = 0.25  # in which the server that keeps a clock has dealt with it

Kind = TypeVar("Kind", bound=Room[Any])


class Rooms:
    def __init__(self, database: Database, guests: Guests, coach: Coach, clock: Callable[[], float]) -> None:
        self.in_memory: dict[str, Room[Any]] = {}
        self.database = database
        self.guests = guests
        self.coach = coach
        self.clock = clock
        self.store = RoomStore(database)
        self.outages = Outages(database, self._after_outage, clock)
        self.tallies: Tallies = LRUCache(500)
        self.chores = Chores()
        self.presence = Presence(self)
        self._unreadable: TTLCache[str, bool] = TTLCache(10_000, ttl=600)

    async def get(self, kind: type[Kind], code: str) -> Kind:
        try:
            room = await self.current(code)
        except Deleted:
            raise Deleted(kind.gone) from None
        except NotFound:
            room = None
        if not isinstance(room, kind):
            raise NoSuchRoom(kind.missing)
        return room

    async def held(self, code: str) -> Room[Any]:
        if (room := self.in_memory.get(code)) is None:
            room = self._keep(await self.store.load(code))
            if room.state.parent:  # whose roster may have changed meanwhile
                await room.refresh()
        return room

    async def current(self, code: str) -> Room[Any]:
        room = await self.held(code)
        room.used_at = self.clock()
        await room.catch_up()  # also just after loading, since a notice that came meanwhile found no room to tell
        return room

    async def open(self, kind: type[Kind], state_for: Callable[[str, Moment], RoomState]) -> Kind:
        while True:
            state = state_for(code_from(secrets.token_hex(), "room"), Moment(self.clock(), secrets.token_hex()))
            with suppress(Conflict):  # the code is taken, or another request has just made the owner's table
                await self.store.create(state)
                room = self._keep(state)
                await self.presence.see(room, state.roster[state.opener].guest)
                return cast(Kind, room)
            if state.owner and (code := await own_table_of(self.database, state.owner)):
                return await self.get(kind, code)

    async def introduce(self, guest: str, name: str) -> None:
        """The first name that a guest goes by also takes the place of "Guest" at their own table."""
        if await self.guests.name(guest):  # one who has only played alone, or said "I'm Ana", has none yet
            return
        await self.guests.set_profile(guest, name=name)
        if code := await own_table_of(self.database, guest):
            await self.for_each([code], partial(Room.act, guest=guest, action=Action("rename"), text=name))

    async def act_everywhere(self, guest: str, command: str, text: str = "") -> None:
        codes = await self.store.rosters.rooms_naming(guest)
        await self.for_each(codes, partial(Room.act, guest=guest, action=Action(command), text=text))

    async def refresh(self, *codes: str) -> None:
        """Those that are in memory, and were changed or deleted behind their room's back."""
        await self.for_each([code for code in codes if code in self.in_memory], Room.refresh)

    async def for_each(self, codes: Sequence[str], work: Callable[[Room[Any]], Awaitable[None]]) -> None:
        async def at(code: str) -> None:
            with suppress(NotFound, Unreadable):
                await work(await self.held(code))

        for start in range(0, len(codes), _AT_ONCE):
            await asyncio.gather(*map(at, codes[start : start + _AT_ONCE]))

    async def follow_roster(self, before: RoomState, after: RoomState) -> None:
        """The change is stored already, so nothing here may refuse it."""
        if reached := after.children_reached_since(before):
            await attempt(partial(self.refresh, *reached))
        for member in after.roster.changed_since(before.roster):
            was = before.roster.members.get(member.id)
            if was and was.guest != member.guest and not member.alias_of:
                self.guests.note_next_request(was.guest)
            if member.name and not member.bot and (was is None or not was.name):
                await attempt(partial(self.introduce, member.guest, member.name))

    def tables_in_memory(self) -> int:
        return sum(isinstance(room, TableRoom) for room in self.in_memory.values())

    def tell_tournament(self, code: str, at_once: bool) -> None:
        if isinstance(room := self.in_memory.get(code), TournamentRoom):
            room.table_changed(at_once)
        else:
            self.chores.spawn(self._carry_on(code))

    async def sweep(self, idle_seconds: float) -> None:
        now = self.clock()
        for code in [code for code, room in self.in_memory.items() if room.is_idle(now - idle_seconds)]:
            self.in_memory.pop(code).close()
        due = await self.store.due_by(now - (_ANOTHER_SERVERS_SECONDS if self.store.shared else 0))
        await asyncio.gather(*map(self._carry_on, due))

    def close(self) -> None:
        self.chores.close()
        for room in self.in_memory.values():
            room.close()

    def _keep(self, state: RoomState) -> Room[Any]:
        if state.code not in self.in_memory:  # another request may have loaded it meanwhile
            self.in_memory[state.code] = _KINDS[type(state)](state, self)
            self.in_memory[state.code].set_timer()
        return self.in_memory[state.code]

    async def _after_outage(self) -> None:
        await self.presence.after_outage()
        await self.for_each(await self.store.due_by(math.inf), Room.restart_clocks)

    async def _carry_on(self, code: str) -> None:
        """Whatever is wrong with this room must not stop the sweep, on which the others rely."""
        try:
            if code not in self._unreadable:
                (await self.current(code)).set_timer()  # anew, because timers stand still while a laptop sleeps
        except Unreadable:
            self._unreadable[code] = True
        except Refusal:
            pass
        except Exception:
            log.exception("The clock of %s could not be started, and is tried again.", code)
