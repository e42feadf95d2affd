"""Runs the coach in processes of its own, so that no sum holds up a table."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from cachetools import LRUCache

from blackjack.coach import odds, recap
from blackjack.coach.odds import ChartRow, Terms, Values
from blackjack.coach.worker import Worker
from blackjack.game.choice import Choice, MoveName
from blackjack.game.errors import Unavailable
from blackjack.game.rules import Rules

ANSWERS_KEPT = 4096

_Answer = TypeVar("_Answer")


class Coach:
    def __init__(self) -> None:
        # Two workers, so that a bot or a hint never waits behind a whole chart or recap.
        self._quick, self._slow = Worker(), Worker()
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
        for answer in self._answers.values():
            answer.cancel()
        self._quick.stop()
        self._slow.stop()

    async def _remembered(self, worker: Worker, job: Callable[..., _Answer], *arguments: Hashable) -> _Answer:
        key = (job, arguments)
        if key not in self._answers:
            self._answers[key] = asyncio.ensure_future(worker.run(job, *arguments))
        try:
            answer: _Answer = await asyncio.shield(self._answers[key])
        except Unavailable:
            self._answers.pop(key, None)
            raise
        return answer
