"""Work that is only worth doing while whoever asked for it still listens."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from starlette.requests import HTTPConnection, Request

from blackjack.game.errors import Unavailable
from blackjack.game.sentences import sentence

_Answer = TypeVar("_Answer")


async def while_connected(connection: HTTPConnection, work: Awaitable[_Answer]) -> _Answer:
    """Cancels `work` when the client hangs up, which the server does not do by itself."""
    if not isinstance(connection, Request):
        return await work
    working = asyncio.ensure_future(work)
    listening = asyncio.create_task(_hang_up(connection))
    try:
        await asyncio.wait((working, listening), return_when=asyncio.FIRST_COMPLETED)
        if working.done():
            return working.result()
        raise Unavailable(sentence("The coach stopped before it had an answer. Ask again."))
    finally:
        working.cancel()
        listening.cancel()


async def _hang_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
