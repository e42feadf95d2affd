"""Erasing, pruning, and working off the stored jobs, in batches that other tables' changes can pass."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol, assert_never

from msgspec.structs import replace

from blackjack.game import moderation, self_running
from blackjack.live.chores import attempt
from blackjack.live.rooms import Rooms
from blackjack.store.database import Database
from blackjack.store.erasures import Erasures
from blackjack.store.errors import Conflict, log
from blackjack.store.guests import Guests
from blackjack.store.jobs import Drop, Erase, Job, Reassign, Scrub, first_jobs
from blackjack.store.tables import Tables

_JOBS_AT_ONCE = 100
_GUESTS_AT_ONCE = 50
_REST_SECONDS = 0.002
_NOTICE_SECONDS = 0.1  # for the other servers to hear of an erasure before its answer is out


class Pruned(NamedTuple):
    tables: int
    tournaments: int
    guests: int


class Tournaments(Protocol):
    async def erase(self, guest: str, name: str) -> None: ...
    async def earlier_phones(self, guest: str) -> dict[str, set[str]]: ...
    async def prune(self, before: float) -> int: ...


class Upkeep:
    def __init__(
        self, database: Database, tables: Tables, guests: Guests, rooms: Rooms, tournaments: Tournaments
    ) -> None:
        self._database = database
        self._tables = tables
        self._guests = guests
        self._rooms = rooms
        self._tournaments = tournaments
        self._erasures = Erasures(database)

    async def erase(self, guest: str) -> None:
        """Once its first commit is made it cannot fail: whatever is not done here, the job does."""
        work = await self._erasures.begin(guest)
        self._guests.forget([guest])
        await attempt(partial(self._erase_from_play, guest, work.name))
        if self._database.shared:
            await asyncio.sleep(_NOTICE_SECONDS)

    async def prune(self, before: float) -> Pruned:
        tournaments = await self._tournaments.prune(before)
        tables = 0
        for code in await self._tables.idle_since(before):
            with suppress(Conflict):
                await self._tables.delete_if_idle(code, before)
                tables += 1
            await self._rooms.refresh(code)
            await asyncio.sleep(_REST_SECONDS)
        pruned = Pruned(tables, tournaments, await self._prune_guests(before))
        if any(pruned):
            log.info("Deleted as no longer used: %s tables, %s tournaments and %s guests.", *pruned)
        return pruned

    async def work_off(self) -> None:
        """Returns when no job is left that can go on now."""
        stuck: set[tuple[type, str]] = set()
        while job := await self._next_job(stuck):
            if not await attempt(partial(self._advance, job)):
                stuck.add((type(job.work), job.subject))
            await asyncio.sleep(_REST_SECONDS)

    async def _next_job(self, stuck: set[tuple[type, str]]) -> Job | None:
        """A job that is stuck holds up none but those of its kind and subject."""
        for job in await self._database.read(partial(first_jobs, limit=_JOBS_AT_ONCE)):
            is_early = isinstance(job.work, Erase) and job.work.not_before > time.time()
            if not is_early and (type(job.work), job.subject) not in stuck:
                return job
        return None

    async def _advance(self, job: Job) -> None:
        match job.work:
            case Reassign():
                await self._tables.rewrites.reassign_some(job, job.work)
            case Erase():
                await self._erase_some(job, job.work)
            case Drop():
                await self._tables.rewrites.drop_some(job)
            case Scrub():
                await self._database.scrub()
                await self._database.write("", [job.finishing()])
            case _:
                assert_never(job.work)

    async def _erase_some(self, job: Job, work: Erase) -> None:
        if not work.code:
            await self._erase_from_play(job.subject, work.name)
        elif await self._erase_from_some_rounds(job, work):
            return
        if later := [code for code in await self._erasures.tables_naming(job.subject) if code > work.code]:
            await self._database.write(job.subject, [job.advancing(replace(work, name="", code=later[0], done=0))])
        else:
            await self._erasures.finish(job)

    async def _erase_from_some_rounds(self, job: Job, work: Erase) -> bool:
        """Gives False when that table has no more of them."""
        rewrites = self._tables.rewrites
        moves = await rewrites.reassigning_at(work.code)
        if any(move.new == job.subject for _, move in moves):  # rounds of theirs are still under another id
            await rewrites.reassign_some(*moves[0])
            return True
        done, rewriting = await rewrites.unnaming(work.code, job.subject, work.done)
        if done is not None:
            await self._database.write(job.subject, [job.advancing(replace(work, done=done)), rewriting])
        return done is not None

    async def _erase_from_play(self, guest: str, name: str) -> None:
        await self._tournaments.erase(guest, name)
        phones = await self._tournaments.earlier_phones(guest)
        await self._rooms.change_all(
            list(phones), lambda table, _: self_running.gather(table, phones[table.code], guest)
        )
        codes = await self._erasures.tables_naming(guest)
        await self._rooms.change_all(codes, lambda table, moment: moderation.erase(table, guest, moment, name))

    async def _prune_guests(self, before: float) -> int:
        self._guests.see_those_connected()
        await self._guests.store_seen()
        idle = await self._erasures.idle_since(before)
        dropped = 0
        for start in range(0, len(idle), _GUESTS_AT_ONCE):
            some = idle[start : start + _GUESTS_AT_ONCE]
            with suppress(Conflict):  # the others go tomorrow
                await self._erasures.drop_if_idle(some, before)
                self._guests.forget(some)
                dropped += len(some)
            await asyncio.sleep(_REST_SECONDS)
        return dropped
