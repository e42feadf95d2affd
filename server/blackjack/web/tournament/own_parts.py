"""The parts of a tournament's page that are one viewer's own."""

from typing import Literal

from msgspec.structs import replace

from blackjack.game.room.commands import Action
from blackjack.tournament import terms
from blackjack.tournament.terms import MOST_ENTRANTS, Phase
from blackjack.tournament.view import TournamentView
from blackjack.web.render.part import AbsentPart, Part, Parts
from blackjack.web.room.at_room import AtTournament
from blackjack.web.room.parts import RequestsPart, TakeBackPart, claimable
from blackjack.web.tournament.shared_parts import RANK_IDS, RankPart, for_everyone

Situation = Literal[
    "invited", "asking", "entered", "seated", "done", "late", "resting", "placed", "won", "removed", "full", "watching",
    "reassigned", "banned", "claim_declined",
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


class HostingPart(Part, frozen=True):
    template = "tournament/parts/hosting.html"
    code: str
    phase: Phase
    actions: tuple[str, ...]
    minutes: int


class OwnOptionsPart(Part, frozen=True):
    template = "tournament/parts/own_options.html"
    code: str
    is_over: bool
    may_leave: bool
    may_claim: bool
    is_asking: bool


def for_viewer(at: AtTournament, view: TournamentView, name: str, came_from: str) -> Parts:
    """`came_from` is the table that the viewer has stepped away from, and is not sent back to."""
    guest, you, views = at.visit.guest, view.you, at.room.views
    offered = you.actions if you else ()
    may_enter = at.room.refusal(guest, Action("enter")) is None
    is_asking = you is not None and any(claim.guest == guest for claim in you.claims)
    table = views.table_in_play(guest)
    parts = for_everyone(views).copy()
    parts["status"] = StatusPart(
        code=view.code,
        phase=view.phase,
        stage=view.stage,
        stages=view.stages,
        paused=view.paused,
        situation="asking" if is_asking and not table else _situation(view, table, may_enter),
        place=you.place if you and view.stage else None,
        entrants=len(view.standings) if view.stage else 0,
        table=table,
        follows=table not in (None, came_from),
        may_resume="resume" in offered and guest != view.host,
    )
    parts["entry"] = EntryPart(view.code, name) if may_enter and not is_asking else AbsentPart("entry")
    parts["banner"] = _banner(at, view)
    hosting = HostingPart(view.code, view.phase, offered, _minutes(view))
    parts["host-controls"] = hosting if guest == view.host else AbsentPart("host-controls")
    is_shut_out = you is not None and you.news in ("removed", "banned")
    parts["own-options"] = OwnOptionsPart(
        code=view.code,
        is_over=view.phase == "finished",
        may_leave="leave" in offered,
        may_claim=not (is_shut_out or table) and any(claimable(at.room, guest)),
        is_asking=is_asking,
    )
    if guest in views.positions and isinstance(own := parts[RANK_IDS[views.positions[guest]]], RankPart):
        parts[own.id] = replace(own, mine=True)
    return parts


def _banner(at: AtTournament, view: TournamentView) -> Part:
    you = view.you
    if you and (asked := [claim for claim in you.claims if claim.guest != you.guest]):
        return RequestsPart.of(asked, may_ban=you.guest == view.host)
    return TakeBackPart(at.path, you.take_back) if you and you.take_back else AbsentPart("banner")


def _situation(view: TournamentView, table: str | None, may_enter: bool) -> Situation:
    you = view.you
    if you and you.news and (you.place is None or you.news == "claim_declined"):
        return you.news
    if you is None or you.place is None:
        if may_enter:
            return "invited"
        return "full" if view.stage < view.stages and len(view.standings) >= MOST_ENTRANTS else "watching"
    if view.phase == "finished":
        return "won" if you.place == 1 else "placed"
    if view.phase != "playing":
        return "entered" if view.phase == "lobby" else "resting"
    return "seated" if table else "done" if you.table else "late"


def _minutes(view: TournamentView) -> int:
    only_the_final = 2 <= len(view.standings) <= view.rules.seats
    return terms.estimated_minutes(1 if only_the_final else view.stages, view.rules.match_rounds)
