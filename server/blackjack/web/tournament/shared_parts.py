"""The parts of a tournament's page and projector that all viewers share."""

from functools import lru_cache
from typing import NamedTuple

from blackjack.game.rules.chips import Chips
from blackjack.tournament.seating import table_sizes
from blackjack.tournament.terms import MOST_ENTRANTS, Phase
from blackjack.tournament.view import TournamentView, TournamentViews
from blackjack.web.render.part import Part, Parts

RANK_IDS = [f"rank-{position}" for position in range(1, MOST_ENTRANTS + 1)]
_ON_THE_PODIUM = 6  # however many share its three places


class NoRankPart(Part, frozen=True):
    template = "tournament/parts/no_rank.html"
    id: str


class RankPart(Part, frozen=True):
    """One line of the standings. Each is a part, so that a change sends a few lines and not a hundred."""

    template = "tournament/parts/rank.html"
    id: str
    label: str
    picture: str
    place: int | None = None  # None in the lobby
    heats: Chips | None = None
    final: Chips | None = None
    leading: bool = False  # at the final table, or on the way there
    above_a_line: bool = False
    mine: bool = False
    away: bool = False


class RanksHeadPart(Part, frozen=True):
    template = "tournament/parts/ranks_head.html"
    entrants: int
    in_lobby: bool
    shows_heats: bool
    shows_final: bool
    final_seats: int | None  # while the final table is still being played for
    tied_at_the_line: bool

    @property
    def crowd(self) -> int:
        """The smallest of the projector's layouts that holds them all."""
        return next(size for size in (10, 20, 36, 60, MOST_ENTRANTS) if self.entrants <= size)


class TableLine(NamedTuple):
    code: str
    stage: int
    number: int
    rounds_played: int
    finished: bool


class TablesPart(Part, frozen=True):
    template = "tournament/parts/tables.html"
    tables: tuple[TableLine, ...]
    stages: int
    rounds: int
    is_over: bool


class PodiumPlace(NamedTuple):
    place: int
    label: str
    picture: str


class WinnersPart(Part, frozen=True):
    template = "tournament/parts/winners.html"
    steps: tuple[PodiumPlace, ...]
    is_over: bool


class HeadlinePart(Part, frozen=True):
    """Of the projector."""

    template = "tournament/parts/scene.html"
    phase: Phase
    stage: int
    stages: int
    paused: bool
    moves_to: str | None  # the address to load, once the page's layout no longer suits


_NO_RANKS: Parts = {id_: NoRankPart(id_) for id_ in RANK_IDS}


@lru_cache(64)
def for_everyone(views: TournamentViews) -> Parts:
    view = views.of(None, 0)
    in_lobby = view.phase == "lobby"
    in_final = view.stage == view.stages
    groups = _groups(view)
    final_seats = groups.count(0) if len(set(groups)) > 1 and not in_final else None
    head = RanksHeadPart(
        entrants=len(view.standings),
        in_lobby=in_lobby,
        shows_heats=view.stages > 1,
        shows_final=in_final,
        final_seats=final_seats,
        tied_at_the_line=final_seats is not None and view.standings[final_seats].place <= final_seats,
    )
    if not in_final and all(standing.place == 1 for standing in view.standings):
        groups = [0] * len(groups)  # until someone is ahead, a line would favour those who came first
    parts = _NO_RANKS | {"ranks-head": head, "tables": _tables(view), "winners": _winners(view)}
    for position, (id_, standing) in enumerate(zip(RANK_IDS, view.standings, strict=False)):
        parts[id_] = (
            RankPart(id_, standing.label, standing.picture, away=standing.away)
            if in_lobby
            else RankPart(
                id_,
                standing.label,
                standing.picture,
                standing.place,
                standing.heats if head.shows_heats else None,
                standing.final,
                leading=groups[position] == 0 and groups[-1] > 0,
                above_a_line=groups[position] != groups[min(position + 1, len(groups) - 1)],
                away=standing.away and view.phase != "finished",
            )
        )
    return parts


def _groups(view: TournamentView) -> list[int]:
    """For each standing: its table in the final, or before that 0 if it would reach the final table and 1 if not."""
    if view.stage == view.stages:
        finals = [table for table in view.tables if table.stage == view.stage]
        numbers = {guest: number for number, table in enumerate(finals) for guest in table.guests}
        return [numbers[standing.guest] for standing in view.standings]
    if view.phase == "lobby" or not view.standings:
        return []
    seats = table_sizes(len(view.standings), view.rules.seats)[0]
    return [int(position >= seats) for position in range(len(view.standings))]


def _tables(view: TournamentView) -> TablesPart:
    is_over = view.phase == "finished"
    lines = [
        TableLine(table.code, stage, number, table.rounds_played, table.finished)
        for stage in (range(view.stage, 0, -1) if is_over else [view.stage])
        for number, table in enumerate((table for table in view.tables if table.stage == stage), 1)
    ]
    return TablesPart(tuple(lines), view.stages, view.rules.match_rounds, is_over)


def _winners(view: TournamentView) -> WinnersPart:
    is_over = view.phase == "finished"
    best = [standing for standing in view.standings[:_ON_THE_PODIUM] if is_over and standing.place <= 3]
    return WinnersPart(tuple(PodiumPlace(each.place, each.label, each.picture) for each in best), is_over)
