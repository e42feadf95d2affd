"""The tournaments of one server: loading them, letting idle ones go, and taking the steps that nobody asks for."""

import asyncio
import secrets
import time
from contextlib import suppress
from functools import partial

from cachetools import TTLCache

from blackjack.game import typed
from blackjack.game.errors import Forbidden, NotFound, Refusal, Unavailable
from blackjack.game.rules import Rules
from blackjack.game.sentences import sentence
from blackjack.game.table import Table
from blackjack.game.value import Value
from blackjack.live.chores import attempt
from blackjack.live.tournament_room import Step, TableRooms, TournamentRoom
from blackjack.store.database import Database
from blackjack.store.errors import Conflict, Unreadable, log
from blackjack.store.guests import Guests
from blackjack.store.tables import Tables
from blackjack.store.tournaments import ListedTournament, Snapshot, Tournaments
from blackjack.tournament import actions, entrants, stages
from blackjack.tournament.actions import TournamentAction
from blackjack.tournament.state import Phase, Tournament, open_tournament
from blackjack.tournament.view import TournamentViews

IDLE_SECONDS = 60


class MyTournament(Value, frozen=True):
    code: str
    name: str
    phase: Phase
    active_at: float
    hosting: bool
    place: int | None
    entrants: int
    table: str | None


