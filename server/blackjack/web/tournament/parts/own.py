"""The parts of a tournament's page that are one viewer's own."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from blackjack.game.room.commands import Action
from blackjack.game.rules.rules import Rules
from blackjack.tournament.terms import MOST_ENTRANTS, ROUNDS_FOR_A_PLACE
from blackjack.tournament.view import TournamentView
from blackjack.web.render.part import AbsentPart, Part, Parts
from blackjack.web.room.at_room import AtTournament
from blackjack.web.room.parts import banner_of, claimable
from blackjack.web.tournament.parts import hosting
from blackjack.web.tournament.parts.shared import RankPart, for_everyone
from blackjack.web.tournament.parts.stage import (
    NamedTable,
    NamedTeam,
    Stage,
    is_awaited,
    next_lobby,
    own_place,
    teams_of,
)

Situation = Literal[
    "invited", "asking", "entered", "seated", "done", "late", "resting", "left", "placed", "unplaced", "won", "shared",
    "removed", "full", "watching", "reassigned", "banned", "claim_declined",
]  # fmt: skip


class Drafts(NamedTuple):
    """What a page's fields hold, which a refusal must not lose."""

    name: str
    team: str = ""
    announcement: str = ""


class StatusPart(Part, frozen=True):
    template = "tournament/parts/status.html"
    code: str
    stage: Stage
    is_awaited: bool
    situation: Situation
    place: int | None
    entrants: int
    rounds_to_go: int  # to a place on an open floor
    team: NamedTeam | None
    table: NamedTable | None  # the viewer's, while it is in play
    follows: bool
    is_host: bool
    may_resume: bool
    again: str | None


class EntryPart(Part, frozen=True):
    template = "tournament/parts/entry.html"
    code: str
    name: str
    teams: tuple[str, ...]
    team: str


class OwnTeamPart(Part, frozen=True):
    template = "tournament/parts/own_team.html"
    code: str
    teams: tuple[NamedTeam, ...]
    own: str | None


class OwnOptionsPart(Part, frozen=True):
    template = "tournament/parts/own_options.html"
    code: str
    is_over: bool
    has_rounds: bool
    may_claim: bool
    may_take_over: bool
    is_asking: bool


class WayOutPart(Part, frozen=True):
    template = "tournament/parts/way_out.html"


class AboutPart(Part, frozen=True):
    template = "tournament/inviting/about.html"
    code: str
    about: str
    has_time: bool


class LessonPart(Part, frozen=True):
    template = "tournament/inviting/lesson.html"
    rules: Rules
    heats: int
    is_floor: bool
    has_teams: bool


def for_viewer(at: AtTournament, view: TournamentView, drafts: Drafts, came_from: str) -> Parts:
    """`came_from` is the table that the viewer has stepped away from, and is not sent back to."""
    guest, you, views = at.visit.guest, view.you, at.room.views
    offered = you.actions if you else ()
    has_entered = you is not None and you.entered
    may_enter = not has_entered and at.room.refusal(guest, Action("enter")) is None
    is_asking = you is not None and any(claim.guest == guest for claim in you.claims)
    in_lobby = view.phase == "lobby"
    table = views.table_in_play(guest)
    standing = views.standings.get(guest or "")
    teams = teams_of(view)
    parts = for_everyone(views) | hosting.desk(at, view, drafts.announcement)
    parts["status"] = StatusPart(
        code=view.code,
        stage=Stage.of(view),
        is_awaited=is_awaited(view, at.visit.lobby.clock()),
        situation="asking" if is_asking and not table else _situation(view, table, may_enter),
        place=own_place(view),
        entrants=len(view.standings) if view.stage else 0,
        rounds_to_go=max(ROUNDS_FOR_A_PLACE - standing.rounds, 0) if view.open_floor and table and standing else 0,
        team=teams.get(you.team) if you else None,
        table=NamedTable.by_code(view, table) if table else None,
        follows=table not in (None, came_from),
        is_host=guest == view.host,
        may_resume="resume" in offered and guest != view.host,
        again=next_lobby(view),
    )
    may_pick = in_lobby or not (you and you.team)
    entry = EntryPart(view.code, drafts.name, tuple(team.name for team in view.teams if may_pick), drafts.team)
    own_team = OwnTeamPart(view.code, tuple(teams.values()), you.team if you else None)
    is_shut_out = you is not None and you.news in ("removed", "banned")
    parts["banner"] = banner_of(view, at.path)
    parts["about"] = AboutPart(view.code, view.about, in_lobby and view.starts_at is not None)
    parts["own-options"] = OwnOptionsPart(
        code=view.code,
        is_over=view.phase == "finished",
        has_rounds=you is not None and bool(you.tables),
        may_claim=not (is_shut_out or table) and any(claimable(at.room, guest)),
        may_take_over="take_over" in offered,
        is_asking=is_asking,
    )
    lesson = LessonPart(view.rules, view.heats, view.open_floor, bool(teams))
    for id_, part, is_shown in (
        ("entry", entry, may_enter and not is_asking),
        ("own-team", own_team, in_lobby and has_entered and teams),
        ("lesson", lesson, in_lobby or may_enter),
        ("way-out", WayOutPart(), "leave" in offered),
    ):
        parts[id_] = part if is_shown else AbsentPart(id_)
    if guest in views.positions and isinstance(own := parts.get(f"rank-{views.positions[guest] + 1}"), RankPart):
        parts[own.id] = replace(own, mine=True)
    return parts


def _situation(view: TournamentView, table: str | None, may_enter: bool) -> Situation:
    you = view.you
    if you and you.news and (not you.entered or you.news == "claim_declined"):
        return you.news
    if you and view.phase == "finished" and (you.entered or you.placed):
        if you.guest in view.winners:
            return "won" if len(view.winners) == 1 else "shared"
        return "placed" if you.placed else "unplaced"
    if you is None or not you.entered:
        if may_enter:
            return "left" if you and you.tables else "invited"
        is_open = view.phase != "finished" and (view.open_floor or view.stage < view.stages)
        return "full" if is_open and len(view.standings) >= MOST_ENTRANTS else "watching"
    if view.phase != "playing":
        return "entered" if view.phase == "lobby" else "resting" if you.tables else "late"
    return "seated" if table else "done" if you.table else "watching" if view.open_floor else "late"
