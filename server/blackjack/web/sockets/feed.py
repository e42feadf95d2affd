"""A socket's feed: each change goes out as it is stored, and actions may come in."""

import asyncio
import logging
import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Protocol

from starlette.websockets import WebSocket, WebSocketDisconnect

from blackjack.live.room import Watchers
from blackjack.text.refusals import Refusal
from blackjack.web.http.bodies import encode
from blackjack.web.http.refusals import Error
from blackjack.web.room.at_room import At

# Heartbeats go early by up to this many seconds, so that the server wakes once for several, but not for hundreds.
BEAT_GRID = 1 / 32

_DELETED = (4404, "It was deleted.")
_ERASED = (4401, "This guest was erased.")
_SHUT_OUT = (4403, "It is no longer this guest's to see.")
_FAILED = (1011, "The server could not make the next update.")
_CLOSED = (OSError, RuntimeError, WebSocketDisconnect)  # what sending raises once a socket has closed

_Update = bytes | str | tuple[int, str]  # or the code and reason to close with

log = logging.getLogger("blackjack")


class Content(Protocol):
    """What one socket follows."""

    at: At[Any]
    quiet_seconds: float  # the longest silence, from the latest update on

    def watched(self) -> Sequence[Watchers]:
        """Whoever is in these sets is called after each change."""

    def update(self) -> bytes | str:
        """JSON."""

    async def hear(self, body: bytes) -> bool:
        """Acts on a message from the client. True asks for an update, although nothing has changed."""


class Feed:
    """An update is made only when the socket can take it, so a slow reader skips versions and holds up nobody."""

    _speaking: asyncio.Task[None]

    def __init__(self, socket: WebSocket, content: Content) -> None:
        self._socket = socket
        self._content = content
        self._room = content.at.room
        self._guest = content.at.visit.guest
        self._loop = asyncio.get_running_loop()
        self._next: asyncio.Future[_Update] = self._loop.create_future()
        self._behind = False
        self._caught_up: asyncio.Future[None] | None = None
        self._erased = False
        self._speak_by = self._timer_at = math.inf
        self._timer: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        visit = self._content.at.visit
        watched = self._content.watched()
        with visit.site.limits.socket(visit.address), suppress(*_CLOSED):
            await self._socket.accept()
            self._speaking = asyncio.create_task(self._speak())
            self._wake()
            for watchers in watched:
                watchers.add(self._wake)
            try:
                if not self._content.at.is_from_hidden_page:
                    await self._content.at.comes_into_view(self._content)
                with visit.lobby.guests.watching(visit.guest, self._end):
                    # In a task of its own, or each message would wake every middleware that this call lies in.
                    await asyncio.create_task(self._listen())
            finally:
                self._content.at.goes_out_of_view(self._content, is_cut_off=True)
                for watchers in watched:
                    watchers.discard(self._wake)
                self._speaking.cancel()
                if self._timer:
                    self._timer.cancel()

    async def _listen(self) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            body = message.get("bytes") or (message.get("text") or "").encode()
            try:
                if not self._erased and await self._content.hear(body):
                    self._wake()
            except Refusal as refusal:
                await self._refuse(refusal)

    async def _refuse(self, refusal: Refusal) -> None:
        if self._next.done():  # so that it does not overtake the update that explains it
            self._caught_up = self._loop.create_future()
            await asyncio.wait([self._caught_up, self._speaking], return_when=asyncio.FIRST_COMPLETED)
        await self._socket.send_text(encode(Error.of(refusal, self._content.at.visit.language)).decode())

    async def _speak(self) -> None:
        with suppress(*_CLOSED):
            while not isinstance(update := await self._next, tuple):
                kind = "bytes" if isinstance(update, bytes) else "text"
                await self._socket.send({"type": "websocket.send", kind: update})
                self._next = self._loop.create_future()
                if self._behind:
                    self._wake()
                elif self._caught_up:
                    self._caught_up.set_result(None)
                    self._caught_up = None
            await self._socket.close(*update)

    def _update(self) -> _Update:
        if self._erased or self._room.deleted:
            return _ERASED if self._erased else _DELETED
        if not self._room.shows_itself_to(self._guest):
            return _SHUT_OUT
        try:
            return self._content.update()
        except Exception:
            log.exception("An update could not be made. Its socket is closed, so that the page tries again.")
            return _FAILED

    def _wake(self) -> None:
        """All of a change's updates are made before any is written, which is cheaper than taking turns at both."""
        self._behind = self._next.done()
        if not self._behind:
            self._next.set_result(self._update())
            self._speak_by = self._loop.time() + self._content.quiet_seconds
            if self._speak_by < self._timer_at:  # one that is early is left alone, so that most moves set none
                self._set_timer()

    def _end(self) -> None:
        self._erased = True
        self._wake()

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer_at = self._speak_by // BEAT_GRID * BEAT_GRID
        self._timer = self._loop.call_at(self._timer_at, self._break_silence)

    def _break_silence(self) -> None:
        if self._speak_by - self._timer_at < BEAT_GRID:
            self._timer_at = math.inf
            self._wake()
        else:
            self._set_timer()