class TournamentLobby:
    def __init__(self, database: Database, tables: Tables, guests: Guests, table_rooms: TableRooms) -> None:
        self._store = Tournaments(database, tables)
        self._guests = guests
        self._table_rooms = table_rooms
        self._rooms: dict[str, TournamentRoom] = {}
        self._unreadable: TTLCache[str, bool] = TTLCache(10_000, ttl=600)
        self._waking: dict[str, asyncio.Task[None]] = {}

    def __contains__(self, code: str) -> bool:
        return code in self._rooms

    async def room(self, code: str) -> TournamentRoom:
        room = self._rooms.get(code) or self._keep(await self._store.load(code))
        with suppress(Unavailable):  # what is in memory can still be shown, and the room's timer tries again
            await room.catch_up()
        room.used_at = time.monotonic()
        return room

    async def open(self, host: str, name: str, rules: Rules, heats: int) -> TournamentRoom:
        while True:
            code = "".join(secrets.choice(typed.CODE_ALPHABET) for _ in range(typed.CODE_LENGTH))
            tournament = open_tournament(code, name, host, rules, heats, time.time())
            if not await self._store.is_a_tables_code(code):
                with suppress(Conflict):  # the code is taken
                    await self._store.create(tournament)
                    return self._keep(Snapshot(tournament, {}))

    async def act(self, room: TournamentRoom, guest: str, action: TournamentAction, name: str | None = None) -> None:
        """With `enter`, `name` holds for this tournament alone. Without it, an entrant keeps the one that they had."""
        named = {"enter": guest, "reassign": action.to}.get(action.action)
        if named and name is None:
            known = room.tournament.entrants.get(named)
            name = known.name if known and known.name else await self._store.name_of(named)
        picture = (await self._guests.profile(guest)).picture if action.action == "enter" else ""
        await room.change(lambda tournament, moment: actions.apply(tournament, guest, action, moment, name, picture))
        if named and (entrant := room.tournament.entrants.get(named)):
            await attempt(partial(self._guests.introduce, named, entrant.name))

    async def claim(self, room: TournamentRoom, guest: str, entrant: str) -> None:
        await room.change(lambda tournament, moment: entrants.claim(tournament, guest, entrant, moment.now))

    async def drop_claim(self, room: TournamentRoom, guest: str, claimant: str) -> None:
        if guest not in (claimant, room.tournament.host):
            raise Forbidden(sentence("Only the host can do that. Ask them."))
        await room.change(lambda tournament, moment: entrants.drop_claim(tournament, claimant, moment.now))

    async def delete(self, room: TournamentRoom, guest: str) -> None:
        if guest != room.tournament.host:
            raise Forbidden(sentence("Only the host can do that. Ask them."))
        await room.delete()

    async def exists(self, code: str) -> bool:
        return await self._store.exists(code)

    async def listed(self, before: float, limit: int) -> list[ListedTournament]:
        return await self._store.listed(before, limit)

    async def of_guest(self, guest: str) -> list[MyTournament]:
        return [_as_mine(each, guest) for each in await self._store.of_guest(guest) if each.knows(guest)]

    async def rename(self, guest: str, name: str) -> None:
        await self._change_all_of(guest, lambda tournament, _: entrants.rename(tournament, guest, name))

    async def set_picture(self, guest: str, picture: str) -> None:
        await self._change_all_of(guest, lambda tournament, _: entrants.set_picture(tournament, guest, picture))

    async def erase(self, guest: str, name: str = "") -> None:
        await self._change_all_of(guest, lambda tournament, _: entrants.erase(tournament, guest, name))

    async def earlier_phones(self, guest: str) -> dict[str, set[str]]:
        """By table, over all their tournaments."""
        theirs = [entrants.earlier_phones(tournament, guest) for tournament in await self._store.of_guest(guest)]
        return {code: phones for by_table in theirs for code, phones in by_table.items()}

    async def prune(self, before: float) -> int:
        deleted = 0
        for code in await self._store.idle_since(before):
            with suppress(NotFound, Unreadable):
                room = self._rooms.get(code) or self._keep(await self._store.load(code))
                await room.delete(lambda tournament: tournament.active_at < before)
                deleted += room.deleted
        return deleted

    async def restart_clocks(self) -> None:
        """It goes past the rooms, since a room may be waiting for this very call."""
        for code in await self._store.in_a_break():
            with suppress(NotFound, Unreadable, Conflict):
                before = (await self._store.load(code)).tournament
                if after := stages.restart_break(before, time.time()):
                    await self._store.save(before, after)
            self.noticed(code, None)

    async def sweep(self, idle_seconds: float = IDLE_SECONDS) -> None:
        since = time.monotonic() - idle_seconds
        self._rooms = {code: room for code, room in self._rooms.items() if not room.is_idle(since)}
        for code in await self._store.due_by(time.time()):
            if (room := self._rooms.get(code)) is None:
                self._wake(code)
            elif room.needs_sweeping():
                room.step_in(0)

    def table_changed(self, table: Table) -> None:
        if room := self._rooms.get(table.tournament or ""):
            room.table_changed(table)
        elif table.tournament:
            self._wake(table.tournament)

    def noticed(self, code: str, version: int | None) -> None:
        """It was changed, but not by this server's room."""
        if (room := self._rooms.get(code)) and (version is None or room.tournament.version < version):
            room.fell_behind()

    def noticed_all(self) -> None:
        for room in self._rooms.values():
            room.fell_behind()

    def close(self) -> None:
        for task in self._waking.values():
            task.cancel()
        for room in self._rooms.values():
            room.close()

    def _keep(self, snapshot: Snapshot) -> TournamentRoom:
        code = snapshot.tournament.code
        if code not in self._rooms:  # another request may have loaded it meanwhile
            self._rooms[code] = TournamentRoom(snapshot, self._store, self._table_rooms)
        return self._rooms[code]

    def _wake(self, code: str) -> None:
        if code not in self._waking and code not in self._unreadable:
            self._waking[code] = asyncio.create_task(self._load_unasked(code))

    async def _load_unasked(self, code: str) -> None:
        try:
            await self.room(code)
        except Unreadable:
            self._unreadable[code] = True
        except Refusal:
            pass
        except Exception:
            log.exception("Tournament %s could not be loaded, and is tried again.", code)
        finally:
            del self._waking[code]

    async def _change_all_of(self, guest: str, step: Step) -> None:
        for tournament in await self._store.of_guest(guest):
            with suppress(NotFound, Unreadable):
                await (await self.room(tournament.code)).change(step)


def _as_mine(tournament: Tournament, guest: str) -> MyTournament:
    view = TournamentViews(tournament).of(guest, time.time())
    assert view.you is not None
    return MyTournament(
        code=view.code,
        name=view.name,
        phase=view.phase,
        active_at=tournament.active_at,
        hosting=view.host == guest,
        place=view.you.place if view.stage else None,
        entrants=len(view.standings),
        table=view.you.table,
    )
