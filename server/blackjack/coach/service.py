"""Runs the coach in processes of its own, so that no sum holds up a table."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from cachetools import LRUCache

from blackjack.coach import odds, recap
from blackjack.coach.odds import ChartRow, Terms, Values
from blackjack.game.choice import Choice, MoveName
from blackjack.game.errors import Unavailable
from blackjack.game.rules import Rules

ANSWERS_KEPT = 4096
IDLE_SECONDS = 600

_Answer = TypeVar("_Answer")


class Coach:
    def __init__(self) -> None:
        # Two workers, so that a bot or a hint never waits behind a whole chart or recap.
        self._quick, self._slow = _Worker(), _Worker()
        self._answers: LRUCache[Hashable, asyncio.Future[Any]] = LRUCache(ANSWERS_KEPT)

    async def values(self, rules: Rules, ranks: str, up: str, moves: tuple[MoveName, ...]) -> Values:
        return await self._remembered(self._quick, odds.values, Terms.of(rules), ranks, up, moves)

    async def judge(self, rules: Rules, up: str, choices: Sequence[Choice]) -> list[Values]:
        return await self._quick.run(odds.judge, Terms.of(rules), up, choices)

    async def overall_return(self, rules: Rules) -> float:
        return await self._remembered(self._slow, odds.overall_return, Terms.of(rules))

    async def chart(self, rules: Rules) -> list[ChartRow]:
        return await self._remembered(self._slow, odds.chart, Terms.of(rules))

    async def recap(self, rules: Rules, results_json: list[str]) -> recap.Recap:
        return await self._slow.run(recap.recap, Terms.of(rules), rules.betting, results_json)

    def close(self) -> None:
        self._quick.stop()
        self._slow.stop()

    async def _remembered(self, worker: "_Worker", job: Callable[..., _Answer], *arguments: Hashable) -> _Answer:
        key = (job, arguments)
        if key not in self._answers:
            self._answers[key] = asyncio.ensure_future(worker.run(job, *arguments))
        try:
            answer: _Answer = await asyncio.shield(self._answers[key])
        except Unavailable:
            self._answers.pop(key, None)
            raise
        return answer


class _Worker:
    """A process that starts when it is needed, and ends when it has long been idle."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._idle_timer: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[..., _Answer], *arguments: object) -> _Answer:
        loop = asyncio.get_running_loop()
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_worker)
        if self._idle_timer:
            self._idle_timer.cancel()
        self._idle_timer = loop.call_later(IDLE_SECONDS, self.stop)
        try:
            return await loop.run_in_executor(self._pool, job, *arguments)
        except BrokenExecutor:
            self.stop()
            raise Unavailable("The coach stopped before it had an answer. Ask again.") from None

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None


def _start_worker() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server to handle
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_server, daemon=True).start()


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
