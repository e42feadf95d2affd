"""Every action on a tournament: who may take it, when it is offered, and what it does."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from blackjack.game.errors import Forbidden, Invalid, NotNow
from blackjack.game.sentences import sentence
from blackjack.game.table import Moment
from blackjack.game.value import Value
from blackjack.tournament import entrants, stages
from blackjack.tournament.state import MOST_ENTRANTS, Claim, Entrant, Tournament

ActionName = Literal["enter", "leave", "resume", "start", "next", "pause", "remove", "reassign"]

ANYONE_RESUMES_AFTER = 300


class TournamentAction(Value, frozen=True, forbid_unknown_fields=True):
    action: ActionName
    guest: str | None = None
    to: str | None = None


class _Request(NamedTuple):
    guest: str
    action: TournamentAction
    moment: Moment
    name: str | None
    picture: str


class _Kind(NamedTuple):
    hosts_only: bool
    why_not: Callable[[Tournament, str, float], str | None]  # None if the action is offered
    do: Callable[[Tournament, _Request], Tournament]


def apply(
    tournament: Tournament,
    guest: str,
    action: TournamentAction,
    moment: Moment,
    name: str | None = None,
    picture: str = "",
) -> Tournament | None:
    """`name` is that of the guest who enters, or is reassigned to. It is None if there is no such guest."""
    kind = _KINDS[action.action]
    if kind.hosts_only and guest != tournament.host:
        raise Forbidden(sentence("Only the host can do that. Ask them."))
    if action.action == "enter" and tournament.status(guest) == "present":
        return None
    if reason := why_not(tournament, guest, action.action, moment.now):
        raise NotNow(reason)
    return kind.do(tournament, _Request(guest, action, moment, name, picture)).changed_at(moment.now)


def offered(tournament: Tournament, guest: str, now: float) -> tuple[ActionName, ...]:
    hosting = guest == tournament.host
    allowed = [name for name, kind in _KINDS.items() if hosting or not kind.hosts_only]
    return tuple(name for name in allowed if why_not(tournament, guest, name, now) is None)


def why_not(tournament: Tournament, guest: str, action: ActionName, now: float) -> str | None:
    if tournament.phase == "finished":
        return _OVER
    return _KINDS[action].why_not(tournament, guest, now)


# Made once, since every view asks which actions are offered.
_OVER = sentence("This tournament is over. Look at its results.")
_ENTERED = sentence("You have entered already.")
_REMOVED = sentence("The host removed you from this tournament. You can still watch.")
_TOO_LATE = sentence("The final has begun, so nobody can enter. You can still watch.")
_FULL = sentence("This tournament is full, with %(most)s guests. Watch until someone leaves.", most=MOST_ENTRANTS)
_NOT_ENTERED = sentence("You are not in this tournament.")
_NOT_PAUSED = sentence("The tournament isn't paused.")
_HOST_RESUMES = sentence("Ask the host to resume. After five minutes of pause, any entrant can.")
_STARTED = sentence("The tournament has started already.")
_TOO_FEW = sentence("A tournament needs two guests. Wait until they have entered.")
_NO_BREAK = sentence("The next stage can start during a break, unless the tournament is paused.")
_NOT_RUNNING = sentence("Nothing is running that could be paused.")
_NOBODY = sentence("Nobody has entered yet.")


def _why_not_enter(tournament: Tournament, guest: str, now: float) -> str | None:
    if (status := tournament.status(guest)) in ("present", "removed"):
        return _ENTERED if status == "present" else _REMOVED
    if tournament.final_has_begun:
        return _TOO_LATE
    return _FULL if len(tournament.present) >= MOST_ENTRANTS else None


def _why_not_leave(tournament: Tournament, guest: str, now: float) -> str | None:
    return None if tournament.status(guest) == "present" else _NOT_ENTERED


def _why_not_resume(tournament: Tournament, guest: str, now: float) -> str | None:
    if tournament.paused_at is None:
        return _NOT_PAUSED
    waited = tournament.status(guest) == "present" and now - tournament.paused_at >= ANYONE_RESUMES_AFTER
    return None if guest == tournament.host or waited else _HOST_RESUMES


def _why_not_start(tournament: Tournament, guest: str, now: float) -> str | None:
    if tournament.phase != "lobby":
        return _STARTED
    return _TOO_FEW if len(tournament.present) < 2 else None


def _why_not_next(tournament: Tournament, guest: str, now: float) -> str | None:
    return None if tournament.phase == "break" and not tournament.paused else _NO_BREAK


def _why_not_pause(tournament: Tournament, guest: str, now: float) -> str | None:
    return _NOT_RUNNING if tournament.phase == "lobby" or tournament.paused else None


def _why_not_choose(tournament: Tournament, guest: str, now: float) -> str | None:
    return None if tournament.present else _NOBODY


def _enter(tournament: Tournament, request: _Request) -> Tournament:
    if not request.name:
        raise Invalid(sentence("Type a name, so that your friends know who you are."))
    return entrants.enter(tournament, request.guest, request.name, request.picture)


def _leave(tournament: Tournament, request: _Request) -> Tournament:
    return entrants.leave(tournament, request.guest)


def _resume(tournament: Tournament, request: _Request) -> Tournament:
    return stages.wind_break(replace(tournament, paused_at=None), request.moment.now)


def _start(tournament: Tournament, request: _Request) -> Tournament:
    return stages.start(tournament, request.moment)


def _next(tournament: Tournament, request: _Request) -> Tournament:
    return stages.next_stage(tournament, request.moment)


def _pause(tournament: Tournament, request: _Request) -> Tournament:
    return stages.wind_break(replace(tournament, paused_at=request.moment.now), request.moment.now)


def _remove(tournament: Tournament, request: _Request) -> Tournament:
    guest = _chosen(tournament, request).guest
    return entrants.leave(tournament, guest, removed=guest != tournament.host)


def _reassign(tournament: Tournament, request: _Request) -> Tournament:
    old = _chosen(tournament, request)
    new = request.action.to
    if new is None or request.name is None:
        raise Invalid(sentence("Choose the guest on the new phone."))
    keeps_name = Claim(new, old.guest) in tournament.claims or not request.name
    return entrants.reassign(tournament, old, new, old.name if keeps_name else request.name)


def _chosen(tournament: Tournament, request: _Request) -> Entrant:
    if tournament.status(request.action.guest) != "present":
        raise Invalid(sentence("Choose a guest who is in this tournament."))
    return tournament.entrants[str(request.action.guest)]


_KINDS: dict[ActionName, _Kind] = {
    "enter": _Kind(False, _why_not_enter, _enter),
    "leave": _Kind(False, _why_not_leave, _leave),
    "resume": _Kind(False, _why_not_resume, _resume),
    "start": _Kind(True, _why_not_start, _start),
    "next": _Kind(True, _why_not_next, _next),
    "pause": _Kind(True, _why_not_pause, _pause),
    "remove": _Kind(True, _why_not_choose, _remove),
    "reassign": _Kind(True, _why_not_choose, _reassign),
}
