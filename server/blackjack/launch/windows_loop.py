"""An event loop for Windows that keeps listening.

asyncio's own closes the listening socket for good when a client goes away while it is being accepted
(https://github.com/python/cpython/issues/93821). The selector loop is no way out: it holds only 512 sockets there.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

RETRY_SECONDS = 0.01  # so that a lasting failure does not spin
_CLIENT_WENT_AWAY = 64  # ERROR_NETNAME_DELETED

Accepted = tuple[socket.socket, Any]

if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Accepted]:
            return asyncio.ensure_future(_accept_next(super().accept, listener))

    def new_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_report)
        return loop


async def _accept_next(accept: Callable[[socket.socket], Awaitable[Accepted]], listener: socket.socket) -> Accepted:
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(RETRY_SECONDS)


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A task of asyncio's own awaits each accept too, and would log its failure with a traceback."""
    if getattr(context.get("exception"), "winerror", None) != _CLIENT_WENT_AWAY:
        loop.default_exception_handler(context)
