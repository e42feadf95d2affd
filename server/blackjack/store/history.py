"""Queries over finished rounds, and over a guest's tables. Every record leaves here with former guests masked."""

from bisect import bisect_left
from collections.abc import AsyncIterator
from functools import partial
from typing import NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, and_, select, union

from blackjack.coach.recap import Stretch
from blackjack.game.errors import NotFound
from blackjack.game.reassigning import Overlap
from blackjack.game.sentences import sentence
from blackjack.game.table import Table
from blackjack.store import format
from blackjack.store.corrections import LAST_NUMBER as LAST_NUMBER
from blackjack.store.corrections import Corrections
from blackjack.store.corrections import read_record as read_record
from blackjack.store.database import Database
from blackjack.store.errors import Unreadable
from blackjack.store.overlap import overlap_of
from blackjack.store.schema import members, rounds, tables
from blackjack.store.spans import head_of, match_ranges, results_between, spans_of

EVENING_GAP = 6 * 60 * 60
_BATCH = 100
_SEATS_CONSIDERED = 20


class MyTable(NamedTuple):
    code: str
    name: str
    rounds_played: int
    active_at: float
    rounds: int | None  # None where the guest opened the table and never sat down
    wins: int | None
    net: int | None


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def record(self, code: str, number: int) -> str:
        if 1 <= number <= LAST_NUMBER and (found := await self._database.read(partial(_page, code, number, number, 1))):
            return found[0]
        raise NotFound(sentence("This table has no finished round with that number. Look in its history."))

    async def records(self, code: str, before: int, limit: int, guest: str | None = None) -> list[str]:
        """As JSON, newest first."""
        last = max(0, min(before, LAST_NUMBER) - 1)
        return await self._database.read(partial(_page, code, 1, last, limit, guest=guest))

    async def newer_page(self, code: str, after: int, limit: int, guest: str | None = None) -> int | None:
        """The `before` of the page just above round `after`."""
        first = max(1, min(after + 1, LAST_NUMBER))
        if guest is None:
            later = select(rounds.c.number).filter_by(code=code).where(rounds.c.number >= first)
            numbers = await self._database.column(later.order_by(rounds.c.number).limit(limit))
        else:
            numbers = await self._database.read(
                lambda connection: Corrections(connection, code).played(guest, first, LAST_NUMBER, limit)
            )
        return numbers[-1] + 1 if numbers else None

    async def batches(self, code: str, rounds_played: int, guest: str | None = None) -> AsyncIterator[list[str]]:
        """Every record as JSON, oldest first. No connection is held between batches, however slow the reader."""
        for first in range(1, rounds_played + 1, _BATCH):
            last = min(first + _BATCH - 1, rounds_played)
            if records := await self._database.read(partial(_page, code, first, last, _BATCH, guest=guest)):
                yield records[::-1]

    async def results(self, code: str, rounds_played: int) -> list[str]:
        return await self._database.read(lambda connection: results_between(connection, code, 1, rounds_played))

    async def stretches(self, code: str, first: int, last: int) -> list[Stretch]:
        """Those rounds as the recap takes them: oldest first, in runs that had the same rules."""
        return await self._database.read(partial(_stretches, code, first, last))

    async def match_numbers(self, table: Table, first: int, last: int) -> dict[int, int]:
        """By round. Those from before the first match that was kept are in none."""
        last = min(last, table.rounds_played)
        if first > last:
            return {}
        ranges = await self._database.read(lambda connection: match_ranges(connection, table.code, first, last))
        ranges.append((table.match_number, table.match_first_round, last))
        return {round_: number for number, a, b in ranges for round_ in range(max(a, first), min(b, last) + 1)}

    async def tonight(self, code: str, rounds_played: int) -> int:
        """The first round after the last long gap."""
        return await self._database.read(partial(_tonight, code, rounds_played))

    async def overlap(self, table: Table, old: str, new: str) -> Overlap:
        """What two members have in common, which reassigning must count once."""
        if old == new or not (table.member(old) and table.member(new)):
            return Overlap()
        return await self._database.read(lambda connection: overlap_of(connection, table, old, new))

    async def tables_of(self, guest: str, tournaments: bool = True) -> list[MyTable]:
        """The most recently played first, with or without the tables of their tournaments."""
        codes = union(select(members.c.code).filter_by(guest=guest), select(tables.c.code).filter_by(opener=guest))
        query = (
            select(*tables.c["code", "name", "rounds_played", "active_at"], *members.c["rounds", "wins", "net"])
            .outerjoin(members, and_(members.c.code == tables.c.code, members.c.guest == guest))
            .where(tables.c.code.in_(codes))
            .order_by(tables.c.active_at.desc())
        )
        if not tournaments:
            query = query.where(tables.c.tournament.is_(None))
        return [MyTable(*row) for row in await self._database.rows(query)]

    async def table_to_return_to(self, guest: str) -> str | None:
        """Where the guest has a hand in play, else a bet, else a seat, else where they were last."""
        theirs = tables.c.code.in_(select(members.c.code).filter_by(guest=guest))
        has_seat = tables.c.state.contains(f'"{guest}":{{"number"')
        query = select(*tables.c["code", "format", "state"]).where(theirs, has_seat).order_by(tables.c.active_at.desc())
        urgency: dict[str, tuple[bool, ...]] = {}
        for row in await self._database.rows(query.limit(_SEATS_CONSIDERED)):
            try:
                table = format.table_from(*row)
            except Unreadable:
                continue
            has_bet = table.seats[guest].bet is not None
            urgency[table.code] = (has_bet and table.live_round is not None, has_bet, not table.finished)
        if urgency:
            return max(urgency, key=urgency.__getitem__)
        return next((table.code for table in await self.tables_of(guest)), None)

    async def check_health(self) -> None:
        await self._database.value(select(tables.c.code).limit(1))
        await self._database.check_health()


