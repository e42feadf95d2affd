"""Tournaments. Each is one versioned row, written in one transaction with the tables of a stage that it starts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, Text, bindparam, delete, insert, select, union, update

from blackjack.game.errors import NotFound
from blackjack.game.sentences import sentence
from blackjack.game.table import Table
from blackjack.store.database import Database
from blackjack.store.errors import Unreadable, log
from blackjack.store.format import to_json
from blackjack.store.notices import NOTIFY
from blackjack.store.schema import entrants, guests, tables, tournaments
from blackjack.store.tables import Tables, load_table
from blackjack.store.writer import Step
from blackjack.tournament.state import Phase, Tournament

FORMAT = 1

_CODE = bindparam("tournament", type_=Text)
_AS_READ = (tournaments.c.code == _CODE, tournaments.c.version == bindparam("read"))

_CREATE = insert(tournaments)
_UPDATE = update(tournaments).where(*_AS_READ)
_DELETE = delete(tournaments).where(*_AS_READ)
_ADD_GUEST = insert(entrants)
_DROP_GUEST = delete(entrants).where(entrants.c.code == _CODE, entrants.c.guest == bindparam("entrant"))
_DROP_GUESTS = delete(entrants).where(entrants.c.code == _CODE)
_READ_VERSION = select(tournaments.c.version).where(tournaments.c.code == _CODE)
_READ = select(tournaments.c.format, tournaments.c.state).where(tournaments.c.code == _CODE)
_READ_TABLE_VERSIONS = select(tables.c.code, tables.c.version).where(
    tables.c.code.in_(bindparam("codes", expanding=True))
)

_decode = msgspec.json.Decoder(Tournament).decode


class Snapshot(NamedTuple):
    """A tournament and its tables in play, as they were at one moment."""

    tournament: Tournament
    tables: Mapping[str, Table]


class ListedTournament(msgspec.Struct, frozen=True):
    code: str
    name: str
    phase: Phase
    entrants: int
    active_at: float


def no_such_tournament() -> NotFound:
    return NotFound(sentence("There is no tournament with that code. Check it, or ask the host for the link."))


class Tournaments:
    def __init__(self, database: Database, tables: Tables) -> None:
        self._database = database
        self._tables = tables
        self.shared = database.shared

    async def create(self, tournament: Tournament) -> None:
        self._database.check_room_for_more()
        row = {"code": tournament.code, "host": tournament.host}
        await self._database.write(tournament.code, [Step(_CREATE, [row | _changing_columns(tournament)])])

    async def load(self, code: str, known: Snapshot | None = None) -> Snapshot:
        """Whatever is still current in `known` is given back, and not read again."""
        return await self._database.read(lambda connection: _load(connection, code, known))

    async def save(self, before: Tournament, after: Tournament, new_tables: Sequence[Table] = ()) -> None:
        """Raises Conflict unless the stored tournament is still `before`, and the new tables' codes are free."""
        code = after.code
        row = {"tournament": code, "read": before.version, **_changing_columns(after)}
        steps = [Step(_UPDATE, [row], guarded=True)]
        named_before = _guests_named(before)
        named_now = _guests_named(after)
        if added := named_now - named_before:
            steps.append(Step(_ADD_GUEST, [{"code": code, "guest": guest} for guest in added]))
        if dropped := named_before - named_now:
            steps.append(Step(_DROP_GUEST, [{"tournament": code, "entrant": guest} for guest in dropped]))
        for table in new_tables:
            steps += self._tables.creation_steps(table)
        await self._write(code, after.version, steps)

    async def delete(self, tournament: Tournament) -> None:
        key = {"tournament": tournament.code}
        steps = [Step(_DELETE, [{**key, "read": tournament.version}], guarded=True), Step(_DROP_GUESTS, [key])]
        for seating in tournament.seatings:
            steps += self._tables.deletion_steps(seating.code)
        await self._write(tournament.code, tournament.version + 1, steps)

    async def exists(self, code: str) -> bool:
        return await self._database.value(select(tournaments.c.code).filter_by(code=code)) is not None

    async def is_a_tables_code(self, code: str) -> bool:
        return await self._database.value(select(tables.c.code).filter_by(code=code)) is not None

    async def name_of(self, guest: str) -> str | None:
        """None unless there is such a guest. The id may be anything that a host sent."""
        if not (guest.isascii() and guest.isalnum()):
            return None
        name: str | None = await self._database.value(select(guests.c.name).filter_by(id=guest))
        return name

    async def due_by(self, time: float) -> list[str]:
        return await self._database.column(select(tournaments.c.code).where(tournaments.c.due <= time))

    async def in_a_break(self) -> list[str]:
        query = select(tournaments.c.code).where(tournaments.c.due.is_not(None), tournaments.c.phase == "break")
        return await self._database.column(query)

    async def idle_since(self, time: float) -> list[str]:
        busy = select(tables.c.tournament).where(tables.c.tournament.is_not(None), tables.c.active_at >= time)
        query = select(tournaments.c.code).where(tournaments.c.active_at < time, tournaments.c.code.not_in(busy))
        return await self._database.column(query)

    async def of_guest(self, guest: str) -> list[Tournament]:
        """Those that they host or are named in, the most recently played first."""
        hosted = select(tournaments.c.code).filter_by(host=guest)
        codes = union(select(entrants.c.code).filter_by(guest=guest), hosted)
        query = select(*tournaments.c["code", "format", "state"]).where(tournaments.c.code.in_(codes))
        rows = await self._database.rows(query.order_by(tournaments.c.active_at.desc()))
        return [tournament for row in rows if (tournament := _readable(*row))]

    async def listed(self, before: float, limit: int) -> list[ListedTournament]:
        query = select(*tournaments.c[ListedTournament.__struct_fields__]).where(tournaments.c.active_at < before)
        rows = await self._database.rows(query.order_by(tournaments.c.active_at.desc()).limit(limit))
        return [ListedTournament(*row) for row in rows]

    async def _write(self, code: str, version: int, steps: list[Step]) -> None:
        if self.shared:
            steps.append(Step(NOTIFY, [{"notice": f"{code}:{version}"}]))
        await self._database.write(code, steps)


