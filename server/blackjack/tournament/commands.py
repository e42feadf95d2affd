"""All that a guest can do in a tournament, a row for each command."""

from collections.abc import Callable

from msgspec.structs import replace

from blackjack.game.actions.situation import REMOVED_FROM_TOURNAMENT
from blackjack.game.room import claims, handover, moderation
from blackjack.game.room.commands import HOST, Command, Commands, Need, Request, Situation
from blackjack.game.room.roster import Member
from blackjack.game.room.state import Change, Moment, code_from
from blackjack.text import parsing
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import Sentence, sentence
from blackjack.tournament import entrants, opening, teams, terms, wording
from blackjack.tournament.actions import details_of
from blackjack.tournament.running import stages
from blackjack.tournament.state import Tournament
from blackjack.tournament.terms import MOST_ENTRANTS

ANYONE_RESUMES_AFTER = 300

_At = Situation[Tournament]
_CHOOSE_AN_ENTRANT = sentence("Choose a guest who is in this tournament.")


def _has_room(at: _At) -> bool:
    return at.room.places_taken(besides=at.member.id if at.member else "") < MOST_ENTRANTS


def _changes_team(at: _At) -> bool:
    name = details_of(at.action).team
    entrant = at.room.entrants.get(at.member.id) if at.member else None
    return (
        name is not None
        and entrant is not None
        and (entrant.team is None or entrant.team != teams.called(at.room, name))
    )


def _may_resume(at: _At) -> bool:
    return at.is_host or (at.plays and at.now - (at.room.paused_at or 0) >= ANYONE_RESUMES_AFTER)


def _start(tournament: Tournament, _: Request, now: float) -> Tournament:
    """As a break that has just ended, so that the first stage is seated like any other."""
    if len(tournament.present) <= tournament.rules.seats:
        tournament = replace(tournament, stages=1, skipped_heats=tournament.stages - 1)
    afresh = {member: replace(entrant, has_bet=False) for member, entrant in tournament.entrants.items()}
    return replace(tournament, entrants=afresh, phase="break", break_ends=now)


def _edit(tournament: Tournament, request: Request, _: float) -> Tournament | None:
    old = opening.terms_of(tournament)
    new = terms.chosen(details_of(request.action).changes, old)
    return None if new == old else opening.with_terms(tournament, new)


def _announce(tournament: Tournament, request: Request, _: float) -> Tournament:
    """No words take it down."""
    text = parsing.message(request.text) if request.text.strip() else ""
    tournament = replace(tournament, announcements=tournament.announcements + 1)
    return wording.with_text(tournament, wording.ANNOUNCEMENT, text, tournament.host)


def _away_entrants(tournament: Tournament) -> list[Member]:
    return [member for member in tournament.playing() if member.id in tournament.away]


def _drop_away(tournament: Tournament, *_: object) -> Tournament:
    for member in _away_entrants(tournament):
        tournament = entrants.leave(tournament, member)
    return tournament


def _hand_over(tournament: Tournament, request: Request, _: float) -> Tournament:
    member = _chosen(tournament, request.action.guest)
    if member.id == tournament.host:
        raise Invalid(sentence("You are the host already. Choose another guest."))
    return replace(tournament, host=member.id)


def _remove(tournament: Tournament, request: Request, _: float) -> Tournament:
    """Also of one who has left an open floor, and so still has a place."""
    member = tournament.roster.held.get(request.action.guest or "")
    if member is None or not entrants.is_in_the_running(tournament, member):
        raise Invalid(_CHOOSE_AN_ENTRANT)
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
    has_two_seats = tournament.phase == "playing" and tournament.seats_of(old) and tournament.seats_of(new)
    if has_two_seats and not tournament.open_floor:  # which has no break to wait for
        raise Invalid(sentence("Both guests have a seat in this stage. Wait for the break, or use another phone."))
    tournament = handover.give(tournament, old, guest, now)
    return tournament.with_members(tournament.roster.named(tournament.roster[old.id], new.name))


def _chosen(tournament: Tournament, guest: str | None) -> Member:
    member = tournament.roster.held.get(guest or "")
    if member is None or not tournament.plays(member):
        raise Invalid(_CHOOSE_AN_ENTRANT)
    return member


def _carry_on(before: Tournament, after: Tournament, request: Request, moment: Moment) -> Change[Tournament]:
    if request.action.action == "play_again":
        sequel = opening.sequel_of(after, code_from(moment.secret, "sequel"), moment.now)
        return Change(replace(after, sequel=sequel.code), (sequel,))
    if request.action.action == "erase" and any(
        one.guest == request.guest and one.was_opener for one in before.roster.earlier
    ):
        after = after.without_talk_by(after.opener)  # they may have written them before they lost the member
    after = entrants.follow_members(before.roster, after)
    if after.break_ends == moment.now:
        after = stages.next_stage(after, moment)
    return Change(stages.wound(after, moment.now))


