"""The one thread that writes. All changes that wait while it commits share the next commit."""

import asyncio
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

from sqlalchemy import Connection, Engine, Executable
from sqlalchemy.exc import IntegrityError, OperationalError

from blackjack.game.errors import Unavailable
from blackjack.metrics import Metrics
from blackjack.store.errors import Conflict, cause, log

Row = Mapping[str, object]


class Step(NamedTuple):
    statement: Executable
    rows: Sequence[Row]
    guarded: bool = False  # if each row does not change exactly one, the whole write is a Conflict


class _Write(NamedTuple):
    key: str
    steps: Sequence[Step]
    done: "asyncio.Future[None]"


class _CommitFailed(Exception):
    pass


class Writer:
    def __init__(self, engine: Engine, metrics: Metrics) -> None:
        self._engine, self._metrics = engine, metrics
        self._waiting: SimpleQueue[_Write | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    async def write(self, key: str, steps: Sequence[Step]) -> None:
        """Returns once all steps are on disk. Their order must not matter: like statements are run together.

        Writes run in the order of their keys, so that two servers lock rows in the same order.
        """
        done = asyncio.get_running_loop().create_future()
        self._waiting.put(_Write(key, steps, done))
        await done

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join(timeout=0.5)

    def _run(self) -> None:
        while True:
            waiting = [self._waiting.get()]
            with suppress(Empty):
                while True:
                    waiting.append(self._waiting.get_nowait())
            if group := sorted(filter(None, waiting), key=lambda write: write.key):
                self._store(group)
            if None in waiting:
                return

    def _store(self, group: list[_Write]) -> None:
        failure: type[Exception] | None = None
        try:
            self._commit(group)
        except Exception as error:
            # A failed commit may have gone through all the same, so it is never tried again.
            if len(group) > 1 and not isinstance(error, _CommitFailed | OperationalError):
                for write in group:
                    self._store([write])
                return
            failure = Conflict if isinstance(error, Conflict | IntegrityError) else Unavailable
            if failure is Unavailable:
                log.error("A change could not be stored: %s", cause(error))
        with suppress(RuntimeError):  # the loop has closed
            group[0].done.get_loop().call_soon_threadsafe(_answer, group, failure)

    def _commit(self, group: list[_Write]) -> None:
        started = time.perf_counter()
        with self._engine.connect() as connection:
            _execute(connection, group)
            try:
                connection.commit()
            except Exception as error:
                connection.invalidate()  # which ends whatever is left of the transaction
                raise _CommitFailed(cause(error)) from None
        self._metrics.commit_seconds.observe(time.perf_counter() - started)


def _execute(connection: Connection, group: list[_Write]) -> None:
    merged: dict[tuple[Executable, bool], list[Row]] = {}
    for write in group:
        for statement, rows, guarded in write.steps:
            merged.setdefault((statement, guarded), []).extend(rows)
    for (statement, guarded), all_rows in sorted(merged.items(), key=lambda item: not item[0][1]):  # guards first
        result = connection.execute(statement, all_rows)
        if guarded and result.rowcount != len(all_rows):
            raise Conflict


def _answer(group: list[_Write], failure: type[Exception] | None) -> None:
    for write in group:
        if write.done.cancelled():
            continue
        if failure:
            write.done.set_exception(failure("The server couldn't store that. Try again in a moment."))
        else:
            write.done.set_result(None)
