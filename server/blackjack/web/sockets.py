"""WebSockets: each change goes out as it is stored, and actions may come in.

They are served apart from FastAPI, whose layers would cost every message time and every open socket memory.
"""

import asyncio
import math
import re
from contextlib import suppress

from starlette.requests import HTTPConnection
from starlette.types import Message, Receive, Scope, Send

from blackjack.game.actions import Action
from blackjack.game.errors import Refusal
from blackjack.web.board import Board, Parts
from blackjack.web.bodies import action_from, encode, read_form, read_json
from blackjack.web.refusals import Error, nothing_here
from blackjack.web.site import AtTable, browser_at_table, program_at_table

_GOODBYE = {"type": "websocket.close", "code": 4404, "reason": "The table was deleted."}
_CLOSED = (OSError, RuntimeError)  # what uvicorn raises when a socket has closed meanwhile


async def serve(scope: Scope, receive: Receive, send: Send) -> None:
    connection = HTTPConnection(scope)
    content: _Stream | _LiveBoard
    if found := re.fullmatch("/api/v1/tables/([^/]+)/stream", scope["path"]):
        content = _Stream(await program_at_table(connection, found[1]))
    elif found := re.fullmatch("/t/([^/]+)/live", scope["path"]):
        at = await browser_at_table(connection, found[1])
        content = _LiveBoard(at, await at.visit.own_name(), tv="tv" in connection.query_params)
    else:
        raise nothing_here()
    await _Feed(content, receive, send).run()


class _Stream:
    quiet_seconds = 15

    def __init__(self, at: AtTable) -> None:
        self.at = at

    def update(self) -> Message:
        return _text(self.at.view)

    def action(self, body: bytes) -> Action:
        return read_json(body, Action)


class _LiveBoard:
    """The first message has every part of the board, and each later one the parts that have changed."""

    quiet_seconds = 2  # a page takes a longer silence for a dead socket

    def __init__(self, at: AtTable, name: str, tv: bool) -> None:
        self.at, self._name, self._tv = at, name, tv
        self._sent: Parts = {}
        self._sent_of: object = None

    def update(self) -> Message:
        visit, room, _ = self.at
        view, changed = room.view(None if self._tv else visit.guest), {}
        if (news := (view.version, view.you)) != self._sent_of:  # otherwise this is a heartbeat
            boards, sent = visit.site.boards, self._sent
            if member := room.table.absent.get(visit.guest or ""):
                self._name = member.name
            parts = boards.for_tv(room, view) if self._tv else boards.for_table(room, view, self._name)
            changed = {part: html for part, html in parts.items() if part not in sent or sent[part] != html}
            self._sent, self._sent_of = parts, news
        # As bytes, since uvicorn takes text only as a string, which it would encode again.
        return {"type": "websocket.send", "bytes": encode(Board.of(view, changed))}

    def action(self, body: bytes) -> Action:
        return action_from(read_form(body))


class _Feed:
    """An update is made only when the socket can take it, so a slow reader skips versions and holds up nobody."""

    def __init__(self, content: _Stream | _LiveBoard, receive: Receive, send: Send) -> None:
        self._content, self._receive, self._send = content, receive, send
        self._loop = asyncio.get_running_loop()
        self._next: asyncio.Future[Message] = self._loop.create_future()
        self._behind = False
        self._spoke_at = -math.inf

    async def run(self) -> None:
        visit, room, _ = self._content.at
        with visit.site.limits.socket(visit.address), suppress(OSError):
            await self._receive()
            await self._send({"type": "websocket.accept"})
            self._break_silence()
            room.watchers.add(self._speak)
            pushing = asyncio.create_task(self._push())
            try:
                while (message := await self._receive())["type"] == "websocket.receive":
                    await self._act(message.get("bytes") or (message.get("text") or "").encode())
            finally:
                room.watchers.discard(self._speak)
                pushing.cancel()
                self._timer.cancel()

    async def _act(self, body: bytes) -> None:
        try:
            await self._content.at.act(self._content.action(body))
        except Refusal as refusal:
            with suppress(*_CLOSED):
                await self._send(_text(Error.of(refusal)))

    def _speak(self) -> None:
        self._behind, self._spoke_at = self._next.done(), self._loop.time()
        if not self._behind:
            try:
                self._next.set_result(_GOODBYE if self._content.at.room.deleted else self._content.update())
            except Exception as error:  # this socket's alone: the caller has stored a change, and has others to tell
                self._next.set_exception(error)

    async def _push(self) -> None:
        with suppress(*_CLOSED):
            while True:
                await self._send(await self._next)
                self._next = self._loop.create_future()
                if self._behind:
                    self._speak()

    def _break_silence(self) -> None:
        quiet_seconds = self._content.quiet_seconds
        wait = self._spoke_at + quiet_seconds - self._loop.time()
        if wait < 0.01:
            self._speak()
            wait = quiet_seconds
        self._timer = self._loop.call_later(wait, self._break_silence)


def _text(value: object) -> Message:
    return {"type": "websocket.send", "text": encode(value).decode()}
