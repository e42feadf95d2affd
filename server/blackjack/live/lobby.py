"""One server's rooms and guests: opening rooms, what a guest does across all of theirs, and the chores."""

import asyncio
import threading
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple

from blackjack.coach.service import Coach
from blackjack.game.actions.commands import TABLE
from blackjack.game.room.commands import Action, Request
from blackjack.game.room.state import Moment, RoomState
from blackjack.game.rules.rules import Rules
from blackjack.game.table import own_table
from blackjack.game.table.state import Table, open_table
from blackjack.live.background.chores import attempt
from blackjack.live.background.upkeep import Upkeep
from blackjack.live.challenges import Challenges
from blackjack.live.rooms import Rooms
from blackjack.live.table_room import TableRoom
from blackjack.live.tournament_room import TournamentRoom
from blackjack.store.db.database import Database
from blackjack.store.db.errors import Unreadable
from blackjack.store.guests import guest_data, own_rooms
from blackjack.store.guests.guests import Guests, is_guest_id
from blackjack.store.guests.own_rooms import LostPlace, MyTable, Played, attempts_of
from blackjack.store.history.rounds import Rounds
from blackjack.store.postgres import notices
from blackjack.text.refusals import NotFound, NotNow
from blackjack.tournament.opening import open_tournament
from blackjack.tournament.state import Tournament
from blackjack.tournament.terms import Phase, Terms
from blackjack.tournament.view import TournamentViews

SWEEP_SECONDS = 1
IDLE_SECONDS = 60
DAY = 24 * 60 * 60
_FIRST_PRUNE_SECONDS = 1  # for which the start waits; a longer one goes on beside play
_SEATS_CONSIDERED = 20


class MyTournament(NamedTuple):
    code: str
    name: str
    phase: Phase
    active_at: float
    hosting: bool
    place: int | None
    entrants: int
    table: str | None
    texts: list[str]  # those of its description, team names and announcement that the guest wrote


