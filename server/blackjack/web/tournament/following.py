"""How a phone follows a tournament from elsewhere: the strip above its tables, and the bar above its other pages."""

from collections.abc import Sequence

from fastapi import APIRouter, WebSocket
from starlette.responses import Response

from blackjack.game.memo import Memo
from blackjack.live.room import Watchers
from blackjack.live.tournament_room import TournamentRoom
from blackjack.tournament.view import TournamentViews
from blackjack.web.http.visit import Visit
from blackjack.web.render.part import Part, Parts
from blackjack.web.room.at_room import AtTournament, BrowserAtTournament
from blackjack.web.room.parts import to_answer
from blackjack.web.sockets.board import Scene, Screen
from blackjack.web.sockets.feed import Feed
from blackjack.web.tournament.parts.stage import AnnouncementPart, NamedTable, Stage, next_lobby, own_place, time_left

router = APIRouter(include_in_schema=False)


class StripPart(Part, frozen=True):
    template = "tournament/following/strip.html"

    code: str
    table: NamedTable | None  # the one below it
    stage: Stage
    place: int | None
    entrants: int
    has_entered: bool
    hosting: bool
    asked: bool  # a new phone waits for this viewer to agree
    next_table: str | None  # where the viewer should be now
    is_done_here: bool


class WhereaboutsPart(Part, frozen=True):
    template = "tournament/following/whereabouts.html"

    code: str
    table: NamedTable | None  # the viewer's, while it is in play
    stage: Stage
    place: int | None
    entrants: int
    again: str | None


class Strip:
    """One viewer's strip. It is asked for at every move, so it is built only when the tournament has changed."""

    def __init__(self, room: TournamentRoom, table: str, guest: str | None) -> None:
        self.watchers = room.table_watchers
        self._room = room
        self._table = table
        self._guest = guest
        self._sat_here = False
        self._memo = Memo()

    @classmethod
    async def of(cls, visit: Visit, tournament: str, table: str) -> "Strip":
        return cls(await visit.lobby.rooms.get(TournamentRoom, tournament), table, visit.guest)

    def parts(self) -> Parts:
        return self._memo.of("parts", self._build, self._room.views)

    def _build(self, views: TournamentViews) -> Parts:
        view = self._room.view(self._guest)
        you = view.you
        playing_at = views.table_in_play(self._guest)
        self._sat_here |= you is not None and self._table in you.tables
        strip = StripPart(
            code=view.code,
            table=NamedTable.by_code(view, self._table),
            stage=Stage.of(view),
            place=own_place(view),
            entrants=len(view.standings),
            has_entered=you is not None and you.entered,
            hosting=self._guest == view.host,
            asked=bool(to_answer(view)),
            next_table=None if playing_at == self._table else playing_at,
            is_done_here=self._sat_here and playing_at is None,
        )
        return {"tournament-strip": strip, "announcement": AnnouncementPart.of(view, closes=True, explains=True)}


class Bar(Screen):
    at: AtTournament

    def watched(self) -> Sequence[Watchers]:
        return [self.at.room.table_watchers]

    def scene(self) -> Scene:
        guest = self.at.visit.guest
        view = self.at.room.view(guest)
        whereabouts = WhereaboutsPart(
            code=view.code,
            table=NamedTable.by_code(view, self.at.room.views.table_in_play(guest)),
            stage=Stage.of(view),
            place=own_place(view),
            entrants=len(view.standings),
            again=next_lobby(view),
        )
        parts: Parts = {"whereabouts": whereabouts, "announcement": AnnouncementPart.of(view, closes=True)}
        left = time_left(view, self.at.visit.lobby.clock())
        return Scene(parts, view.version, None, is_live=view.phase != "finished", time_left=left)


@router.websocket("/tournaments/{code}/following/live")
async def live(socket: WebSocket, at: BrowserAtTournament) -> None:
    await Feed(socket, Bar(at)).run()


@router.get("/tournaments/{code}/following")
async def bar(at: BrowserAtTournament) -> Response:
    return Bar(at).page("tournament/following/frame.html")
