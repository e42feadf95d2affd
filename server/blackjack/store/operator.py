"""What the operator may look up. It reads no table's state, and so no card."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, func, or_, select, tuple_, union

from blackjack.store.database import Database
from blackjack.store.schema import entrants, guests, jobs, members, tables, tournaments

MOST_LISTED = 200


class TableRow(NamedTuple):
    code: str
    name: str
    active_at: float
    rounds_played: int
    opener: str
    tournament: str | None


class TournamentRow(NamedTuple):
    code: str
    name: str
    active_at: float
    phase: str
    entrants: int
    host: str


class GuestRow(NamedTuple):
    id: str
    name: str
    seen_at: float


class Found(NamedTuple):
    tables: list[TableRow]
    tournaments: list[TournamentRow]
    guests: list[GuestRow]


class Totals(NamedTuple):
    tables: int
    active_tables: int
    rounds: int
    tournaments: int
    guests: int
    jobs: int
    bytes: int


_TABLES = select(*tables.c[TableRow._fields]).order_by(tables.c.active_at.desc(), tables.c.code.desc())
_TOURNAMENTS = select(*tournaments.c[TournamentRow._fields]).order_by(tournaments.c.active_at.desc())
_GUESTS = select(*guests.c[GuestRow._fields]).order_by(guests.c.seen_at.desc(), guests.c.id)
_NOT_ERASED = members.c.erased.is_(False)


class Directory:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def totals(self, active_since: float) -> Totals:
        def count(connection: Connection) -> Totals:
            queries = [
                select(func.count()).select_from(tables),
                select(func.count()).select_from(tables).where(tables.c.active_at >= active_since),
                select(func.sum(tables.c.rounds_played)),
                select(func.count()).select_from(tournaments),
                select(func.count()).select_from(guests),
                select(func.count()).select_from(jobs),
            ]
            counts = [int(connection.scalar(query) or 0) for query in queries]
            return Totals._make([*counts, self._size(connection)])

        return await self._database.read(count)

    async def tables_before(self, active_at: float, code: str, limit: int) -> list[TableRow]:
        """The most recently active first. The code decides between tables of one moment."""
        earlier = tuple_(tables.c.active_at, tables.c.code) < (active_at, code)
        return [TableRow(*row) for row in await self._database.rows(_TABLES.where(earlier).limit(limit))]

    async def latest_tournaments(self, limit: int) -> list[TournamentRow]:
        return [TournamentRow(*row) for row in await self._database.rows(_TOURNAMENTS.limit(limit))]

    async def table(self, code: str) -> TableRow | None:
        return next((TableRow(*row) for row in await self._database.rows(_TABLES.filter_by(code=code))), None)

    async def tournament(self, code: str) -> TournamentRow | None:
        rows = await self._database.rows(_TOURNAMENTS.filter_by(code=code))
        return next((TournamentRow(*row) for row in rows), None)

    async def guest(self, guest: str) -> GuestRow | None:
        return next((GuestRow(*row) for row in await self._database.rows(_GUESTS.filter_by(id=guest))), None)

    async def search(self, text: str, code: str | None) -> Found:
        """By code or id, or by part of a name in any case. A guest is also found by their name at a table."""
        text = text.replace("\0", " ")  # which PostgreSQL would refuse
        pattern = "".join(_in_either_case(letter) for letter in text)
        named_at_a_table = select(members.c.guest).where(members.c.name.regexp_match(pattern), _NOT_ERASED)
        return await self._found(
            _TABLES.where(or_(tables.c.code == (code or ""), tables.c.name.regexp_match(pattern))),
            _TOURNAMENTS.where(or_(tournaments.c.code == (code or ""), tournaments.c.name.regexp_match(pattern))),
            _GUESTS.where(
                or_(guests.c.id == text, guests.c.name.regexp_match(pattern), guests.c.id.in_(named_at_a_table))
            ),
        )

    async def around_table(self, table: TableRow) -> Found:
        """Its tournament, and its guests by the names that they used there."""
        name: ColumnElement[str] = func.coalesce(members.c.name, guests.c.name)
        there = (members.c.guest == guests.c.id) & (members.c.code == table.code) & _NOT_ERASED
        ids = union(
            select(members.c.guest).filter_by(code=table.code), select(tables.c.opener).filter_by(code=table.code)
        )
        its_guests = select(guests.c.id, name, guests.c.seen_at).outerjoin(members, there).where(guests.c.id.in_(ids))
        return await self._found(None, _TOURNAMENTS.filter_by(code=table.tournament), its_guests.order_by(name))

    async def around_tournament(self, tournament: TournamentRow) -> Found:
        entered = select(entrants.c.guest).filter_by(code=tournament.code)
        its_guests = _GUESTS.where(or_(guests.c.id == tournament.host, guests.c.id.in_(entered)))
        return await self._found(_TABLES.filter_by(tournament=tournament.code), None, its_guests)

    async def around_guest(self, guest: GuestRow) -> Found:
        sat_at = select(members.c.code).filter_by(guest=guest.id)
        entered = select(entrants.c.code).filter_by(guest=guest.id)
        return await self._found(
            _TABLES.where(or_(tables.c.opener == guest.id, tables.c.code.in_(sat_at))),
            _TOURNAMENTS.where(or_(tournaments.c.host == guest.id, tournaments.c.code.in_(entered))),
            None,
        )

    async def _found(self, *queries: Select[*tuple[Any, ...]] | None) -> Found:
        def read(connection: Connection) -> Found:
            found_tables, found_tournaments, found_guests = (
                [] if query is None else connection.execute(query.limit(MOST_LISTED)).all() for query in queries
            )
            return Found(
                [TableRow(*row) for row in found_tables],
                [TournamentRow(*row) for row in found_tournaments],
                [GuestRow(*row) for row in found_guests],
            )

        return await self._database.read(read)

    def _size(self, connection: Connection) -> int:
        if self._database.shared:
            return int(connection.scalar(select(func.pg_database_size(func.current_database()))) or 0)
        file = connection.exec_driver_sql("SELECT file FROM pragma_database_list WHERE name = 'main'").scalar()
        size = 0
        for path in (f"{file}", f"{file}-wal"):
            with suppress(OSError):
                size += Path(path).stat().st_size
        return size


def _in_either_case(letter: str) -> str:
    """SQLite folds the case of ASCII alone, and PostgreSQL that of its locale."""
    cases = {case for case in (letter, letter.lower(), letter.upper()) if len(case) == 1}
    return f"[{''.join(sorted(cases))}]" if len(cases) > 1 else re.escape(letter)
