"""The line above a tournament's table: the stage, the viewer's place, and where their phone goes next."""

from blackjack.live.tournament_room import TournamentRoom
from blackjack.tournament.terms import Phase
from blackjack.tournament.view import TournamentViews
from blackjack.web.http.visit import Visit
from blackjack.web.render.part import Part


class StripPart(Part, frozen=True):
    template = "tournament/parts/strip.html"

    code: str
    table: str
    phase: Phase
    stage: int
    stages: int
    paused: bool
    place: int | None
    entrants: int
    hosting: bool
    asked: bool  # a new phone waits for this viewer to agree
    next_table: str | None  # where the viewer should be now
    is_done_here: bool


class Strip:
    """One viewer's strip. It is asked for at every move, so it is built only when the tournament has changed."""

    def __init__(self, room: TournamentRoom, table: str, guest: str | None) -> None:
        self.watchers = room.table_watchers
        self._room = room
        self._table = table
        self._guest = guest
        self._sat_here = False
        self._built: tuple[TournamentViews, StripPart] | None = None

    @classmethod
    async def of(cls, visit: Visit, tournament: str, table: str) -> "Strip":
        return cls(await visit.lobby.rooms.get(TournamentRoom, tournament), table, visit.guest)

    def part(self) -> StripPart:
        views = self._room.views
        if self._built is None or self._built[0] is not views:
            self._built = (views, self._build(views))
        return self._built[1]

    def _build(self, views: TournamentViews) -> StripPart:
        view = self._room.view(self._guest)
        playing_at = views.table_in_play(self._guest)
        self._sat_here |= any(table.code == self._table and self._guest in table.guests for table in view.tables)
        return StripPart(
            code=view.code,
            table=self._table,
            phase=view.phase,
            stage=view.stage,
            stages=view.stages,
            paused=view.paused,
            place=view.you.place if view.you else None,
            entrants=len(view.standings),
            hosting=self._guest == view.host,
            asked=view.you is not None and any(claim.guest != self._guest for claim in view.you.claims),
            next_table=None if playing_at == self._table else playing_at,
            is_done_here=self._sat_here and playing_at is None,
        )
