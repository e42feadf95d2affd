"""WebSockets: each change goes out as it is stored, and actions may come in."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from starlette.routing import WebSocketRoute
from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect

from blackjack.game.actions import Action
from blackjack.game.errors import Refusal
from blackjack.web.board import Board, Parts
from blackjack.web.bodies import action_from, encode, read_form, read_json
from blackjack.web.refusals import Error
from blackjack.web.site import AtTable, browser_at_table, program_at_table

STREAM_QUIET_SECONDS = 15
PAGE_QUIET_SECONDS = 2  # a page takes a longer silence for a dead socket
TABLE_DELETED = 4404


async def stream(socket: WebSocket) -> None:
    at = await program_at_table(socket, socket.path_params["code"])

    def update() -> Message:
        return {"type": "websocket.send", "text": encode(at.room.view(at.visit.guest)).decode()}

    await _Feed(socket, at, update, STREAM_QUIET_SECONDS).run(lambda body: read_json(body, Action))


async def live_board(socket: WebSocket) -> None:
    """The first message has every part of the board, and each later one the parts that have changed."""
    at, tv = await browser_at_table(socket, socket.path_params["code"]), "tv" in socket.query_params
    boards, name = at.visit.site.boards, await at.visit.own_name()
    sent: Parts = {}
    sent_of: object = None

    def update() -> Message:
        nonlocal sent, sent_of
        view, changed = at.room.view(None if tv else at.visit.guest), {}
        if (news := (view.version, view.you)) != sent_of:  # otherwise this is a heartbeat
            parts = boards.for_tv(at.room, view) if tv else boards.for_table(at.room, view, name)
            changed = {part: html for part, html in parts.items() if part not in sent or sent[part] != html}
            sent, sent_of = parts, news
        # As bytes, since uvicorn takes text only as a string, which it would encode again.
        return {"type": "websocket.send", "bytes": encode(Board.of(view, changed))}

    await _Feed(socket, at, update, PAGE_QUIET_SECONDS).run(lambda body: action_from(read_form(body)))


# Starlette's own routes, since FastAPI's would keep 5 kB of dependency machinery for each open socket.
routes = [WebSocketRoute("/api/v1/tables/{code}/stream", stream), WebSocketRoute("/t/{code}/live", live_board)]


class _Feed:
    """Each update is made when the socket can take it, so a slow reader skips versions and holds up nobody."""

    def __init__(self, socket: WebSocket, at: AtTable, update: Callable[[], Message], quiet_seconds: float) -> None:
        self._socket, self._at, self._update, self._quiet_seconds = socket, at, update, quiet_seconds
        self._loop = asyncio.get_running_loop()
        self._news = asyncio.Event()
        self._sent_at = 0.0

    async def run(self, read_action: Callable[[bytes], Action]) -> None:
        visit, watchers = self._at.visit, self._at.room.watchers
        with visit.site.limits.socket(visit.address), suppress(WebSocketDisconnect):
            await self._socket.accept()
            watchers.add(self._news.set)
            pushing = asyncio.create_task(self._push())
            self._timer = self._loop.call_later(self._quiet_seconds, self._break_silence)
            try:
                await self._take_actions(read_action)
            finally:
                watchers.discard(self._news.set)
                pushing.cancel()
                self._timer.cancel()

    async def _take_actions(self, read_action: Callable[[bytes], Action]) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            try:
                await self._at.act(read_action(message.get("bytes") or (message.get("text") or "").encode()))
            except Refusal as refusal:
                with suppress(RuntimeError):  # the socket has closed meanwhile
                    await self._socket.send_text(encode(Error.of(refusal)).decode())

    async def _push(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while not self._at.room.deleted:
                self._news.clear()
                self._sent_at = self._loop.time()
                update = self._update()
                await asyncio.sleep(0)  # so that one commit's updates are all made, and then all sent
                await self._socket.send(update)
                del update  # or every idle socket would hold its last message
                await self._news.wait()
            await self._socket.close(TABLE_DELETED, "The table was deleted.")

    def _break_silence(self) -> None:
        wait = self._sent_at + self._quiet_seconds - self._loop.time()
        if wait < 0.01:
            self._news.set()
            wait = self._quiet_seconds
        self._timer = self._loop.call_later(wait, self._break_silence)