def _changing_columns(tournament: Tournament) -> dict[str, object]:
    # While its tables run it is always due, since the server that stored a table's end may have died just then.
    running = tournament.phase == "playing" and not tournament.paused
    return {
        "name": tournament.name,
        "version": tournament.version,
        "phase": tournament.phase,
        "entrants": len(tournament.present),
        "active_at": tournament.active_at,
        "due": 0.0 if running else tournament.break_ends,
        "format": FORMAT,
        "state": to_json(tournament),
    }


def _guests_named(tournament: Tournament) -> set[str]:
    return {*tournament.entrants, *(claim.guest for claim in tournament.claims)}


def _load(connection: Connection, code: str, known: Snapshot | None) -> Snapshot:
    key = {"tournament": code}
    version = connection.scalar(_READ_VERSION, key)
    if version is None:
        raise no_such_tournament()
    if known and known.tournament.version == version:
        tournament = known.tournament
    elif stored := _readable(code, *connection.execute(_READ, key).one()):
        tournament = stored
    else:
        raise _unreadable()
    return Snapshot(tournament, _load_tables(connection, tournament.tables_in_play, known.tables if known else {}))


def _load_tables(connection: Connection, codes: list[str], known: Mapping[str, Table]) -> dict[str, Table]:
    versions = connection.execute(_READ_TABLE_VERSIONS, {"codes": codes}).all() if codes else []
    if len(versions) < len(codes):
        raise _unreadable()
    return {
        code: known[code] if code in known and known[code].version == version else load_table(connection, code)
        for code, version in versions
    }


def _readable(code: str, format_: int, state: str) -> Tournament | None:
    try:
        if format_ == FORMAT:
            return _decode(state)
    except (msgspec.DecodeError, TypeError):
        pass  # the error's text could quote the row
    log.error("Tournament %s cannot be read (its format is %s). Others are not affected.", code, format_)
    return None


def _unreadable() -> Unreadable:
    return Unreadable(sentence("This tournament can't be read. Ask whoever runs the server to restore a backup."))
