"""The line above a tournament's table: the stage, the viewer's place, and where their phone goes next."""

from blackjack.game.table import Table
from blackjack.live.tournament_room import TournamentRoom
from blackjack.tournament.state import Phase, Tournament
from blackjack.web.board.part import Part
from blackjack.web.visit import Visit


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
    asked: bool  # a new phone waits for this viewer, the host
    next_table: str | None  # where the viewer should be now
    is_done_here: bool


class Strip:
    """One viewer's strip. It is asked for at every move, so it is built only when the tournament has changed."""

    def __init__(self, room: TournamentRoom, table: str, guest: str | None) -> None:
        self.watchers = room.table_watchers
        self._room = room
        self._table = table
        self._guest = guest or ""
        self._sat_here = False
        self._built: tuple[Tournament, StripPart] | None = None

    def part(self) -> StripPart:
        tournament = self._room.tournament
        if self._built is None or self._built[0] is not tournament:
            self._built = (tournament, self._build(tournament))
        return self._built[1]

    def _build(self, tournament: Tournament) -> StripPart:
        views = self._room.views
        standing = views.standings.get(self._guest)
        playing_at = views.table_in_play(self._guest)
        self._sat_here = self._sat_here or any(
            seating.code == self._table and self._guest in seating.guests for seating in tournament.seatings
        )
        return StripPart(
            code=tournament.code,
            table=self._table,
            phase=tournament.phase,
            stage=tournament.stage,
            stages=tournament.stages,
            paused=tournament.paused,
            place=standing.place if standing else None,
            entrants=len(views.standings),
            hosting=self._guest == tournament.host,
            asked=self._guest == tournament.host and bool(tournament.claims),
            next_table=None if playing_at == self._table else playing_at,
            is_done_here=self._sat_here and playing_at is None,
        )


async def tournament_strip(visit: Visit, table: Table) -> Strip | None:
    if table.tournament is None:
        return None
    return Strip(await visit.lobby.tournaments.room(table.tournament), table.code, visit.guest)
