"""All that a guest can do in a tournament, a row for each command."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from blackjack.game.room import claims, handover, moderation
from blackjack.game.room.commands import HOST, Action, Command, Commands, Need, Request, Situation
from blackjack.game.room.roster import Member
from blackjack.game.room.state import Change, Moment
from blackjack.game.value import Value
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import Sentence, sentence
from blackjack.tournament import entrants, stages
from blackjack.tournament.state import Tournament
from blackjack.tournament.terms import MOST_ENTRANTS

ANYONE_RESUMES_AFTER = 300

_At = Situation[Tournament]


class TournamentAction(Value, frozen=True, forbid_unknown_fields=True):
    action: Literal["enter", "leave", "resume", "start", "next", "pause", "remove", "reassign"]
    guest: str | None = None
    to: str | None = None

    def as_action(self) -> Action:
        return Action(self.action, guest=self.guest, to=self.to)


def _has_entered(at: _At) -> bool:
    return at.member is not None and at.room.plays(at.member)


def _may_resume(at: _At) -> bool:
    return at.is_host or (_has_entered(at) and at.now - (at.room.paused_at or 0) >= ANYONE_RESUMES_AFTER)


def _start(tournament: Tournament, _: Request, now: float) -> Tournament:
    """As a break that has just ended, so that the first stage is seated like any other."""
    fits_one_table = len(tournament.present) <= tournament.rules.seats
    return replace(tournament, stages=1 if fits_one_table else tournament.stages, phase="break", break_ends=now)


def _remove(tournament: Tournament, request: Request, _: float) -> Tournament:
    member = _chosen(tournament, request.action.guest)
    if member.id == tournament.host:
        return entrants.leave(tournament, member)
    return tournament.without_claims(to=[member.id]).with_members(replace(member, removed=True))


def _reassign(tournament: Tournament, request: Request, now: float) -> Tournament:
    """An entrant keeps their name. One who has asked to be that member gets the member's."""
    old = _chosen(tournament, request.action.guest)
    guest = request.action.to or ""
    new = tournament.roster.held.get(guest)
    claim = claims.waiting(tournament, guest)
    if guest == old.guest:
        raise Invalid(sentence("Choose two different guests."))
    if claim and claim.member == old.id and guest != request.guest:
        return handover.give(tournament, old, guest, now)
    if new is None or not tournament.plays(new):
        raise Invalid(sentence("Choose a guest who has entered, or who has asked to be that guest."))
    if tournament.phase == "playing" and tournament.seats_of(old) and tournament.seats_of(new):
        raise Invalid(sentence("Both guests have a seat in this stage. Wait for the break, or use another phone."))
    tournament = handover.give(tournament, old, guest, now)
    return tournament.with_members(tournament.roster.named(tournament.roster[old.id], new.name))


def _chosen(tournament: Tournament, guest: str | None) -> Member:
    member = tournament.roster.held.get(guest or "")
    if member is None or not tournament.plays(member):
        raise Invalid(sentence("Choose a guest who is in this tournament."))
    return member


def _carry_on(before: Tournament, after: Tournament, _: Request, moment: Moment) -> Change[Tournament]:
    after = entrants.follow_members(before.roster, after)
    return Change(stages.next_stage(after, moment) if after.break_ends == moment.now else after)


_NOT_OVER: Need[_At] = Need(
    lambda at: at.room.phase != "finished", sentence("This tournament is over. Look at its results.")
)
_NOT_REMOVED: Need[_At] = Need(
    lambda at: not (at.member and at.member.removed),
    sentence("The host removed you from this tournament. You can still watch."),
)
_NOBODY = sentence("Nobody has entered yet.")


def _for_host(
    when: Callable[[_At], object], otherwise: Sentence, does: Callable[[Tournament, Request, float], Tournament]
) -> Command[Tournament, _At]:
    return Command((HOST, _NOT_OVER, Need(when, otherwise)), does)


_ACTIONS: dict[str, Command[Tournament, _At]] = {
    "enter": Command(
        (
            _NOT_OVER,
            Need(lambda at: not _has_entered(at), sentence("You have entered already.")),
            _NOT_REMOVED,
            Need(
                lambda at: not at.room.final_has_begun,
                sentence("The final has begun, so nobody can enter. You can still watch."),
            ),
            Need(
                lambda at: len(at.room.present) < MOST_ENTRANTS,
                sentence(
                    "This tournament is full, with %(most)s guests. Watch until someone leaves.", most=MOST_ENTRANTS
                ),
            ),
        ),
        entrants.enter,
        uses_profile=True,
        harmless=_has_entered,
    ),
    "leave": Command(
        (_NOT_OVER, Need(_has_entered, sentence("You are not in this tournament."))),
        lambda tournament, request, _: entrants.leave(tournament, tournament.roster.held[request.guest]),
    ),
    "resume": Command(
        (
            _NOT_OVER,
            Need(lambda at: at.room.paused, sentence("The tournament isn't paused.")),
            Need(_may_resume, sentence("Ask the host to resume. After five minutes of pause, any entrant can.")),
        ),
        lambda tournament, _, now: stages.wind_break(replace(tournament, paused_at=None), now),
    ),
    "start": Command(
        (
            HOST,
            _NOT_OVER,
            Need(lambda at: at.room.phase == "lobby", sentence("The tournament has started already.")),
            Need(
                lambda at: len(at.room.present) >= 2,
                sentence("A tournament needs two guests. Wait until they have entered."),
            ),
        ),
        _start,
    ),
    "next": _for_host(
        lambda at: at.room.phase == "break" and not at.room.paused,
        sentence("The next stage can start during a break, unless the tournament is paused."),
        lambda tournament, _, now: replace(tournament, break_ends=now),
    ),
    "pause": _for_host(
        lambda at: at.room.phase != "lobby" and not at.room.paused,
        sentence("Nothing is running that could be paused."),
        lambda tournament, _, now: stages.wind_break(replace(tournament, paused_at=now), now),
    ),
    "remove": _for_host(lambda at: at.room.present, _NOBODY, _remove),
    "reassign": _for_host(lambda at: at.room.present, _NOBODY, _reassign),
}


TOURNAMENT = Commands(
    actions=_ACTIONS,
    others={
        **claims.COMMANDS,
        **moderation.COMMANDS,
        "lift_ban": moderation.READMIT,
    },
    situation=Situation[Tournament].of,
    carry_on=_carry_on,
)
