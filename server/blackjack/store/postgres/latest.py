"""Reading the rows of many rooms at once. Whoever asks while a query is under way shares the next one."""

import asyncio
from typing import Any

from sqlalchemy import ARRAY, Row, Text, any_, bindparam, select

from blackjack.store.db.database import Database
from blackjack.store.db.schema import rooms

RoomRow = Row[*tuple[Any, ...]]

_READ = select(rooms).where(rooms.c.code == any_(bindparam("codes", type_=ARRAY(Text))))


class LatestRows:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[str, asyncio.Future[RoomRow | None]]] = []
        self._reading: asyncio.Task[None] | None = None

    async def of(self, code: str) -> RoomRow | None:
        """From a query that begins after this call, and so has every change that was acknowledged by now."""
        answer: asyncio.Future[RoomRow | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((code, answer))
        self._reading = self._reading or asyncio.create_task(self._read_while_asked())
        return await answer

    async def _read_while_asked(self) -> None:
        try:
            while self._waiting:
                await self._read()
        finally:
            self._reading = None

    async def _read(self) -> None:
        asked, self._waiting = self._waiting, []
        codes = {"codes": [code for code, _ in asked]}
        try:
            found = await self._database.glance(lambda connection: connection.execute(_READ, codes).all())
        except Exception as error:
            asked, self._waiting = asked + self._waiting, []  # or they would wait for a silent database twice
            for _, answer in asked:
                if not answer.done():
                    answer.set_exception(error)
        else:
            rows = {row.code: row for row in found}
            for code, answer in asked:
                if not answer.done():
                    answer.set_result(rows.get(code))
