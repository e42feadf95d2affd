"""A process that does one job at a time. It starts when it is needed, and ends when long idle or with the server.

It is a plain child on two pipes, since a `ProcessPoolExecutor` cannot be stopped in mid-job and leaks on `kill -9`.
"""

import asyncio
import importlib
import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from enum import IntEnum
from itertools import chain
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from blackjack.text.refusals import Unavailable
from blackjack.text.sentences import sentence

IDLE_SECONDS = 600
DEADLINE_SECONDS = 15  # for one call, of which the longest takes about a third of a second
_GROUNDWORK_KEPT = 5000

log = logging.getLogger("blackjack")

asker = ContextVar("asker", default="")  # empty for the server itself

_Answer = TypeVar("_Answer")
Call = tuple[Callable[..., _Answer], tuple[object, ...]]


class Priority(IntEnum):
    PLAY = 0  # a table waits for it
    ASKED = 1
    AHEAD = 2  # nobody waits for it yet


class _Job(NamedTuple):
    call: Call[Any]
    groundwork: deque[Call[Any]]
    more_seconds: float
    answer: asyncio.Future[Any]


@contextmanager
def asking_for(address: str) -> Iterator[None]:
    """Jobs that are asked for in here, and in tasks made here, wait in that address's queue."""
    before = asker.set(address)
    try:
        yield
    finally:
        asker.reset(before)


class Worker:
    def __init__(self) -> None:
        self.tally = Counter[str]()  # of jobs answered, dropped and failed, and of processes replaced
        self.used_at = time.monotonic()
        self._process: subprocess.Popen[bytes] | None = None
        self._laid: LRUCache[Call[Any], bool] = LRUCache(_GROUNDWORK_KEPT)  # by the present process
        # In the order of their turns. A job stays in its queue while it runs.
        self._queues: dict[tuple[Priority, str], deque[_Job]] = {}
        self._running: _Job | None = None
        self._arrived = asyncio.Event()
        self._serving: asyncio.Task[None] | None = None

    @property
    def is_alive(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    @property
    def waiting(self) -> int:
        return sum(job is not self._running and not job.answer.done() for job in chain(*self._queues.values()))

    def health(self) -> Counter[str]:
        return self.tally + Counter(workers=self.is_alive, busy=self.is_busy, waiting=self.waiting)

    def has_done(self, groundwork: Call[Any]) -> bool:
        return groundwork in self._laid

    def ask(
        self,
        call: Call[_Answer],
        priority: Priority = Priority.ASKED,
        groundwork: Iterable[Call[Any]] = (),
        more_seconds: float = 0,
    ) -> asyncio.Future[_Answer]:
        """Cancelling the answer drops the job.

        `groundwork` fills the process's caches first, a call at a time, so that others can pass between them.
        """
        answer = asyncio.get_running_loop().create_future()
        job = _Job(call, deque(groundwork), more_seconds, answer)
        self._queues.setdefault((priority, asker.get()), deque()).append(job)
        self._arrived.set()
        if self._serving is None or self._serving.done():
            self._arrived = asyncio.Event()
            self._serving = asyncio.create_task(self._serve())
        return answer

    def stop(self) -> None:
        if self._serving:
            self._serving.cancel()
            self._serving = None
        for job in chain(*self._queues.values()):
            job.answer.cancel()
        self._queues.clear()
        self._end_process()

    async def _serve(self) -> None:
        try:
            while self._queues or await self._job_comes():
                await self._take_turn()
        finally:
            if self._serving is asyncio.current_task():
                self._end_process()

    async def _take_turn(self) -> None:
        """Among the most urgent, each asker gets one call and goes to the back."""
        turn = min(self._queues, key=lambda turn: turn[0])
        queue = self._queues[turn]
        if not queue[0].answer.done():
            await self._advance(queue[0])
        while queue and queue[0].answer.done():
            self.tally["dropped"] += queue.popleft().answer.cancelled()
        self._queues.pop(turn, None)
        if queue:
            self._queues[turn] = queue

    async def _job_comes(self) -> bool:
        while not self._queues and (patience := self.used_at + IDLE_SECONDS - time.monotonic()) > 0:
            self._arrived.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    await self._arrived.wait()
        return bool(self._queues)

    async def _advance(self, job: _Job) -> None:
        """By one call. That is finished even if its asker goes, since ending the process would lose its caches."""
        while job.groundwork and self.has_done(job.groundwork[0]):
            job.groundwork.popleft()
        call = job.groundwork[0] if job.groundwork else job.call
        self._running = job
        answer = await self._exchange(call, DEADLINE_SECONDS + job.more_seconds)
        self._running = None
        self.used_at = time.monotonic()
        if isinstance(answer, Exception):
            self.tally["failed"] += 1
            if not job.answer.done():
                job.answer.set_exception(answer)
        elif job.groundwork:
            self._laid[call] = True
        elif not job.answer.done():
            self.tally["answered"] += 1
            job.answer.set_result(answer)

    async def _exchange(self, call: Call[Any], seconds: float) -> Any:
        try:
            async with asyncio.timeout(seconds):
                return await asyncio.to_thread(_ask, self._started(), call)
        except TimeoutError:
            log.error("A worker of the coach gave no answer within %.0f seconds, and is replaced.", seconds)
        except Exception as error:
            log.error("A worker of the coach failed (%r), and is replaced.", error)
        self.tally["replaced"] += 1
        self._end_process()
        return Unavailable(sentence("The coach stopped before it had an answer. Ask again."))

    def _started(self) -> subprocess.Popen[bytes]:
        if self._process and not self.is_alive:
            log.error("A worker of the coach ended with status %s, and is replaced.", self._process.returncode)
            self.tally["replaced"] += 1
            self._end_process()
        if self._process is None:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import work; work()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
                # A group of its own, because Ctrl+C is for the server to handle.
                process_group=0,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        return self._process

    def _end_process(self) -> None:
        self._laid.clear()
        self._running = None
        if self._process:
            self._process.kill()
            with suppress(OSError), self._process:  # which closes its pipes and waits for it
                self._process = None


def _ask(process: subprocess.Popen[bytes], call: Call[Any]) -> Any:
    assert process.stdin
    assert process.stdout
    process.stdin.write(pickle.dumps(call))
    process.stdin.flush()
    return pickle.load(process.stdout)


def work() -> None:
    """The child's side. It goes on reading during a job, so that it notices at once when the server has gone."""
    # On Windows, loading NumPy while another thread reads standard input never ends (numpy#24290).
    importlib.import_module("blackjack.coach.odds.hands")
    if hasattr(os, "nice"):
        os.nice(5)  # behind the tables, but not so far that a busy computer starves it past its deadline
    calls: SimpleQueue[Call[Any]] = SimpleQueue()
    threading.Thread(target=_answer, args=(calls,), daemon=True).start()
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    os._exit(0)


def _answer(calls: SimpleQueue[Call[Any]]) -> None:
    while True:
        job, arguments = calls.get()
        try:
            answer = pickle.dumps(job(*arguments))
        except Exception as error:
            answer = pickle.dumps(error)
        with suppress(OSError):  # the server has gone
            sys.stdout.buffer.write(answer)
            sys.stdout.buffer.flush()
