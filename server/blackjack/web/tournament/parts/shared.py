"""The parts of a tournament's page and projector that all viewers share."""

from functools import lru_cache
from typing import NamedTuple

from blackjack.game.rules.chips import Chips
from blackjack.tournament.seating import table_sizes
from blackjack.tournament.terms import MOST_ENTRANTS
from blackjack.tournament.view import TournamentView, TournamentViews
from blackjack.web.render.part import AbsentPart, Part, Parts
from blackjack.web.tournament.parts.stage import AnnouncementPart, NamedTable, NamedTeam, teams_of

RANK_IDS = [f"rank-{position}" for position in range(1, MOST_ENTRANTS + 1)]
_ON_THE_STEPS = 6  # a step that would bring more is left out whole, unless it is the winners'


class HeadingPart(Part, frozen=True):
    template = "tournament/inviting/heading.html"
    name: str
    starts_at: str | None


class NoRankPart(Part, frozen=True):
    template = "tournament/standings/no_rank.html"
    id: str


class RankPart(Part, frozen=True):
    """One line of the standings. Each is a part, so that a change sends a few lines and not a hundred."""

    template = "tournament/standings/rank.html"
    id: str
    label: str
    picture: str
    team: NamedTeam | None
    away: bool
    in_lobby: bool
    place: int | None
    heats: Chips | None
    final: Chips | None
    leading: bool  # at the final table, or on the way there
    above_a_line: bool
    mine: bool = False


class RanksHeadPart(Part, frozen=True):
    template = "tournament/standings/ranks_head.html"
    entrants: int
    in_lobby: bool
    shows_heats: bool
    shows_final: bool
    final_seats: int | None  # while the final table is still being played for
    tied_at_the_line: bool
    has_unplaced: bool  # on an open floor


class TeamLine(NamedTuple):
    team: NamedTeam
    place: int | None
    score: Chips | None
    members: int


class TeamsPart(Part, frozen=True):
    template = "tournament/standings/teams.html"
    lines: tuple[TeamLine, ...]
    in_lobby: bool
    is_over: bool


class TableLine(NamedTuple):
    named: NamedTable
    rounds_played: int
    finished: bool


class TablesPart(Part, frozen=True):
    template = "tournament/standings/tables.html"
    tables: tuple[TableLine, ...]
    stages: int
    rounds: int  # 0 on an open floor
    is_over: bool


class PodiumPlace(NamedTuple):
    place: int
    label: str
    picture: str


class WinnersPart(Part, frozen=True):
    template = "tournament/standings/winners.html"
    steps: tuple[PodiumPlace, ...]
    is_over: bool

    @property
    def word_room(self) -> int:
        """The largest type that breaks no word, as the letters that it has room for."""
        longest = max((len(word) for step in self.steps for word in step.label.split()), default=0)
        return next((letters for letters in (9, 13, 18) if longest <= letters), 24)

    @property
    def crowd(self) -> int:
        return next(size for size in (3, 8, 30, MOST_ENTRANTS) if len(self.steps) <= size)


_NO_RANKS: Parts = {id_: NoRankPart(id_) for id_ in RANK_IDS}


@lru_cache(64)
def for_everyone(views: TournamentViews) -> Parts:
    view = views.of(None, 0)
    groups = _groups(view)
    head = _head(view, groups)
    return {
        **_NO_RANKS,
        **{rank.id: rank for rank in _ranks(view, head, groups)},
        "heading": HeadingPart(view.name, view.starts_at if view.phase == "lobby" else None),
        "announcement": AnnouncementPart.of(view),
        "ranks-head": head,
        "teams": _teams(view),
        "tables": _tables(view),
        "winners": _winners(view),
    }


def _head(view: TournamentView, groups: list[int]) -> RanksHeadPart:
    in_final = view.stage == view.stages
    final_seats = groups.count(0) if len(set(groups)) > 1 and not in_final else None
    first_out = view.standings[final_seats] if final_seats else None
    return RanksHeadPart(
        entrants=len(view.standings),
        in_lobby=view.phase == "lobby",
        shows_heats=view.stages > 1,
        shows_final=in_final and not view.open_floor,
        final_seats=final_seats,
        tied_at_the_line=first_out is not None and first_out.placed and first_out.place <= (final_seats or 0),
        has_unplaced=view.open_floor and not all(standing.placed for standing in view.standings),
    )


def _ranks(view: TournamentView, head: RanksHeadPart, groups: list[int]) -> list[RankPart]:
    if view.stage < view.stages and all(standing.place == 1 for standing in view.standings):
        groups = [0] * len(groups)  # until someone is ahead, a line would favour those who came first
    teams = teams_of(view)
    return [
        RankPart(
            id=id_,
            label=standing.label,
            picture=standing.picture,
            team=teams.get(standing.team),
            away=(standing.away or standing.left) and view.phase != "finished",
            in_lobby=head.in_lobby,
            place=standing.place if standing.placed and not head.in_lobby else None,
            heats=standing.heats if head.shows_heats and not head.in_lobby else None,
            final=standing.final,
            leading=groups[position] == 0 and groups[-1] > 0,
            above_a_line=groups[position] != groups[min(position + 1, len(groups) - 1)],
        )
        for position, (id_, standing) in enumerate(zip(RANK_IDS, view.standings, strict=False))
    ]


def _groups(view: TournamentView) -> list[int]:
    """For each standing: its table in the final, or before that 0 if it would reach the final table and 1 if not."""
    if view.open_floor or view.phase == "lobby" or not view.standings:
        return [0] * len(view.standings)
    if view.stage == view.stages:
        return [(standing.final_table or MOST_ENTRANTS) - 1 for standing in view.standings]
    seats = table_sizes(len(view.standings), view.rules.seats)[0]
    return [int(position >= seats) for position in range(len(view.standings))]


def _teams(view: TournamentView) -> Part:
    if not view.teams:
        return AbsentPart("teams")
    named = teams_of(view)
    lines = [TeamLine(named[team.name], team.place, team.score, team.members) for team in view.teams]
    lines.sort(key=lambda line: line.place or len(view.teams) + 1)
    return TeamsPart(tuple(lines), view.phase == "lobby", view.phase == "finished")


def _tables(view: TournamentView) -> TablesPart:
    is_over = view.phase == "finished"
    lines = [
        TableLine(NamedTable.of(view, table), 0 if view.open_floor else table.rounds_played, table.finished)
        for table in view.tables
        if is_over or table.stage == view.stage
    ]
    return TablesPart(tuple(lines), view.stages, 0 if view.open_floor else view.rules.match_rounds, is_over)


def _winners(view: TournamentView) -> WinnersPart:
    if view.phase != "finished":
        return WinnersPart((), False)
    steps: list[PodiumPlace] = []
    for place in (1, 2, 3):
        sharing = [PodiumPlace(place, one.label, one.picture) for one in view.standings if one.place == place]
        if steps and len(steps) + len(sharing) > _ON_THE_STEPS:
            break
        steps += sharing
    return WinnersPart(tuple(steps), True)
