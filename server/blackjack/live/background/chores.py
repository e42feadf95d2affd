"""Work that a server does beside requests."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from blackjack.store.db.errors import Conflict, log
from blackjack.text.refusals import Refusal

RETRY_SECONDS = 1

Chore = Callable[[], Awaitable[object]]


class Chores:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def repeat(self, chore: Chore, seconds: float) -> None:
        """No error ends it."""

        async def for_ever() -> None:
            while True:
                worked = await attempt(chore)
                await asyncio.sleep(seconds if worked else RETRY_SECONDS)

        self.spawn(for_ever())

    def retry_until_done(self, chore: Chore) -> None:
        """Tries until it has worked once."""

        async def until_done() -> None:
            while not await attempt(chore):  # noqa: ASYNC110 (nothing announces that the database is back)
                await asyncio.sleep(RETRY_SECONDS)

        self.spawn(until_done())

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()


async def attempt(chore: Chore, what: str = "A chore of the server") -> bool:
    try:
        await chore()
    except (Refusal, Conflict):  # the store has logged its trouble, or another server did the work
        return False
    except Exception:
        log.exception("%s failed, and is tried again.", what)
        return False
    return True
