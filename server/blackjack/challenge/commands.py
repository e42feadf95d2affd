"""All that a guest can do in a challenge, a row for each command."""

from typing import Any, Literal

from msgspec.structs import replace

from blackjack.challenge.state import Challenge, DailyFinished, Entrant
from blackjack.game.room import claims, moderation
from blackjack.game.room.commands import HOST, Command, Commands, Need, Request, Situation
from blackjack.game.room.roster import Roster
from blackjack.game.room.state import Change, Moment, code_from
from blackjack.game.rules.names import NAMELESS_GUEST
from blackjack.game.table.avatars import PICTURES
from blackjack.game.table.state import without
from blackjack.game.value import Value
from blackjack.text.refusals import Forbidden
from blackjack.text.sentences import sentence

_At = Situation[Challenge]


class ChallengeAction(Value, frozen=True, forbid_unknown_fields=True):
    action: Literal["enter", "close"]
    passphrase: str | None = None


def with_result(challenge: Challenge, result: Entrant, par: int, now: float) -> Change[Challenge] | None:
    """Once, and only for the attempt that counts."""
    member = challenge.roster[result.member]
    entrant = challenge.entrants.get(member.id)
    if entrant is None or entrant.finished or entrant.attempt != result.attempt:
        return None
    challenge = replace(challenge.next_version(), par=par, active_at=now)
    events = (DailyFinished(member.guest, challenge.day.date),) if challenge.day and not member.erased else ()
    return Change(challenge.with_entrant(replace(result, member=member.id)), events)


def _enter(challenge: Challenge, request: Request, _: float) -> Challenge:
    """Its attempt's code is drawn in `_carry_on`. The daily shows no names, and so needs none."""
    member = challenge.roster.member_for(request.guest)
    if challenge.day:
        member = replace(member, name=request.profile.name, label=request.profile.name or str(NAMELESS_GUEST))
    else:
        member = challenge.roster.named(member, request.name_for(member))
    picture = request.profile.picture or member.picture or PICTURES[len(challenge.entrants) % len(PICTURES)]
    return challenge.with_members(replace(member, picture=picture)).with_entrant(Entrant(member.id, ""))


def _carry_on(before: Challenge, after: Challenge, request: Request, moment: Moment) -> Change[Challenge]:
    if (entrant := after.entrant_for(request.guest)) and not entrant.attempt:
        after = after.with_entrant(replace(entrant, attempt=code_from(moment.secret, "attempt")))
    return Change(_follow_members(before.roster, after))


def _follow_members(before: Roster, challenge: Challenge) -> Challenge:
    """Of two members who are made one, the one who was asked for keeps their attempt, or else gets the other's."""
    for changed in challenge.roster.changed_since(before):
        member = challenge.roster[changed.id]
        entrants = challenge.entrants
        was_counted = changed.id in entrants and before.members.get(changed.id, changed).alias_of is None
        if changed.alias_of and was_counted and member.id not in entrants:
            challenge = replace(challenge, entrants=without(entrants, changed.id))
            challenge = challenge.with_entrant(replace(entrants[changed.id], member=member.id))
        elif challenge.day and member.name and member.label != member.name:
            # A number would tell of another guest's name.
            challenge = challenge.with_members(replace(member, label=member.name))
    return challenge


def _has_room(at: _At) -> bool:
    most = at.room.most_entrants
    return most is None or len(at.room.entrants) < most


_OPEN: Need[_At] = Need(lambda at: not at.room.closed, sentence("This challenge is closed. Look at its results."))
_NOT_DAILY: Need[_At] = Need(
    lambda at: at.room.day is None,
    sentence("The daily challenge has no host, and shows no names. To play on another device, sign in there."),
    Forbidden,
)
_SHARED: dict[str, Command[Any, Any]] = {
    **{name: row.needing_first(_NOT_DAILY) for name, row in claims.COMMANDS.items()},
    **moderation.COMMANDS,
    "lift_ban": moderation.READMIT,
}

CHALLENGE = Commands(
    actions={
        "enter": Command(
            Need(lambda at: not (at.member and at.member.banned), claims.BANNED, Forbidden),
            Need(lambda at: not at.plays, sentence("You have entered already.")),
            _OPEN,
            Need(
                lambda at: at.room.day is None or at.now < at.room.day.ends_at,
                sentence("That day is over. Play today's challenge."),
            ),
            Need(_has_room, sentence("This challenge is full. Ask its host to make another.")),
            does=_enter,
            uses_profile=True,
            harmless=lambda at: at.plays,
        ),
        "close": Command(HOST, _OPEN, does=lambda challenge, *_: replace(challenge, closed=True)),
    },
    others=_SHARED,
    situation=Situation[Challenge].of,
    carry_on=_carry_on,
)
