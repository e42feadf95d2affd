"""A board on its way to a page: whole at first, and then the parts that have changed."""

from collections.abc import Sequence

from markupsafe import Markup
from msgspec import Raw, Struct
from starlette.requests import HTTPConnection

from blackjack.game.view import View
from blackjack.web.at_table import AtTable, browser_at_table
from blackjack.web.board.boards import Follower
from blackjack.web.board.part import Part, Parts
from blackjack.web.board.tournament_strip import Strip, tournament_strip
from blackjack.web.bodies import action_from, encode, read_form
from blackjack.web.sockets import Watchers
from blackjack.web.visit import Visit

# A page takes a longer silence than it was told for a dead socket. Phones kill sockets without a word.
LIVE_BEAT = 2
QUIET_BEAT = 6
HIDDEN_BEAT = 15


class Board(Struct):
    """What a page's script receives."""

    version: int
    round: int
    seconds: float | None
    decision: str | None
    build: str
    beat: int  # the next message comes within this many seconds
    parts: dict[str, Raw]

    @classmethod
    def of(cls, visit: Visit, view: View, parts: Parts, hidden: bool = False) -> "Board":
        is_live = view.in_play or view.seconds_left is not None
        return cls(
            view.version,
            view.round_on_felt,
            view.seconds_left,
            view.you.decision if view.you else None,
            visit.site.build,
            HIDDEN_BEAT if hidden else LIVE_BEAT if is_live else QUIET_BEAT,
            encoded(visit, parts),
        )


def encoded(visit: Visit, parts: Parts) -> dict[str, Raw]:
    encode = visit.renderer.encoded
    return {id_: encode(part) for id_, part in parts.items()}


def drawn(visit: Visit, parts: Parts) -> dict[str, Markup]:
    draw = visit.renderer.draw
    return {id_: draw(part) for id_, part in parts.items()}


class LiveBoard:
    speaks_text = False

    def __init__(self, at: AtTable, name: str, tv: bool, strip: Strip | None) -> None:
        self.visit = at.visit
        self.quiet_seconds: float = LIVE_BEAT
        self._at = at
        self._name = name
        self._follower = Follower(at.visit.site.boards, at.room, tv)
        self._tv = tv
        self._strip = strip
        self._hidden = False
        self._sent_of: object = None
        self._sent_strip: Part | None = None

    @classmethod
    async def opened(cls, connection: HTTPConnection, code: str) -> "LiveBoard":
        at = await browser_at_table(connection, code)
        tv = "tv" in connection.query_params
        strip = None if tv else await tournament_strip(at.visit, at.room.table)
        return cls(at, await at.visit.own_name(), tv, strip)

    def watched(self) -> Sequence[Watchers]:
        table = self._at.room.watchers
        return [table, self._strip.watchers] if self._strip else [table]

    def update(self) -> bytes | None:
        room = self._at.room
        if room.deleted:
            return None
        view = room.view(None if self._tv else self.visit.guest)
        news = {}
        if (facts := (view.version, view.you)) != self._sent_of:  # otherwise this is a heartbeat
            if view.you and view.you.name:
                self._name = view.you.name
            news = self._follower.news(view, self._name)
            self._sent_of = facts
        if self._strip and (strip := self._strip.part()) != self._sent_strip:
            news["tournament-strip"] = self._sent_strip = strip
        board = Board.of(self.visit, view, news, self._hidden)
        self.quiet_seconds = board.beat
        return encode(board)

    async def hear(self, body: bytes) -> bool:
        if body in (b"hidden", b"visible"):
            self._hidden = body == b"hidden"
            return not self._hidden
        await self._at.act(action_from(read_form(body)))
        return False
