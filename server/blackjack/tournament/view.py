"""What each guest sees of a tournament."""

from blackjack.game.chips import Chips, to_chips
from blackjack.game.names import FORMER_GUEST
from blackjack.game.rules import Rules
from blackjack.game.table import FORMER_PICTURE
from blackjack.game.value import Value
from blackjack.tournament import actions
from blackjack.tournament.actions import ActionName
from blackjack.tournament.places import Ranked, ranking
from blackjack.tournament.state import Claim, Phase, Tournament


class StageTable(Value, frozen=True):
    code: str
    stage: int
    guests: tuple[str, ...]
    rounds_played: int
    finished: bool


class EntrantStanding(Value, frozen=True):
    place: int
    guest: str
    name: str
    heats: Chips
    final: Chips | None
    label: str
    scores: tuple[Chips | None, ...]  # for each stage so far; None where they had no seat
    erased: bool
    picture: str = ""


class YouInTournament(Value, frozen=True):
    guest: str
    table: str | None
    actions: tuple[ActionName, ...]
    place: int | None
    claims: tuple[Claim, ...]  # the guest's own, and for the host all


class TournamentView(Value, frozen=True):
    code: str
    name: str
    version: int
    host: str
    rules: Rules
    phase: Phase
    paused: bool
    stage: int
    stages: int
    seconds_left: float | None
    winners: tuple[str, ...]
    tables: tuple[StageTable, ...]
    standings: tuple[EntrantStanding, ...]
    you: YouInTournament | None


class TournamentViews:
    """The views of one version. What all viewers share is worked out once."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.standings = {ranked.entrant.guest: _standing(tournament, ranked) for ranked in ranking(tournament)}
        self.positions = {guest: position for position, guest in enumerate(self.standings)}
        self._in_order = tuple(self.standings.values())
        self._tables = tuple(
            StageTable(seating.code, seating.stage, seating.guests, seating.rounds_played, seating.finished)
            for seating in tournament.seatings
        )
        seatings = tournament.stage_seatings
        self._table_of = {guest: table for table in seatings for guest in table.guests if table.seats(guest)}
        placed = self._in_order if tournament.phase == "finished" else ()
        self._winners = tuple(standing.guest for standing in placed if standing.place == 1)

    def of(self, guest: str | None, now: float) -> TournamentView:
        tournament = self.tournament
        return TournamentView(
            code=tournament.code,
            name=tournament.name,
            version=tournament.version,
            host=tournament.host,
            rules=tournament.rules,
            phase=tournament.phase,
            paused=tournament.paused,
            stage=tournament.stage,
            stages=tournament.stages,
            seconds_left=None if tournament.break_ends is None else round(max(tournament.break_ends - now, 0), 1),
            winners=self._winners,
            tables=self._tables,
            standings=self._in_order,
            you=self._you(guest, now) if guest else None,
        )

    def table_in_play(self, guest: str | None) -> str | None:
        """The guest's table, until it has finished."""
        table = self._table_of.get(guest or "")
        return table.code if table and not table.finished else None

    def _you(self, guest: str, now: float) -> YouInTournament:
        tournament = self.tournament
        standing = self.standings.get(guest)
        table = self._table_of.get(guest)
        return YouInTournament(
            guest=guest,
            table=table.code if table else None,
            actions=actions.offered(tournament, guest, now),
            place=standing.place if standing else None,
            claims=tuple(claim for claim in tournament.claims if guest in (claim.guest, tournament.host)),
        )


def _standing(tournament: Tournament, ranked: Ranked) -> EntrantStanding:
    entrant = ranked.entrant
    scores = [entrant.scores.get(stage) for stage in range(1, tournament.stage + 1)]
    return EntrantStanding(
        place=ranked.place,
        guest=entrant.guest,
        name=entrant.name or str(FORMER_GUEST),
        heats=to_chips(ranked.heats),
        final=None if ranked.final is None else to_chips(ranked.final),
        label=entrant.label or str(FORMER_GUEST),
        scores=tuple(None if score is None else to_chips(score) for score in scores),
        erased=not entrant.name,
        picture=entrant.picture if entrant.name else FORMER_PICTURE,
    )
