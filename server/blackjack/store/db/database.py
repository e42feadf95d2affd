"""Reading and writing without holding up the event loop."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from operator import itemgetter
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, Executable, Insert, Row, Select, Table, Update, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError

from blackjack.metrics import Metrics
from blackjack.store.db import facts
from blackjack.store.db.condition import DAMAGED, SHORT_OF_DISK, SILENT_SECONDS, UNREACHABLE, Condition, after_silence
from blackjack.store.db.engines import READERS, Engines
from blackjack.store.db.errors import is_lost_connection, log
from blackjack.store.db.writer import Prepared, Write, Writer
from blackjack.store.sqlite import disk
from blackjack.text.refusals import Unavailable

CLOSING_SECONDS = 0.5  # a frozen database must not hold up a stop

# Writes that change nothing, and yet reach the disk.
_PROBE_SQLITE = text("UPDATE alembic_version SET rowid = rowid % 2 + 1")
_PROBE_POSTGRES = text("UPDATE alembic_version SET version_num = version_num")

_Answer = TypeVar("_Answer")


class Database:
    def __init__(self, engines: Engines, metrics: Metrics) -> None:
        self.url = engines.reading.url
        self.shared = engines.reading.name == "postgresql"  # other servers may be writing too
        self._reading = engines.reading
        self._insert = postgresql.insert if self.shared else sqlite.insert
        # One statement needs no transaction around it, which on PostgreSQL costs two more round trips.
        self._glancing = (
            engines.reading.execution_options(isolation_level="AUTOCOMMIT") if self.shared else engines.reading
        )
        self._readers = ThreadPoolExecutor(READERS, "reader")
        self.path = engines.file.path if engines.file else None
        self._condition = Condition(engines.file)
        self._writer = Writer(engines.writing, metrics, self._condition)
        self.write = self._writer.write
        self.scrub = self._writer.scrub
        with engines.reading.connect() as connection:
            self.signing_key = facts.read(connection, facts.SIGNING_KEY)
            self.restore_epoch = facts.read(connection, facts.RESTORE_EPOCH)

    @property
    def is_short_of_disk(self) -> bool:
        """PostgreSQL does not tell."""
        return self.path is not None and not disk.has_room(self.path, disk.RESERVE_BYTES)

    def check_room_for_more(self) -> None:
        """Before a new table, tournament or guest, so that what is left goes to the nights in play."""
        if self.is_short_of_disk:
            log.warning("Less than 100 MB of disk is left, so new tables, tournaments and guests are refused.")
            raise Unavailable(SHORT_OF_DISK)

    async def read(self, query: Callable[[Connection], _Answer]) -> _Answer:
        """All that `query` reads is of one moment."""
        return await self._ask(self._reading, query)

    async def glance(self, query: Callable[[Connection], _Answer]) -> _Answer:
        """For a `query` of one statement."""
        return await self._ask(self._glancing, query)

    async def check_health(self) -> None:
        """Writes, since a full disk can still be read."""
        if self._condition.damaged:
            raise Unavailable(DAMAGED)
        await _unless_silent(self.write("", [Write(_PROBE_POSTGRES if self.shared else _PROBE_SQLITE)]))

    async def rows(self, query: Select[*tuple[Any, ...]]) -> list[Row[*tuple[Any, ...]]]:
        return await self.glance(lambda connection: list(connection.execute(query)))

    async def column(self, query: Select[*tuple[Any, ...]]) -> list[Any]:
        return await self.glance(lambda connection: list(connection.scalars(query).all()))

    async def value(self, query: Select[_Answer]) -> _Answer | None:
        return await self.glance(lambda connection: connection.scalar(query))

    def prepared(self, statement: Insert | Update, columns: Sequence[str]) -> Prepared:
        """For rows of plain values, which set just these columns."""
        compiled = statement.compile(self._reading, column_keys=list(columns))
        if not compiled.positiontup:  # the driver takes values by name
            return Prepared(compiled.string, list)
        in_order = itemgetter(*compiled.positiontup)
        return Prepared(compiled.string, lambda rows: [*map(in_order, rows)])

    def upsert(self, table: Table) -> Insert:
        insert = self._insert(table)
        changes = {column.name: insert.excluded[column.name] for column in table.columns if not column.primary_key}
        return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)

    def insert_new(self, table: Table) -> Executable:
        """Leaves out the rows that are there already."""
        return self._insert(table).on_conflict_do_nothing()

    def close(self) -> None:
        """Waits for reads too, since one that outlasts the engines keeps its connection open, and SQLite its log."""
        give_up_at = time.monotonic() + CLOSING_SECONDS
        self._readers.shutdown(wait=False, cancel_futures=True)
        self._writer.close(CLOSING_SECONDS)
        waiting = threading.Thread(target=self._readers.shutdown, daemon=True)  # which takes no time limit itself
        waiting.start()
        waiting.join(give_up_at - time.monotonic())

    async def _ask(self, engine: Engine, query: Callable[[Connection], _Answer]) -> _Answer:
        answer = asyncio.get_running_loop().run_in_executor(self._readers, self._read, engine, query)
        return await (_unless_silent(answer) if self.shared else answer)

    def _read(self, engine: Engine, query: Callable[[Connection], _Answer], may_reconnect: bool = True) -> _Answer:
        self._condition.check_file()
        try:
            with engine.connect() as connection:
                return query(connection)
        except SQLAlchemyError as error:
            if may_reconnect and is_lost_connection(error):
                return self._read(engine, query, may_reconnect=False)
            why = self._condition.after_failure(error, "The database could not be read: %s", UNREACHABLE)
            raise Unavailable(why) from None


async def _unless_silent(answer: Awaitable[_Answer]) -> _Answer:
    try:
        async with asyncio.timeout(SILENT_SECONDS):
            return await answer
    except TimeoutError:
        raise after_silence() from None
