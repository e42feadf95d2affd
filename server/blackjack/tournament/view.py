"""What each guest sees of a tournament."""

from collections import Counter
from typing import Literal

from msgspec.structs import asdict, replace

from blackjack.game.room import claims
from blackjack.game.room.claims import ClaimNews, ClaimView
from blackjack.game.room.roster import FORMER_NAME
from blackjack.game.round.record import timestamp
from blackjack.game.rules.chips import CHIP, Chips, to_chips
from blackjack.game.rules.rules import Rules
from blackjack.game.value import Value
from blackjack.tournament import wording
from blackjack.tournament.commands import TOURNAMENT
from blackjack.tournament.places import Ranked, ranking, stage_score, team_ranking
from blackjack.tournament.state import HighlightKind, Seating, Tournament
from blackjack.tournament.terms import Phase


class StageTable(Value, frozen=True):
    code: str
    stage: int
    guests: tuple[str, ...]
    rounds_played: int
    finished: bool
    number: int  # within its stage


class EntrantStanding(Value, frozen=True):
    place: int
    guest: str
    name: str
    heats: Chips
    final: Chips | None
    label: str
    scores: tuple[Chips | None, ...]  # for each stage so far; None for one that scored nothing
    erased: bool
    picture: str = ""
    away: bool = False
    team: str | None = None
    placed: bool = True  # otherwise they stand last, and get no place unless they play
    total: Chips = 0
    final_table: int | None = None
    rounds: int = 0  # on an open floor
    left: bool = False  # an open floor, with their place


class Team(Value, frozen=True):
    name: str
    score: Chips | None
    place: int | None
    members: int


class Highlight(Value, frozen=True):
    number: int
    kind: HighlightKind
    guest: str
    label: str
    picture: str
    amount: Chips  # what the hand won, or the leader's score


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
    entered: bool
    placed: bool
    team: str | None
    tables: tuple[str, ...]  # all at which they have had a seat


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
    heats: int
    open_floor: bool
    about: str
    starts_at: str | None
    ends_at: str | None
    match_seconds_left: float | None
    announcement: str | None
    announcements: int  # how many there have been, so that the same words can be shown again
    teams: tuple[Team, ...]
    moments: tuple[Highlight, ...]  # the newest first
    closing: bool  # the stage ends after the rounds in play
    network_failed: bool  # so that it has paused itself
    all_away: bool
    next_event: str | None


class TournamentViews:
    """The views of one version. What all viewers share is worked out once."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        roster = tournament.roster
        self._team_names = names = wording.team_names(tournament)
        ranked = ranking(tournament)
        standings = tuple(_standing(tournament, one, names) for one in ranked)
        self.standings = {one.guest: one for one in standings}
        self.positions = {guest: position for position, guest in enumerate(self.standings)}
        self._table_of = {roster[id_].guest: table for table in tournament.stage_seatings for id_ in table.staying}
        self._seatings_of: dict[str, dict[str, None]] = {}
        for seating in tournament.seatings:
            for id_ in seating.members:
                self._seatings_of.setdefault(roster[id_].guest, {})[seating.code] = None
        self._public = TournamentView(
            code=tournament.code,
            name=tournament.name,
            version=tournament.version,
            host=roster[tournament.host].guest,
            rules=tournament.rules,
            phase=tournament.phase,
            paused=tournament.paused,
            stage=tournament.stage,
            stages=tournament.stages,
            seconds_left=None,
            winners=tuple(one.guest for one in standings if one.place == 1 and tournament.phase == "finished"),
            tables=tuple(_stage_table(tournament, seating) for seating in tournament.seatings),
            standings=standings,
            you=None,
            heats=tournament.heats,
            open_floor=tournament.open_floor,
            about=wording.text_of(tournament, wording.ABOUT),
            starts_at=_written(tournament.starts_at),
            ends_at=_written(tournament.ends_at),
            match_seconds_left=None,
            announcement=wording.text_of(tournament, wording.ANNOUNCEMENT) or None,
            announcements=tournament.announcements,
            teams=_teams(names, ranked),
            moments=_highlights(tournament),
            closing=tournament.closing,
            network_failed=tournament.silence is not None,
            all_away=tournament.are_all_away,
            next_event=tournament.sequel,
        )

    def of(self, guest: str | None, now: float) -> TournamentView:
        tournament = self._tournament
        timer = tournament.timer
        return replace(
            self._public,
            seconds_left=None if tournament.break_ends is None else round(max(tournament.break_ends - now, 0), 1),
            match_seconds_left=timer and round(timer.seconds_left(tournament.rules.match_minutes, now), 1),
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
        entrant = tournament.entrants.get(member.id) if member else None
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
            entered=entrant is not None and entrant.present,
            placed=standing is not None and standing.placed,
            team=None if entrant is None or entrant.team is None else self._team_names[entrant.team],
            tables=tuple(self._seatings_of.get(guest, ())),
        )


def _stage_table(tournament: Tournament, seating: Seating) -> StageTable:
    seated = seating.staying if tournament.open_floor else seating.members
    guests = [tournament.roster[id_].guest for id_ in seated if not tournament.is_second_seat(seating, id_)]
    number = [one.code for one in tournament.seatings if one.stage == seating.stage].index(seating.code) + 1
    return StageTable(seating.code, seating.stage, tuple(guests), seating.rounds_played, seating.finished, number)


def _written(time: float | None) -> str | None:
    return None if time is None else timestamp(round(time))


def _teams(names: tuple[str, ...], ranked: list[Ranked]) -> tuple[Team, ...]:
    sizes = Counter(one.entrant.team for one in ranked)
    return tuple(
        Team(names[team], None if score is None else round(float(score / CHIP), 2), place, sizes[team])
        for team, (place, score) in enumerate(team_ranking(len(names), ranked))
    )


def _highlights(tournament: Tournament) -> tuple[Highlight, ...]:
    highlights = [(highlight, tournament.roster[highlight.member]) for highlight in reversed(tournament.highlights)]
    return tuple(
        Highlight(
            highlight.number, highlight.kind, member.guest, member.label, member.picture, to_chips(highlight.amount)
        )
        for highlight, member in highlights
        if not member.removed
    )


def _standing(tournament: Tournament, ranked: Ranked, team_names: tuple[str, ...]) -> EntrantStanding:
    entrant = ranked.entrant
    member = tournament.roster[entrant.member]
    scores = [stage_score(tournament, entrant, stage) for stage in range(1, tournament.stage + 1)]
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
        team=None if entrant.team is None else team_names[entrant.team],
        placed=ranked.placed,
        total=to_chips(ranked.total),
        final_table=ranked.final_table,
        rounds=entrant.rounds,
        left=not entrant.present,
    )