class Lobby:
    def __init__(
        self, database: Database, coach: Coach, keep_days: float | None = None, clock: Callable[[], float] = time.time
    ) -> None:
        self.database = database
        self.clock = clock
        self.guests = Guests(database, clock)
        self.rooms = Rooms(database, self.guests, coach, clock)
        self.upkeep = Upkeep(self.rooms)
        self.challenges = Challenges(self.rooms)
        self._keep_days = keep_days
        self._pruned_at = 0.0
        self._chores = self.rooms.chores
        self.each_second = (
            self.rooms.outages.beat,
            partial(self.rooms.sweep, IDLE_SECONDS),
            self.rooms.presence.call_rolls,
            self.rooms.presence.stamp,
            self.guests.store_seen,
            self.upkeep.erase_unused_phones,
            self.upkeep.finish_erasures,
            self.upkeep.drop_histories,
            self.challenges.prune_dailies,
        )

    async def open_table(self, host: str, name: str, rules: Rules, seat_as: str = "") -> TableRoom:
        if seat_as:
            await self.rooms.introduce(host, seat_as)
        profile = await self.guests.profile(host)

        def opened(code: str, moment: Moment) -> Table:
            table = open_table(code, name, host, rules, moment, seat_as or profile.name)
            seated = TABLE.apply(table, Request(host, Action("sit"), profile=profile), moment) if seat_as else None
            return seated.state if seated else table

        return await self.rooms.open(TableRoom, opened)

    async def own_table(self, guest: str) -> TableRoom | None:
        code = await own_rooms.own_table_of(self.database, guest)
        with suppress(NotFound):  # it was deleted just now
            return await self.rooms.get(TableRoom, code) if code else None
        return None

    async def seat_at_own_table(self, guest: str) -> TableRoom:
        """Makes it if they have none."""
        if room := await self.own_table(guest):
            await self.rooms.presence.see(room, guest)
            with suppress(NotNow):  # they are seated
                await room.act(guest, Action("sit"))
            return room
        profile = await self.guests.profile(guest)
        return await self.rooms.open(TableRoom, lambda code, moment: own_table.opened(code, guest, profile, moment))

    async def open_tournament(self, host: str, terms: Terms) -> TournamentRoom:
        own_name = await self.guests.name(host)
        return await self.rooms.open(
            TournamentRoom, lambda code, moment: open_tournament(code, host, terms, moment.now, own_name)
        )

    async def rename(self, guest: str, name: str) -> None:
        await self.guests.set_profile(guest, name=name)
        await self.rooms.act_everywhere(guest, "rename", name)

    async def set_picture(self, guest: str, picture: str) -> None:
        await self.guests.set_profile(guest, picture=picture)
        await self.rooms.act_everywhere(guest, "set_picture", picture)

    async def tables_of(self, guest: str, in_tournaments: bool = True) -> list[MyTable]:
        return await own_rooms.tables_of(self.database, guest, in_tournaments)

    async def places_lost_by(self, guest: str | None) -> list[LostPlace]:
        return await own_rooms.places_lost_by(self.database, guest, self.clock()) if guest else []

    async def tables_and_attempts_of(self, guest: str) -> list[Played]:
        """The most recently played first."""
        tables = [Played(table.code, table.rounds or 0, table.active_at) for table in await self.tables_of(guest)]
        return sorted([*tables, *await attempts_of(self.database, guest)], key=lambda one: -one.active_at)

    async def tournaments_of(self, guest: str) -> list[MyTournament]:
        mine = []
        async for one in self._stored(await own_rooms.tournaments_of(self.database, guest)):
            assert isinstance(one, Tournament)
            view = TournamentViews(one).of(guest, self.clock())
            member = one.roster.member_for(guest).id
            texts = [said.text for said in one.talk if one.roster[said.member].id == member]
            if view.you and (texts or member in (one.host, one.opener, *one.entrants)):
                place = view.you.place if view.you.placed else None
                facts = (view.host == guest, place, len(view.standings), view.you.table, texts)
                mine.append(MyTournament(one.code, one.name, one.phase, one.active_at, *facts))
        return mine

    async def table_to_return_to(self, guest: str) -> str | None:
        """Where the guest has a hand in play, else a bet, else a seat, else where they were last."""
        urgency: dict[str, tuple[bool, ...]] = {}
        async for table in self._stored_tables((await self.tables_of(guest))[:_SEATS_CONSIDERED]):
            seat = table.seat_of(guest)
            has_bet = seat is not None and seat.bet is not None
            urgency[table.code] = (
                has_bet and bool(table.live_round),
                has_bet,
                bool(seat) and not table.finished,
                bool(seat),
            )
        return max(urgency, key=urgency.__getitem__, default=None)

    async def rounds_at(self, code: str) -> Rounds:
        return (await self.rooms.get(TableRoom, code)).rounds

    async def data_of(self, guest: str) -> AsyncGenerator[bytes]:
        tournaments = [mine._asdict() for mine in await self.tournaments_of(guest)]
        challenges = [mine._asdict() for mine in await self.challenges.of(guest)]
        tables = self._stored_tables(await self.tables_and_attempts_of(guest))
        rooms = {"tournaments": tournaments, "challenges": challenges}
        async for piece in guest_data.data_of(self.database, guest, rooms, tables):
            yield piece

    def is_in_play(self) -> bool:
        """Whether a room was used in the last minute. Another thread asks."""
        return any(self.clock() - room.used_at < IDLE_SECONDS for room in list(self.rooms.in_memory.values()))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        stop = threading.Event()
        try:
            if self.database.shared:
                notices.listen_beside(
                    self.database.url, self._is_news, self._noticed, self._may_have_missed_notices, stop
                )
            await attempt(self.rooms.outages.beat)
            if not await attempt(self.upkeep.erase_again):
                self._chores.retry_until_done(self.upkeep.erase_again)
            if self._keep_days is not None:
                await asyncio.wait([self._chores.spawn(self._prune_first())], timeout=_FIRST_PRUNE_SECONDS)
            for chore in self.each_second:
                self._chores.repeat(chore, SWEEP_SECONDS)
            yield
        finally:
            stop.set()
            self.rooms.close()

    async def _stored(self, codes: list[str]) -> AsyncIterator[RoomState]:
        """Without waking their rooms."""
        for code in codes:
            with suppress(NotFound, Unreadable):
                yield await self.rooms.store.load(code)

    def _stored_tables(self, tables: Sequence[MyTable | Played]) -> AsyncIterator[Table]:
        return (one async for one in self._stored([table.code for table in tables]) if isinstance(one, Table))

    async def _prune_first(self) -> None:
        await attempt(self._prune_daily)
        self._chores.repeat(self._prune_daily, IDLE_SECONDS)

    async def _prune_daily(self) -> None:
        """By the wall clock, since a timer stands still while the computer sleeps."""
        now = self.clock()
        if self._keep_days is not None and now - self._pruned_at >= DAY:
            await self.upkeep.prune(now - self._keep_days * DAY)
            self._pruned_at = now

    def _is_news(self, subject: str, version: int) -> bool:
        """Another thread asks."""
        room = self.rooms.in_memory.get(subject)
        return room.lacks(version) if room else is_guest_id(subject)

    def _noticed(self, subject: str, version: int | None) -> None:
        if room := self.rooms.in_memory.get(subject):
            room.refresh_soon(version)
        elif is_guest_id(subject):
            self.guests.noticed(subject, version)

    def _may_have_missed_notices(self) -> None:
        for code in self.rooms.in_memory:
            self._noticed(code, None)
        self._chores.retry_until_done(self.guests.forget_missing)
