"""The one thread that writes. All changes that wait while it commits share the next commit."""

import asyncio
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine, Executable, bindparam, select
from sqlalchemy.exc import IntegrityError, OperationalError

from blackjack.metrics import Metrics
from blackjack.store.db.condition import NOT_STORED, SILENT_SECONDS, Condition, after_silence
from blackjack.store.db.errors import Conflict, is_lost_connection
from blackjack.store.db.schema import rooms
from blackjack.text.refusals import Unavailable

Values = Mapping[str, object]

_QUIET_SECONDS = 0.5
_LOCK_ROOMS = (
    select(rooms.c.code)
    .where(rooms.c.code.in_(bindparam("codes", expanding=True)))
    .order_by(rooms.c.code.collate("C"))  # as Python sorts the keys
    .with_for_update()
)


class Prepared(NamedTuple):
    """A statement as the driver takes it. For one that every move runs, binding each value is half of its cost."""

    sql: str
    bound: Callable[[Sequence[Values]], list[Any]]  # from a whole commit's rows, its values for each time it is run


class Write(NamedTuple):
    statement: Executable | Prepared
    rows: Sequence[Values] = ({},)  # by default it is run once, with the values that it holds
    guarded: bool = False  # if each row does not change exactly one, the whole write is a Conflict
    last: bool = False  # it deletes another room's rows, and so also those that the same commit adds
    reaches: Sequence[str] = ()  # the rooms besides its key whose own rows it changes


class _Waiting(NamedTuple):
    key: str
    steps: Sequence[Write]
    done: "asyncio.Future[None]"
    claim: threading.RLock  # taken for good by the thread that is first: the writer to begin, or the loop to give up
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
        Writes run in the order of their keys, so that two servers lock rows in the same order. A commit that reaches
        further rooms would break that order, so it first locks all of its rooms.
        """
        loop = asyncio.get_running_loop()
        write = _Waiting(key, steps, loop.create_future(), threading.RLock())
        self._waiting.put(write)
        patience = None if self._condition.file else loop.call_later(SILENT_SECONDS, _give_up_unless_begun, write)
        try:
            await write.done
        finally:
            if patience:
                patience.cancel()

    async def scrub(self) -> None:
        """Has SQLite forget what was deleted or overwritten. Raises Conflict while a reader is in the way."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.put(_Waiting("", (), done, threading.RLock(), scrubs=True))
        await done

    def close(self, seconds: float) -> None:
        self._waiting.put(None)
        self._thread.join(seconds)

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

    def _store(self, group: list[_Waiting], may_reconnect: bool = True) -> None:
        try:
            self._commit(group)
        except Exception as error:
            # A failed commit may have gone through all the same, so it is never tried again.
            if may_reconnect and is_lost_connection(error) and not self._committing:
                self._store(group, may_reconnect=False)
            elif len(group) > 1 and not (self._committing or isinstance(error, OperationalError)):
                half = len(group) // 2
                self._store(group[:half])
                self._store(group[half:])
            elif isinstance(error, Conflict | IntegrityError) and not self._committing:
                _tell(group, Conflict)
            else:
                why = self._condition.after_failure(error, "A change could not be stored: %s", NOT_STORED)
                _tell(group, Unavailable, why)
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
            _execute(connection, [write for write in group if write.claim.acquire(blocking=False)])
            self._committing = True
            try:
                connection.commit()
            except Exception:
                connection.invalidate()  # which ends whatever is left of the transaction
                raise
        self._metrics.commit_seconds.observe(time.perf_counter() - started)


def _execute(connection: Connection, group: list[_Waiting]) -> None:
    merged: dict[tuple[Executable | Prepared, bool, bool], list[Values]] = {}
    reached: list[str] = []
    for write in group:
        for statement, rows, guarded, last, reaches in write.steps:
            merged.setdefault((statement, guarded, last), []).extend(rows)
            reached += reaches
    if reached and connection.dialect.name == "postgresql":
        connection.execute(_LOCK_ROOMS, {"codes": [*reached, *(write.key for write in group)]})
    for statement, guarded, last in sorted(merged, key=lambda key: (not key[1], key[2])):  # guards first
        if all_rows := merged[statement, guarded, last]:
            if isinstance(statement, Prepared):
                result = connection.exec_driver_sql(statement.sql, statement.bound(all_rows))
            else:
                result = connection.execute(statement, all_rows)
            if guarded and result.rowcount != len(all_rows):
                raise Conflict


def _give_up_unless_begun(write: _Waiting) -> None:
    """The refusal must be true, so a write that has begun is waited for."""
    if not write.done.done() and write.claim.acquire(blocking=False):
        write.done.set_exception(after_silence())


def _tell(group: list[_Waiting], failure: type[Exception] | None, why: str = NOT_STORED) -> None:
    with suppress(RuntimeError):  # the loop has closed
        group[0].done.get_loop().call_soon_threadsafe(_answer, group, failure, why)


def _answer(group: list[_Waiting], failure: type[Exception] | None, why: str) -> None:
    for write in group:
        if write.done.done():
            continue
        if failure:
            write.done.set_exception(failure(why))
        else:
            write.done.set_result(None)
