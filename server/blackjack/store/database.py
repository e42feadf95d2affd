"""Reading and writing without holding up the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable, Row, Select, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError

from blackjack.game.errors import Unavailable
from blackjack.metrics import Metrics
from blackjack.store.engines import READERS, Engines
from blackjack.store.errors import cause, log
from blackjack.store.writer import Writer

SILENT_SECONDS = 5
_UNREACHABLE = "The server can't reach its database. Try again in a moment."

_Answer = TypeVar("_Answer")


class Database:
    def __init__(self, engines: Engines, metrics: Metrics) -> None:
        self.url = engines.reading.url
        self.shared = engines.reading.name == "postgresql"  # other servers may be writing too
        self._reading = engines.reading
        self._readers = ThreadPoolExecutor(READERS, "reader")
        self._writer = Writer(engines.writing, metrics)
        self.write = self._writer.write

    async def read(self, query: Callable[[Connection], _Answer]) -> _Answer:
        """All that `query` reads is of one moment."""
        answer = asyncio.get_running_loop().run_in_executor(self._readers, self._read, query)
        try:
            # A PostgreSQL that is frozen keeps its connections open, so no limit of the driver's ends the wait.
            return await asyncio.wait_for(answer, SILENT_SECONDS if self.shared else None)
        except TimeoutError:
            log.error("The database did not answer within %s seconds.", SILENT_SECONDS)
            raise Unavailable(_UNREACHABLE) from None

    async def rows(self, query: Select[*tuple[Any, ...]]) -> list[Row[*tuple[Any, ...]]]:
        return await self.read(lambda connection: list(connection.execute(query)))

    async def column(self, query: Select[*tuple[Any, ...]]) -> list[Any]:
        return await self.read(lambda connection: list(connection.scalars(query).all()))

    async def value(self, query: Select[*tuple[Any, ...]]) -> Any:
        return await self.read(lambda connection: connection.scalar(query))

    def upsert(self, table: Table) -> Executable:
        insert = postgresql.insert(table) if self.shared else sqlite.insert(table)
        changes = {column.name: insert.excluded[column.name] for column in table.columns if not column.primary_key}
        return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)

    def close(self) -> None:
        self._writer.close()
        self._readers.shutdown(wait=False, cancel_futures=True)

    def _read(self, query: Callable[[Connection], _Answer]) -> _Answer:
        try:
            with self._reading.connect() as connection:
                return query(connection)
        except SQLAlchemyError as error:
            log.error("The database could not be read: %s", cause(error))
            raise Unavailable(_UNREACHABLE) from None
