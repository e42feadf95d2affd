"""Runs the coach in processes of its own, so that no sum holds up a table."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from blackjack.coach import chart
from blackjack.coach.chart import ChartRow
from blackjack.coach.judging import reasons, recap, scoring
from blackjack.coach.judging.mistakes import Stretch, Verdict
from blackjack.coach.judging.recap import Recap
from blackjack.coach.odds import odds
from blackjack.coach.odds.counts import VALUES, Shoe
from blackjack.coach.odds.odds import Values
from blackjack.coach.odds.terms import Terms
from blackjack.coach.shoe import verdicts
from blackjack.coach.shoe.unseen import Decision
from blackjack.coach.shoe.verdicts import CountVerdict
from blackjack.coach.worker import Call, Priority, Worker, asker
from blackjack.game.round.choice import Choice, MoveName
from blackjack.game.rules.rules import Rules

ANSWERS_KEPT = 4096
_SECONDS_PER_ROUND = 0.002  # added to a recap's deadline

_Answer = TypeVar("_Answer")


@dataclass
class _Shared:
    answer: asyncio.Future[Any]
    askers: int = 0


class Coach:
    def __init__(self) -> None:
        # Two workers, so that a bot or a hint never waits behind a whole chart or recap.
        self._quick = Worker()
        self._slow = Worker()
        self._answers: LRUCache[Call[Any], Any] = LRUCache(ANSWERS_KEPT)
        self._asked: dict[tuple[Call[Any], Priority, str], _Shared] = {}
        self._warming: dict[Terms, asyncio.Future[Any]] = {}

    async def values(
        self,
        rules: Rules,
        ranks: str,
        up: str,
        moves: tuple[MoveName, ...],
        shoe: Shoe | None = None,
        priority: Priority = Priority.PLAY,
    ) -> Values:
        return await self._remembered(self._quick, (odds.values, (Terms.of(rules, shoe), ranks, up, moves)), priority)

    async def verdict(
        self, rules: Rules, up: str, decision: Choice, shoe: Shoe | None = None, priority: Priority = Priority.PLAY
    ) -> Verdict:
        return await self._remembered(self._quick, (reasons.explained, (Terms.of(rules, shoe), up, decision)), priority)

    async def judge(self, rules: Rules, up: str, choices: Sequence[Choice]) -> list[Verdict]:
        return await self._quick.ask((reasons.all_explained, (Terms.of(rules), up, choices)))

    async def by_the_count(self, rules: Rules, decision: Decision) -> CountVerdict | None:
        """One decision at a time, so that a bot or a hint passes between two."""
        return await self._remembered(self._quick, (verdicts.verdict, (Terms.of(rules), decision)), Priority.ASKED)

    async def is_right_by_the_count(self, rules: Rules, decision: Decision) -> bool:
        """For a recap, on the worker that has just made it."""
        answer = await self._remembered(self._slow, (verdicts.verdict, (Terms.of(rules), decision)), Priority.ASKED)
        return answer is not None and answer.excuses

    async def overall_return(self, rules: Rules, shoe: Shoe | None = None) -> float:
        return await self.about(odds.overall_return, Terms.of(rules, shoe))

    async def chart(self, rules: Rules) -> list[ChartRow]:
        return await self.about(chart.chart, Terms.of(rules))

    async def recap_of(self, stretches: Sequence[Stretch], match_starts: Sequence[int] = ()) -> Recap:
        return await self.over_rounds(partial(recap.recap, match_starts=match_starts), stretches=stretches)

    async def score(self, rules: Rules, stretches: Sequence[Stretch]) -> scoring.Score:
        rounds = sum(len(stretch.results_json) for stretch in stretches)
        return await self._about_an_attempt((scoring.score, (stretches,)), rules, rounds)

    async def par(self, rules: Rules, secrets: Sequence[str]) -> int:
        return await self._about_an_attempt((scoring.par, (rules, secrets)), rules, len(secrets))

    async def about(
        self, job: Callable[[Terms], _Answer], terms: Terms, remember: bool = True, groundwork: Iterable[Call[Any]] = ()
    ) -> _Answer:
        """Runs a job that needs all the odds of these terms, and perhaps more `groundwork`."""
        call = (job, (terms,))
        answer = await self._remembered(self._slow, call, Priority.ASKED, chain(_groundwork(terms), groundwork))
        if not remember:
            self._answers.pop(call, None)
        return answer

    async def over_rounds(
        self, job: Callable[..., _Answer], *arguments: object, stretches: Sequence[Stretch]
    ) -> _Answer:
        """Runs a job that judges these rounds, which it gets as its last argument."""
        all_terms = dict.fromkeys(Terms.of(stretch.rules) for stretch in stretches)
        return await self._slow.ask(
            (job, (*arguments, stretches)),
            groundwork=[call for terms in all_terms for call in _groundwork(terms)],
            more_seconds=_SECONDS_PER_ROUND * sum(len(stretch.results_json) for stretch in stretches),
        )

    async def briefly(self, job: Callable[..., _Answer], *arguments: object) -> _Answer:
        """Runs a job that takes no longer than one hand's values do."""
        return await self._quick.ask((job, arguments))

    def warm(self, rules: Rules) -> None:
        """Has the odds of these rules ready for a recap. It is cheap enough to call as each round ends."""
        terms = Terms.of(rules)
        self._slow.used_at = time.monotonic()
        if terms not in self._warming and not self._slow.has_done(_groundwork(terms)[-1]):
            answer = self._slow.ask((odds.overall_return, (terms,)), Priority.AHEAD, _groundwork(terms))
            self._warming[terms] = answer
            answer.add_done_callback(lambda _: _unheeded(self._warming.pop(terms)))

    def warm_for_counting(self, rules: Rules) -> None:
        """Has both workers ready to mark a round. It is cheap enough to call at each move."""
        self.warm(rules)
        self._quick.used_at = time.monotonic()
        if not (self._quick.is_alive or self._quick.waiting):
            answer = self._quick.ask((odds.values, (Terms.of(rules), "T6", "T", ("stand",))), Priority.AHEAD)
            answer.add_done_callback(_unheeded)

    def health(self) -> Counter[str]:
        return self._quick.health() + self._slow.health()

    def close(self) -> None:
        self._quick.stop()
        self._slow.stop()

    def _about_an_attempt(self, call: Call[_Answer], rules: Rules, rounds: int) -> asyncio.Future[_Answer]:
        """It waits only for the house's odds. Most of the groundwork is for splits, of which an attempt has few."""
        houses = [(odds.values, (Terms.of(rules), "T6", up, ("stand",))) for up in VALUES]
        return self._slow.ask(call, groundwork=houses, more_seconds=_SECONDS_PER_ROUND * rounds)

    async def _remembered(
        self, worker: Worker, call: Call[_Answer], priority: Priority, groundwork: Iterable[Call[Any]] = ()
    ) -> _Answer:
        """Those who ask the same from one address share one job, which is dropped when the last of them goes."""
        if call in self._answers:
            return cast(_Answer, self._answers[call])
        key = (call, priority, asker.get())  # or one would wait at the back of another's queue
        shared = self._asked.get(key)
        if shared is None or shared.answer.done():
            shared = self._asked[key] = _Shared(worker.ask(call, priority, groundwork))
        shared.askers += 1
        try:
            answer: _Answer = await asyncio.shield(shared.answer)
            self._answers[call] = answer
        finally:
            shared.askers -= 1
            if not shared.askers:
                shared.answer.cancel()
                if self._asked.get(key) is shared:
                    del self._asked[key]
        return answer


def _unheeded(answer: asyncio.Future[Any]) -> None:
    if not answer.cancelled():
        answer.exception()  # nobody waits for it, and a failed worker is in the log already


@lru_cache(maxsize=1024)
def _groundwork(terms: Terms) -> tuple[Call[Any], ...]:
    return tuple((odds.return_against, (terms, up)) for up in VALUES)
