"""The one thread that writes. All changes that wait while it commits share the next commit."""

import asyncio
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

from sqlalchemy import Connection, Engine, Executable
from sqlalchemy.exc import IntegrityError, OperationalError

from blackjack.metrics import Metrics
from blackjack.store.db.condition import NOT_STORED, Condition
from blackjack.store.db.errors import Conflict
from blackjack.text.refusals import Unavailable

Values = Mapping[str, object]

_QUIET_SECONDS = 0.5


class Prepared(NamedTuple):
    """A statement as the driver takes it. For one that every move runs, binding each value is half of its cost."""

    sql: str
    values_of: Callable[[Values], tuple[object, ...]]


class Write(NamedTuple):
    statement: Executable | Prepared
    rows: Sequence[Values]
    guarded: bool = False  # if each row does not change exactly one, the whole write is a Conflict
    last: bool = False  # it deletes another room's rows, and so also those that the same commit adds


class _Waiting(NamedTuple):
    key: str
    steps: Sequence[Write]
    done: "asyncio.Future[None]"
    scrubs: bool = False


class Writer:
    def __init__(self, engine: Engine, metrics: Metrics, condition: Condition) -> None:
        self._engine = engine
        self._metrics = metrics
        self._condition = condition
        self._committing = False
        self._waiting: SimpleQueue[_Waiting | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    async def write(self, key: str, steps: Sequence[Write]) -> None:
        """Returns once all steps are on disk.

        Like statements of the writes that share a commit are run together, in the order in which each first appears.
        Writes run in the order of their keys, so that two servers lock rows in the same order.
        """
        done = asyncio.get_running_loop().create_future()
        self._waiting.put(_Waiting(key, steps, done))
        await done

    async def scrub(self) -> None:
        """Has SQLite forget what was deleted or overwritten. Raises Conflict while a reader is in the way."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.put(_Waiting("", (), done, scrubs=True))
        await done

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join(timeout=0.5)

    def _run(self) -> None:
        file = self._condition.file
        while True:
            waiting = self._next()
            if file:
                file.tend(is_quiet=not waiting)
            writes = [write for write in waiting if write]
            if group := sorted([write for write in writes if not write.scrubs], key=lambda write: write.key):
                self._store(group)
            if asking := [write for write in writes if write.scrubs]:
                _tell(asking, None if file is None or file.scrub() else Conflict)
            if None in waiting:
                return

    def _next(self) -> list[_Waiting | None]:
        waiting = []
        with suppress(Empty):
            waiting.append(self._waiting.get(timeout=_QUIET_SECONDS))
            while True:
                waiting.append(self._waiting.get_nowait())
        return waiting

    def _store(self, group: list[_Waiting]) -> None:
        try:
            self._commit(group)
        except Exception as error:
            # A failed commit may have gone through all the same, so it is never tried again.
            if len(group) > 1 and not (self._committing or isinstance(error, OperationalError)):
                for write in group:
                    self._store([write])
            elif isinstance(error, Conflict | IntegrityError) and not self._committing:
                _tell(group, Conflict)
            else:
                _tell(group, Unavailable, self._condition.after_failed_write(error))
        else:
            _tell(group, None)

    def _commit(self, group: list[_Waiting]) -> None:
        started = time.perf_counter()
        self._committing = False
        self._condition.check_file()
        file = self._condition.file
        if file:
            file.before_commit()
        with self._engine.connect() as connection:
            if not file:
                self._condition.check_revision(connection)
            _execute(connection, group)
            self._committing = True
            try:
                connection.commit()
            except Exception:
                connection.invalidate()  # which ends whatever is left of the transaction
                raise
        self._metrics.commit_seconds.observe(time.perf_counter() - started)


def _execute(connection: Connection, group: list[_Waiting]) -> None:
    merged: dict[tuple[Executable | Prepared, bool, bool], list[Values]] = {}
    for write in group:
        for statement, rows, guarded, last in write.steps:
            merged.setdefault((statement, guarded, last), []).extend(rows)
    for statement, guarded, last in sorted(merged, key=lambda key: (not key[1], key[2])):  # guards first
        if all_rows := merged[statement, guarded, last]:
            if isinstance(statement, Prepared):
                result = connection.exec_driver_sql(statement.sql, [*map(statement.values_of, all_rows)])
            else:
                result = connection.execute(statement, all_rows)
            if guarded and result.rowcount != len(all_rows):
                raise Conflict


def _tell(group: list[_Waiting], failure: type[Exception] | None, why: str = NOT_STORED) -> None:
    with suppress(RuntimeError):  # the loop has closed
        group[0].done.get_loop().call_soon_threadsafe(_answer, group, failure, why)


def _answer(group: list[_Waiting], failure: type[Exception] | None, why: str) -> None:
    for write in group:
        if write.done.cancelled():
            continue
        if failure:
            write.done.set_exception(failure(why))
        else:
            write.done.set_result(None)
