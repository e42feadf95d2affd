"""WebSockets: each change goes out as it is stored, and actions may come in.

They are served apart from FastAPI, whose layers would cost every message time and every open socket memory.
"""

import asyncio
import logging
import math
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol

from starlette.requests import HTTPConnection
from starlette.types import Message, Receive, Scope, Send

from blackjack.game.errors import Refusal
from blackjack.web.bodies import encode
from blackjack.web.refusals import Error, nothing_here
from blackjack.web.visit import Visit

Watchers = set[Callable[[], None]]

# An ASGI extension of this server's own. Its `send` takes a message and whether that is text, and says if it went.
SEND_AT_ONCE = "blackjack.send_at_once"

# Heartbeats go early by up to this many seconds, so that the server wakes once for several.
# At a quarter of a second, moves waited behind hundreds of them.
BEAT_GRID = 1 / 32

_DELETED = {"type": "websocket.close", "code": 4404, "reason": "It was deleted."}
_ERASED = {"type": "websocket.close", "code": 4401, "reason": "This guest was erased."}
_FAILED = {"type": "websocket.close", "code": 1011, "reason": "The server could not make the next update."}
_CLOSED = (OSError, RuntimeError)  # what uvicorn raises when a socket has closed meanwhile

log = logging.getLogger("blackjack")


class Content(Protocol):
    """What one socket follows."""

    visit: Visit
    speaks_text: bool
    quiet_seconds: float  # the longest silence, from the latest update on

    def watched(self) -> Sequence[Watchers]:
        """Whoever is in these sets is called after each change."""

    def update(self) -> bytes | None:
        """JSON, or None once what it follows has been deleted."""

    async def hear(self, body: bytes) -> bool:
        """Acts on a message from the client. True asks for an update, although nothing has changed."""


class SocketRoute(NamedTuple):
    path: str  # a pattern, whose one group is the code
    opened: Callable[[HTTPConnection, str], Awaitable[Content]]


async def serve(routes: Sequence[SocketRoute], scope: Scope, receive: Receive, send: Send) -> None:
    for route in routes:
        if found := re.fullmatch(route.path, scope["path"]):
            content = await route.opened(HTTPConnection(scope), found[1])
            return await _Feed(content, scope, receive, send).run()
    raise nothing_here()


def _message(data: bytes, is_text: bool) -> Message:
    return {"type": "websocket.send", "text": data.decode()} if is_text else {"type": "websocket.send", "bytes": data}


def _never_at_once(update: bytes, is_text: bool) -> bool:
    return False


class _Feed:
    """An update is made only when the socket can take it, so a slow reader skips versions and holds up nobody."""

    def __init__(self, content: Content, scope: Scope, receive: Receive, send: Send) -> None:
        self._content = content
        self._receive = receive
        self._send = send
        self._send_at_once = scope.get("extensions", {}).get(SEND_AT_ONCE, {}).get("send", _never_at_once)
        self._loop = asyncio.get_running_loop()
        self._sending: asyncio.Task[None] | None = None
        self._behind = False
        self._erased = False
        self._speak_by = -math.inf
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = math.inf

    async def run(self) -> None:
        visit = self._content.visit
        with visit.site.limits.socket(visit.address), suppress(OSError):
            await self._receive()
            await self._send({"type": "websocket.accept"})
            self._speak()
            watched = self._content.watched()
            for watchers in watched:
                watchers.add(self._speak)
            try:
                with visit.lobby.guests.watching(visit.guest, self._end):
                    while (message := await self._receive())["type"] == "websocket.receive":
                        await self._hear(message.get("bytes") or (message.get("text") or "").encode())
            finally:
                for watchers in watched:
                    watchers.discard(self._speak)
                for pending in (self._sending, self._timer):
                    if pending:
                        pending.cancel()

    async def _hear(self, body: bytes) -> None:
        try:
            if not self._erased and await self._content.hear(body):
                self._speak()
        except Refusal as refusal:
            error = encode(Error.of(refusal, self._content.visit.language))
            with suppress(*_CLOSED):
                await self._send(_message(error, is_text=True))

    def _end(self) -> None:
        self._erased = True
        self._speak()

    def _speak(self) -> None:
        self._behind = self._sending is not None
        if not self._behind and (unsent := self._update()):
            self._sending = asyncio.create_task(self._send_when_able(unsent))
        self._speak_by = (self._loop.time() + self._content.quiet_seconds) // BEAT_GRID * BEAT_GRID
        if self._speak_by < self._timer_at:
            self._set_timer()

    def _update(self) -> Message | None:
        """Gives what could not be sent at once."""
        if self._erased:
            return _ERASED
        try:
            update = self._content.update()
            if update is None:
                return _DELETED
            is_text = self._content.speaks_text
            return None if self._send_at_once(update, is_text) else _message(update, is_text)
        except Exception:  # this socket's alone: the caller has stored a change, and has others to tell
            log.exception("An update could not be made. Its socket is closed, so that the page tries again.")
            return _FAILED

    async def _send_when_able(self, message: Message) -> None:
        with suppress(*_CLOSED):
            await self._send(message)
            self._sending = None
            if self._behind:
                self._speak()

    def _set_timer(self) -> None:
        """An update leaves a timer that is early alone, which is cheaper than setting it at every move."""
        if self._timer:
            self._timer.cancel()
        self._timer_at = self._speak_by
        self._timer = self._loop.call_at(self._speak_by, self._break_silence)

    def _break_silence(self) -> None:
        self._timer = None
        self._timer_at = math.inf
        if self._speak_by - self._loop.time() < 0.01:
            self._speak()
        else:
            self._set_timer()
