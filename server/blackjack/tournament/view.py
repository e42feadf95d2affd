"""What each guest sees of a tournament."""

from typing import Literal

from msgspec.structs import asdict

from blackjack.game.room import claims
from blackjack.game.room.claims import ClaimNews, ClaimView
from blackjack.game.room.roster import FORMER_NAME
from blackjack.game.rules.chips import Chips, to_chips
from blackjack.game.rules.rules import Rules
from blackjack.game.value import Value
from blackjack.tournament.commands import TOURNAMENT
from blackjack.tournament.places import Ranked, ranking
from blackjack.tournament.state import Seating, Tournament
from blackjack.tournament.terms import Phase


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
    away: bool = False


class EntrantClaim(ClaimView, frozen=True):
    entrant: str


class YouInTournament(Value, frozen=True):
    guest: str
    table: str | None
    actions: tuple[str, ...]
    place: int | None
    claims: tuple[EntrantClaim, ...]  # the guest's own, and those that they may answer
    take_back: ClaimView | None  # a member that they lost, and can have again without asking
    news: Literal[ClaimNews, "removed", "banned"] | None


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
        self._tournament = tournament
        roster = tournament.roster
        self.host = roster[tournament.host].guest
        self.standings = {one.guest: one for one in (_standing(tournament, ranked) for ranked in ranking(tournament))}
        self.positions = {guest: position for position, guest in enumerate(self.standings)}
        self._in_order = tuple(self.standings.values())
        self._tables = tuple(_stage_table(tournament, seating) for seating in tournament.seatings)
        seatings = tournament.stage_seatings
        self._table_of = {roster[id_].guest: table for table in seatings for id_ in table.staying}
        placed = self._in_order if tournament.phase == "finished" else ()
        self._winners = tuple(standing.guest for standing in placed if standing.place == 1)

    def of(self, guest: str | None, now: float) -> TournamentView:
        tournament = self._tournament
        return TournamentView(
            code=tournament.code,
            name=tournament.name,
            version=tournament.version,
            host=self.host,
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
        tournament = self._tournament
        standing = self.standings.get(guest)
        table = self._table_of.get(guest)
        member = tournament.roster.held.get(guest)
        asked = (claims.own_claim(tournament, guest), *claims.to_answer(tournament, guest))
        shut_out: Literal["banned", "removed"] | None = None
        if member and member.removed:
            shut_out = "banned" if member.banned else "removed"
        return YouInTournament(
            guest=guest,
            table=table.code if table else None,
            actions=TOURNAMENT.offered(tournament, guest, now),
            place=standing.place if standing else None,
            claims=tuple(EntrantClaim(**asdict(claim), entrant=claim.old) for claim in asked if claim),
            take_back=claims.to_take_back(tournament, guest, now),
            news=claims.news(tournament, guest) or shut_out,
        )


def _stage_table(tournament: Tournament, seating: Seating) -> StageTable:
    guests = [tournament.roster[id_].guest for id_ in seating.members if not tournament.is_second_seat(seating, id_)]
    return StageTable(seating.code, seating.stage, tuple(guests), seating.rounds_played, seating.finished)


def _standing(tournament: Tournament, ranked: Ranked) -> EntrantStanding:
    member = tournament.roster[ranked.entrant.member]
    scores = [ranked.entrant.scores.get(stage) for stage in range(1, tournament.stage + 1)]
    return EntrantStanding(
        place=ranked.place,
        guest=member.guest,
        name=member.shown_name or FORMER_NAME,
        heats=to_chips(ranked.heats),
        final=None if ranked.final is None else to_chips(ranked.final),
        label=member.shown_label or FORMER_NAME,
        scores=tuple(None if score is None else to_chips(score) for score in scores),
        erased=member.erased,
        picture=member.shown_picture,
        away=member.id in tournament.away,
    )
