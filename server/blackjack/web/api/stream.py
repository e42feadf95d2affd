"""A table's view over a WebSocket, which also takes actions."""

from collections.abc import Sequence

from starlette.requests import HTTPConnection

from blackjack.game.actions import Action
from blackjack.web.api.view_json import view_json
from blackjack.web.at_table import AtTable, program_at_table
from blackjack.web.bodies import read_json
from blackjack.web.sockets import SocketRoute, Watchers


class Stream:
    speaks_text = True
    quiet_seconds: float = 15

    def __init__(self, at: AtTable) -> None:
        self.visit = at.visit
        self._at = at

    @classmethod
    async def opened(cls, connection: HTTPConnection, code: str) -> "Stream":
        return cls(await program_at_table(connection, code))

    def watched(self) -> Sequence[Watchers]:
        return [self._at.room.watchers]

    def update(self) -> bytes | None:
        return None if self._at.room.deleted else view_json(self._at.view)

    async def hear(self, body: bytes) -> bool:
        await self._at.act(read_json(body, Action))
        return False


sockets = [SocketRoute("/api/v1/tables/([^/]+)/stream", Stream.opened)]
