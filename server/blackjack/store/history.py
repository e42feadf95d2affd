"""Queries over finished rounds, and over a guest's tables."""

from collections.abc import AsyncIterator
from typing import NamedTuple

import msgspec
from sqlalchemy import and_, select, union

from blackjack.game.errors import NotFound
from blackjack.game.record import Record
from blackjack.store.database import Database
from blackjack.store.schema import members, plays, rounds, tables

LAST_NUMBER = 2**31 - 1  # the most that a round's column holds
_BATCH = 100

read_record = msgspec.json.Decoder(Record).decode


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
        query = select(rounds.c.record).filter_by(code=code, number=number)
        if 1 <= number <= LAST_NUMBER and (record := await self._database.value(query)):
            return str(record)
        raise NotFound("This table has no finished round with that number. Look in its history.")

    async def records(self, code: str, before: int, limit: int, guest: str | None = None) -> list[str]:
        """As JSON, newest first."""
        before = max(0, min(before, LAST_NUMBER))
        query = select(rounds.c.record).filter_by(code=code).order_by(rounds.c.number.desc())
        if guest is None:
            return await self._database.column(query.where(rounds.c.number < before).limit(limit))
        played = select(plays.c.number).filter_by(code=code, guest=guest).where(plays.c.number < before)
        newest = played.distinct().order_by(plays.c.number.desc()).limit(limit)
        return await self._database.column(query.where(rounds.c.number.in_(newest)))

    async def batches(self, code: str, rounds_played: int) -> AsyncIterator[list[str]]:
        """Every record as JSON, oldest first. No connection is held between batches, however slow the reader."""
        query = select(rounds.c.record).filter_by(code=code).order_by(rounds.c.number)
        for first in range(1, rounds_played + 1, _BATCH):
            last = min(first + _BATCH - 1, rounds_played)
            yield await self._database.column(query.where(rounds.c.number.between(first, last)))

    async def results(self, code: str, rounds_played: int) -> list[str]:
        query = select(rounds.c.results).filter_by(code=code).where(rounds.c.number <= rounds_played)
        return await self._database.column(query.order_by(rounds.c.number))

    async def tables_of(self, guest: str) -> list[MyTable]:
        """The most recently played first."""
        codes = union(select(members.c.code).filter_by(guest=guest), select(tables.c.code).filter_by(opener=guest))
        query = (
            select(*tables.c["code", "name", "rounds_played", "active_at"], *members.c["rounds", "wins", "net"])
            .outerjoin(members, and_(members.c.code == tables.c.code, members.c.guest == guest))
            .where(tables.c.code.in_(codes))
            .order_by(tables.c.active_at.desc())
        )
        return [MyTable(*row) for row in await self._database.rows(query)]

    async def check_health(self) -> None:
        await self._database.value(select(tables.c.code).limit(1))
        await self._database.check_health()
