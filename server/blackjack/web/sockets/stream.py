"""A room's view over the API's WebSocket, which also takes actions."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from blackjack.live.room import Watchers
from blackjack.web.room.at_room import At
from blackjack.web.sockets.view_json import ViewEncoder

CarryOut = Callable[[At[Any], bytes], Awaitable[None]]  # reads an action's body, and acts on it


class Stream:
    quiet_seconds: float = 15

    def __init__(self, at: At[Any], carry_out: CarryOut) -> None:
        self.at = at
        self._carry_out = carry_out
        self._encoder: ViewEncoder = at.room.kept(ViewEncoder)

    def watched(self) -> Sequence[Watchers]:
        return [self.at.room.watchers]

    def update(self) -> str:
        return self._encoder.json(self.at.room.view(self.at.visit.guest)).decode()

    async def hear(self, body: bytes) -> bool:
        await self._carry_out(self.at, body)
        return False
