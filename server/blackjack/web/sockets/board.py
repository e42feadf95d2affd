"""A page's live parts on their way to its script: all of them at first, and then those that have changed."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Raw, Struct
from starlette.responses import Response

from blackjack.live.room import Watchers
from blackjack.text.refusals import Refusal
from blackjack.web.http.bodies import encode, json_response
from blackjack.web.render.part import NOTHING_SHARED, Parts, SharedParts, assembled, changed
from blackjack.web.room.at_room import At

# A page takes a longer silence than it was told for a dead socket. Phones kill sockets without a word.
LIVE_BEAT = 2
QUIET_BEAT = 6
HIDDEN_BEAT = 15


class TimeLeft(NamedTuple):
    """Of a timed match, of a break, or until a start."""

    seconds: float
    runs: bool


class Scene(Struct, frozen=True):
    own: Parts  # these take the place of shared ones with the same id
    version: int
    seconds: float | None
    is_live: bool = True
    round: int = 0
    decision: str | None = None
    shared: SharedParts = NOTHING_SHARED
    time_left: TimeLeft | None = None

    @property
    def parts(self) -> Parts:
        return self.shared.parts | self.own


class Board(Struct, omit_defaults=True):
    """What a page's script receives."""

    version: int
    round: int
    seconds: float | None
    decision: str | None
    build: str
    beat: int  # the next message comes within this many seconds
    parts: dict[str, Raw]
    time_left: TimeLeft | None = None


class Screen:
    """One viewer's page. Each kind says what it shows; a socket, a poll and a page load all draw that."""

    def __init__(self, at: At[Any]) -> None:
        self.at = at
        self.quiet_seconds: float = LIVE_BEAT
        self._hidden = False
        self._own_sent: Parts = {}
        self._shared_sent: Parts = {}

    def scene(self) -> Scene:
        raise NotImplementedError

    def watched(self) -> Sequence[Watchers]:
        return [self.at.room.watchers]

    def board(self) -> Board:
        """With the parts that have changed since the last one."""
        visit = self.at.visit
        scene = self.scene()
        news = self._news(scene.own, scene.shared)
        self.quiet_seconds = beat = HIDDEN_BEAT if self._hidden else LIVE_BEAT if scene.is_live else QUIET_BEAT
        encoded = visit.renderer.encoded
        parts = {id_: encoded(part) for id_, part in news.items()}
        build = visit.site.build
        return Board(scene.version, scene.round, scene.seconds, scene.decision, build, beat, parts, scene.time_left)

    def page(
        self, template: str, scene: Scene | None = None, refusal: Refusal | None = None, **context: Any
    ) -> Response:
        """The scene as a whole page. A script that polls gets the board."""
        visit = self.at.visit
        if visit.wants_json and not visit.is_post:
            return json_response(self.board())
        scene = scene or self.scene()
        parts = assembled({id_: visit.renderer.draw(part) for id_, part in scene.parts.items()})
        return self.at.page(template, refusal, parts=parts, time_left=scene.time_left, **context)

    def update(self) -> bytes:
        return encode(self.board())

    async def hear(self, body: bytes) -> bool:
        if body not in (b"hidden", b"visible"):
            await self.act(body)
            return False
        self._hidden = body == b"hidden"
        if self._hidden:
            self.at.goes_out_of_view(self)
        else:
            await self.at.comes_into_view(self)
        return not self._hidden

    async def act(self, form: bytes) -> None:
        """Only a table's page sends its moves this way."""

    def _news(self, own: Parts, shared: SharedParts) -> Parts:
        own_sent, self._own_sent = self._own_sent, own
        shared_sent, self._shared_sent = self._shared_sent, shared.parts
        news = {id_: part for id_, part in shared.since(shared_sent).items() if id_ not in own}
        if own is not own_sent:
            news |= changed(own_sent, own)
            news |= {id_: shared.parts[id_] for id_ in own_sent if id_ not in own and id_ in shared.parts}
        return news
