"""A room's view over the API's WebSocket, which also takes actions."""

from collections.abc import Callable, Sequence
from typing import Any

from blackjack.game.room.commands import Action
from blackjack.live.room import Watchers
from blackjack.web.room.at_room import At
from blackjack.web.sockets.view_json import view_json


class Stream:
    quiet_seconds: float = 15

    def __init__(self, at: At[Any], read_action: Callable[[bytes], Action]) -> None:
        self.at = at
        self._read_action = read_action

    def watched(self) -> Sequence[Watchers]:
        return [self.at.room.watchers]

    def update(self) -> str:
        return view_json(self.at.room.view(self.at.visit.guest)).decode()

    async def hear(self, body: bytes) -> bool:
        await self.at.act(self._read_action(body))
        return False