_NOT_OVER: Need[_At] = Need(
    lambda at: at.room.phase != "finished", sentence("This tournament is over. Look at its results.")
)
_NOT_REMOVED: Need[_At] = Need(lambda at: not (at.member and at.member.removed), REMOVED_FROM_TOURNAMENT)
_NOBODY = sentence("Nobody has entered yet.")


def _for_host(
    when: Callable[[_At], object], otherwise: Sentence, does: Callable[[Tournament, Request, float], Tournament]
) -> Command[Tournament, _At]:
    return Command(HOST, _NOT_OVER, Need(when, otherwise), does=does)


_ACTIONS: dict[str, Command[Tournament, _At]] = {
    "enter": Command(
        _NOT_OVER,
        Need(lambda at: not at.plays or _changes_team(at), sentence("You have entered already.")),
        _NOT_REMOVED,
        Need(
            lambda at: at.room.phase == "lobby" or not _changes_team(at),
            sentence("The tournament has started, so you stay in your team."),
        ),
        Need(
            lambda at: at.room.open_floor or not at.room.in_last_stage,
            sentence("The final has begun, so nobody can enter. You can still watch."),
        ),
        Need(
            lambda at: not (at.room.open_floor and at.room.closing),
            sentence("The last rounds are being played, so nobody can enter. You can still watch."),
        ),
        Need(
            _has_room,
            sentence("This tournament is full, with %(most)s guests. Watch until someone leaves.", most=MOST_ENTRANTS),
        ),
        does=entrants.enter,
        uses_profile=True,
        harmless=lambda at: at.plays and not _changes_team(at),
    ),
    "leave": Command(
        _NOT_OVER,
        Need(lambda at: at.plays, sentence("You are not in this tournament.")),
        does=lambda tournament, request, _: entrants.leave(tournament, tournament.roster.held[request.guest]),
    ),
    "resume": Command(
        _NOT_OVER,
        Need(lambda at: at.room.paused, sentence("The tournament isn't paused.")),
        Need(_may_resume, sentence("Ask the host to resume. After five minutes of pause, any entrant can.")),
        does=lambda tournament, _, now: stages.resumed(tournament, now),
    ),
    "take_over": Command(
        Need(
            lambda at: at.room.is_opener(at.guest) and not at.is_host,
            sentence("Only the guest who opened this tournament can take it back from its host."),
        ),
        does=lambda tournament, *_: replace(tournament, host=tournament.opener),
    ),
    "start": Command(
        HOST,
        _NOT_OVER,
        Need(lambda at: at.room.phase == "lobby", sentence("The tournament has started already.")),
        Need(
            lambda at: len(at.room.present) >= 2,
            sentence("A tournament needs two guests. Wait until they have entered."),
        ),
        does=_start,
    ),
    "next": _for_host(
        lambda at: at.room.phase == "break" and not at.room.paused,
        sentence("The next stage can start during a break, unless the tournament is paused."),
        lambda tournament, _, now: replace(tournament, break_ends=now),
    ),
    "pause": _for_host(
        lambda at: at.room.phase != "lobby" and not at.room.paused,
        sentence("Nothing is running that could be paused."),
        lambda tournament, _, now: replace(tournament, paused_at=now),
    ),
    "finish": _for_host(
        lambda at: at.room.phase == "playing" and not at.room.closing,
        sentence("No stage is running that could be ended."),
        lambda tournament, *_: replace(tournament, closing=True),
    ),
    "drop_away": _for_host(
        lambda at: at.room.phase == "lobby" and _away_entrants(at.room),
        sentence("You can drop guests who are away until the tournament starts. Nobody is to be dropped now."),
        _drop_away,
    ),
    "remove": _for_host(lambda at: at.room.entrants, _NOBODY, _remove),
    "reassign": _for_host(lambda at: at.room.present, _NOBODY, _reassign),
    "hand_over": _for_host(
        lambda at: any(entrant.member != at.room.host for entrant in at.room.present),
        sentence("Wait until another guest has entered."),
        _hand_over,
    ),
    "announce": Command(HOST, does=_announce),
    "play_again": Command(
        HOST,
        Need(lambda at: at.room.phase == "finished", sentence("You can play again once this tournament is over.")),
        Need(lambda at: not at.room.sequel, sentence("The next tournament is open already.")),
        does=lambda tournament, *_: tournament,  # its code is drawn in `_carry_on`
        harmless=lambda at: at.is_host and at.room.sequel,
    ),
}


TOURNAMENT = Commands(
    actions=_ACTIONS,
    others={
        **claims.COMMANDS,
        **moderation.COMMANDS,
        "lift_ban": moderation.READMIT,
        "edit": Command(
            HOST,
            Need(
                lambda at: opening.comes_in_time(at.room, details_of(at.action).changes),
                sentence(
                    "It is too late to change that. After the start you can change the name, the description, "
                    "and the minutes of an open floor that is still running."
                ),
            ),
            does=_edit,
        ),
    },
    situation=Situation[Tournament].of,
    carry_on=_carry_on,
)
