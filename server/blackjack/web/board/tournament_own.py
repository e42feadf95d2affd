"""The parts of a tournament's page that are one viewer's own."""

import time
from typing import Literal, NamedTuple

from msgspec.structs import replace

from blackjack.tournament import actions, terms
from blackjack.tournament.actions import ActionName
from blackjack.tournament.state import MOST_ENTRANTS, Phase
from blackjack.tournament.view import TournamentView, TournamentViews
from blackjack.web.board.part import AbsentPart, Part, Parts
from blackjack.web.board.tournament_parts import RANK_IDS, RankPart, for_everyone

Situation = Literal[
    "invited", "asking", "entered", "seated", "done", "late", "resting", "placed", "won", "removed", "full", "watching",
    "reassigned",
]  # fmt: skip


class StatusPart(Part, frozen=True):
    template = "tournament/parts/status.html"
    code: str
    phase: Phase
    stage: int
    stages: int
    paused: bool
    situation: Situation
    place: int | None
    entrants: int
    table: str | None  # the viewer's, while it is in play
    follows: bool
    may_resume: bool


class EntryPart(Part, frozen=True):
    template = "tournament/parts/entry.html"
    code: str
    name: str


class Asker(NamedTuple):
    guest: str
    entrant: str
    label: str


class HostingPart(Part, frozen=True):
    template = "tournament/parts/hosting.html"
    code: str
    phase: Phase
    actions: tuple[ActionName, ...]
    askers: tuple[Asker, ...]
    minutes: int


class OwnOptionsPart(Part, frozen=True):
    template = "tournament/parts/own_options.html"
    code: str
    is_over: bool
    may_leave: bool
    may_claim: bool
    claimed: str | None  # the label of the entrant whom the viewer says they are


def for_viewer(views: TournamentViews, guest: str | None, name: str, came_from: str) -> Parts:
    """`came_from` is the table that the viewer has stepped away from, and is not sent back to."""
    now = time.time()
    view = views.of(guest, now)
    offered = actions.offered(views.tournament, guest or "", now)
    standing = views.standings.get(guest or "")
    table = views.table_in_play(guest)
    parts = for_everyone(views).copy()
    parts["status"] = StatusPart(
        code=view.code,
        phase=view.phase,
        stage=view.stage,
        stages=view.stages,
        paused=view.paused,
        situation=_situation(views, view, offered),
        place=standing.place if standing and view.stage else None,
        entrants=len(view.standings) if view.stage else 0,
        table=table,
        follows=table not in (None, came_from),
        may_resume="resume" in offered and guest != view.host,
    )
    askers = tuple(
        Asker(claim.guest, claim.entrant, views.standings[claim.entrant].label)
        for claim in (view.you.claims if view.you else ())
    )
    claimed = next((asker.label for asker in askers if asker.guest == guest), None)
    parts["entry"] = EntryPart(view.code, name) if "enter" in offered and not claimed else AbsentPart("entry")
    parts["host-controls"] = (
        HostingPart(view.code, view.phase, offered, askers, _minutes(view))
        if guest == view.host
        else AbsentPart("host-controls")
    )
    is_running = view.phase in ("playing", "break")
    parts["own-options"] = OwnOptionsPart(
        code=view.code,
        is_over=view.phase == "finished",
        may_leave="leave" in offered,
        may_claim=is_running and views.tournament.status(guest) != "removed" and not (view.you and view.you.table),
        claimed=claimed,
    )
    if standing and isinstance(own := parts[RANK_IDS[views.positions[standing.guest]]], RankPart):
        parts[own.id] = replace(own, mine=True)
    return parts


def _situation(views: TournamentViews, view: TournamentView, offered: tuple[ActionName, ...]) -> Situation:
    you = view.you
    if you is None or you.place is None:
        if you and any(claim.guest == you.guest for claim in you.claims):
            return "asking"
        if you and any(you.guest in seating.heirs for seating in views.tournament.stage_seatings):
            return "reassigned"
        if "enter" in offered:
            return "invited"
        if you and views.tournament.status(you.guest) == "removed":
            return "removed"
        return "full" if view.stage < view.stages and len(view.standings) >= MOST_ENTRANTS else "watching"
    if view.phase == "finished":
        return "won" if you.place == 1 else "placed"
    if view.phase != "playing":
        return "entered" if view.phase == "lobby" else "resting"
    return "seated" if views.table_in_play(you.guest) else "done" if you.table else "late"


def _minutes(view: TournamentView) -> int:
    only_the_final = 2 <= len(view.standings) <= view.rules.seats
    return terms.estimated_minutes(1 if only_the_final else view.stages, view.rules.match_rounds)
