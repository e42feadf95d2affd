"""Work for the coach, which is only worth doing while whoever asked for it still listens."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from starlette.requests import HTTPConnection, Request

from blackjack.coach.worker import asking_for
from blackjack.text.refusals import Unavailable
from blackjack.text.sentences import sentence
from blackjack.web.http.visit import Visit

_Answer = TypeVar("_Answer")


async def while_connected(connection: HTTPConnection, work: Awaitable[_Answer]) -> _Answer:
    """Has `work` wait for its address's turn, and cancels it when the client hangs up."""
    with asking_for(Visit(connection).address):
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
