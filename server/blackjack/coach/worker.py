"""A process that does one job at a time. It starts when it is needed, and ends when long idle or with the server.

It is a plain child on two pipes, since a `ProcessPoolExecutor` cannot be stopped in mid-job and leaks on `kill -9`.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from blackjack.game.errors import Unavailable

IDLE_SECONDS = 600

_Answer = TypeVar("_Answer")
_Job = tuple[Callable[..., Any], tuple[object, ...]]


class Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._turn = asyncio.Lock()
        self._idle_timer: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[..., _Answer], *arguments: object) -> _Answer:
        async with self._turn:
            if self._idle_timer:
                self._idle_timer.cancel()
            try:
                answer: _Answer | Exception = await asyncio.to_thread(_ask, self._running(), (job, arguments))
            except (OSError, EOFError, pickle.UnpicklingError):
                self.stop()
                raise Unavailable("The coach stopped before it had an answer. Ask again.") from None
            except asyncio.CancelledError:
                self.stop()  # or the next job would get this one's answer
                raise
            self._idle_timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.stop)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            with suppress(OSError), self._process:  # which closes its pipes and waits for it
                self._process = None

    def _running(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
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


def _ask(process: subprocess.Popen[bytes], job: _Job) -> Any:
    assert process.stdin
    assert process.stdout
    process.stdin.write(pickle.dumps(job))
    process.stdin.flush()
    return pickle.load(process.stdout)


def work() -> None:
    """The child's side. It goes on reading during a job, so that it notices at once when the server has gone."""
    if hasattr(os, "nice"):
        os.nice(10)
    jobs: SimpleQueue[_Job] = SimpleQueue()
    threading.Thread(target=_answer, args=(jobs,), daemon=True).start()
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    os._exit(0)


def _answer(jobs: SimpleQueue[_Job]) -> None:
    while True:
        job, arguments = jobs.get()
        try:
            answer = pickle.dumps(job(*arguments))
        except Exception as error:
            answer = pickle.dumps(error)
        with suppress(OSError):  # the server has gone
            sys.stdout.buffer.write(answer)
            sys.stdout.buffer.flush()
