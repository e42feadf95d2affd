"""The host's desk. It is several parts, so that a change to one leaves what is typed or chosen in another."""

from typing import NamedTuple

from blackjack.tournament import terms
from blackjack.tournament.terms import Phase
from blackjack.tournament.view import TournamentView
from blackjack.web.render.part import AbsentPart, Part, Parts
from blackjack.web.room.at_room import AtTournament
from blackjack.web.tournament.invitation import PassingAddress, expected_minutes, passing_address
from blackjack.web.tournament.parts.stage import is_awaited

_MORE_MINUTES = (5, 15)
_LONGEST_FLOOR = 600
_NO_DESK: Parts = {
    id_: AbsentPart(id_) for id_ in ("host-controls", "announcing", "absent", "handing-over", "host-links")
}


class ControlsPart(Part, frozen=True):
    template = "tournament/hosting/controls.html"
    code: str
    phase: Phase
    actions: tuple[str, ...]
    minutes: int
    longer: tuple[tuple[int, int], ...]  # minutes to add, and the length that this makes
    passing_address: PassingAddress | None

    @property
    def ends_after_pause(self) -> bool:
        return self.phase == "playing" and "resume" in self.actions and "finish" not in self.actions


class AnnouncingPart(Part, frozen=True):
    template = "tournament/hosting/announcing.html"
    code: str
    draft: str
    is_posted: bool


class AwayPart(Part, frozen=True):
    template = "tournament/hosting/absent.html"
    labels: tuple[str, ...]
    may_drop: bool


class Successor(NamedTuple):
    guest: str
    label: str


class HandingOverPart(Part, frozen=True):
    template = "tournament/hosting/handing_over.html"
    code: str
    others: tuple[Successor, ...]


class LinksPart(Part, frozen=True):
    template = "tournament/hosting/links.html"
    code: str


def desk(at: AtTournament, view: TournamentView, draft: str) -> Parts:
    if view.you is None or view.you.guest != view.host:
        return _NO_DESK
    offered = view.you.actions
    warning = passing_address(at.visit) if is_awaited(view, at.visit.lobby.clock()) else None
    parts = _NO_DESK | {
        "host-controls": ControlsPart(view.code, view.phase, offered, _minutes(view), _longer(view), warning),
        "host-links": LinksPart(view.code),
    }
    if "announce" in offered:
        parts["announcing"] = AnnouncingPart(view.code, draft, bool(view.announcement))
    present = [one for one in view.standings if not one.left]
    present.sort(key=lambda one: one.label.casefold())
    if present and view.phase != "finished":
        parts["absent"] = AwayPart(tuple(one.label for one in present if one.away), "drop_away" in offered)
    others = tuple(Successor(one.guest, one.label) for one in present if one.guest != view.host)
    if others and "hand_over" in offered:
        parts["handing-over"] = HandingOverPart(view.code, others)
    return parts


def _minutes(view: TournamentView) -> int:
    only_the_final = not view.open_floor and 2 <= len(view.standings) <= view.rules.seats
    return terms.estimated_minutes(1, view.rules.match_rounds) if only_the_final else expected_minutes(view)


def _longer(view: TournamentView) -> tuple[tuple[int, int], ...]:
    if not view.open_floor or view.phase != "playing" or view.closing:
        return ()
    minutes = view.rules.match_minutes
    return tuple((more, minutes + more) for more in _MORE_MINUTES if minutes + more <= _LONGEST_FLOOR)
