"""A table's view over a WebSocket, which also takes actions."""

from collections.abc import Sequence

from starlette.requests import HTTPConnection
from starlette.types import Message

from blackjack.game.actions import Action
from blackjack.web.api.view_json import view_json
from blackjack.web.at_table import AtTable, program_at_table
from blackjack.web.bodies import read_json
from blackjack.web.sockets import DELETED, SocketRoute, Watchers


class Stream:
    quiet_seconds: float = 15

    def __init__(self, at: AtTable) -> None:
        self.visit = at.visit
        self._at = at

    @classmethod
    async def opened(cls, connection: HTTPConnection, code: str) -> "Stream":
        return cls(await program_at_table(connection, code))

    def watched(self) -> Sequence[Watchers]:
        return [self._at.room.watchers]

    def update(self) -> Message:
        if self._at.room.deleted:
            return DELETED
        return {"type": "websocket.send", "text": view_json(self._at.view).decode()}

    async def hear(self, body: bytes) -> bool:
        await self._at.act(read_json(body, Action))
        return False


sockets = [SocketRoute("/api/v1/tables/([^/]+)/stream", Stream.opened)]