def _page(code: str, first: int, last: int, limit: int, connection: Connection, guest: str | None = None) -> list[str]:
    corrections = Corrections(connection, code)
    wanted: ColumnElement[bool] = rounds.c.number.between(first, last)
    if guest is not None:
        wanted = rounds.c.number.in_(corrections.played(guest, first, last, limit, newest=True))
    query = select(rounds.c.number, rounds.c.record).filter_by(code=code).where(wanted)
    stored = connection.execute(query.order_by(rounds.c.number.desc()).limit(limit))
    return corrections.records([(number, record) for number, record in stored])


def _stretches(code: str, first: int, last: int, connection: Connection) -> list[Stretch]:
    stretches = []
    for span in spans_of(connection, code, first, last):
        within = select(rounds.c.record).filter_by(code=code).where(rounds.c.number.between(span.first, span.last))
        # The recap takes only seats and moves from these, so they need no correction.
        clocked = connection.scalars(within.where(rounds.c.record.contains('"automatic":true')))
        readable = list(filter(_is_readable, clocked))
        stretches.append(Stretch(span.rules, results_between(connection, code, span.first, span.last), readable))
    return stretches


def _is_readable(record: str) -> bool:
    try:
        read_record(record)
    except msgspec.DecodeError:
        return False
    return True


def _finished_at(connection: Connection, code: str, number: int) -> float:
    return head_of(connection, code, number).finished_at.timestamp()


def _first_since(connection: Connection, code: str, last: int, time: float) -> int:
    return 1 + bisect_left(range(1, last + 1), time, key=partial(_finished_at, connection, code))


def _tonight(code: str, rounds_played: int, connection: Connection) -> int:
    first = max(rounds_played, 1)
    while first > 1:
        earlier = _first_since(connection, code, first, _finished_at(connection, code, first) - EVENING_GAP)
        if earlier >= first:
            break
        first = earlier
    return first
