""" "I'm Ana": a friend on a new phone asks for their member, and somebody who is there agrees or declines."""

from typing import Any, Literal

from msgspec.structs import replace

from blackjack.game.room import handover, taking_back
from blackjack.game.room.commands import OWN_ROOM, SHARED, Command, Need, Request, Situation
from blackjack.game.room.roster import Claim, Member
from blackjack.game.room.state import RoomState, State
from blackjack.game.value import Value
from blackjack.text.refusals import Forbidden, Invalid, NotFound, NotNow
from blackjack.text.sentences import sentence

COOL_OFF_SECONDS = 300
_WAITING_BEFORE_ONE_EACH = 10

BANNED = sentence("You are banned here. You can only watch.")
SPENT_LINK = sentence(
    "This link was used already, or is over ten minutes old. Ask whoever runs the server for another."
)
ClaimNews = Literal["claim_declined", "reassigned"]


class ClaimView(Value, frozen=True):
    guest: str
    name: str  # of the asker, if they play here under a name of their own
    old: str
    old_label: str


def waiting(room: RoomState, guest: str | None) -> Claim | None:
    claim = room.roster.claim_by(guest or "")
    return claim if claim and claim.declined_at is None else None


def own_claim(room: RoomState, guest: str) -> ClaimView | None:
    claim = waiting(room, guest)
    return _view(room, guest, claim.member) if claim else None


def to_answer(room: RoomState, guest: str) -> tuple[ClaimView, ...]:
    open_ = [claim for claim in room.roster.claims if claim.declined_at is None]
    return tuple(_view(room, claim.guest, claim.member) for claim in open_ if _may_answer(room, guest, claim))


def to_take_back(room: RoomState, guest: str, now: float) -> ClaimView | None:
    right = taking_back.right_to_take_back(room, guest, now)
    return _view(room, guest, right.member) if right else None


def news(room: RoomState, guest: str) -> ClaimNews | None:
    roster = room.roster
    if (claim := roster.claim_by(guest)) and claim.declined_at is not None and not claim.told:
        return "claim_declined"
    return "reassigned" if guest not in roster.held and room.knows(guest) else None


def _view(room: RoomState, guest: str, wanted: str) -> ClaimView:
    asker = room.roster.held.get(guest)
    member = room.roster[wanted]
    return ClaimView(guest, asker.label if asker and room.plays(asker) else "", member.guest, member.shown_label)


def may_be_asked_for(room: RoomState, member: Member) -> bool:
    if member.bot or member.former or room.owner:
        return False
    return member.id in (room.host, room.opener) or room.has_played(member)


def _may_answer(room: RoomState, guest: str, claim: Claim) -> bool:
    member = room.roster.held.get(guest)
    if member is None or guest == claim.guest:
        return False
    if member.id == room.host:
        return True
    return room.plays(member) and (claim.member == room.host or room.is_away(room.roster[room.host]))


def _ask(room: State, request: Request, now: float) -> State | None:
    """Takes the place of the guest's earlier request."""
    guest = request.guest
    member = room.roster.held.get(request.action.guest or "")
    if member and (right := taking_back.right_to_take_back(room, guest, now, member)):
        return taking_back.take_back(room, right, request, now)
    if (own := room.roster.held.get(guest)) and own.banned:
        raise Forbidden(BANNED)
    earlier = room.roster.claim_by(guest)
    if earlier and _is_cooling_off(earlier, now):
        raise NotNow(sentence("Your last request was declined. You can ask again five minutes after that."))
    if member is None or member is own or not may_be_asked_for(room, member):
        raise Invalid(sentence("Choose who you were here."))
    if earlier and earlier.declined_at is None and earlier.member == member.id:
        return None
    others = [one for one in _without(room, guest) if one.declined_at is None or _is_cooling_off(one, now)]
    open_ = [one.member for one in others if one.declined_at is None]
    if len(open_) >= _WAITING_BEFORE_ONE_EACH and member.id in open_:
        raise NotNow(sentence("Too many guests are waiting for an answer. Try again soon."))
    return room.with_claims(*others, Claim(guest, member.id, now))


def _grant(room: State, request: Request, now: float) -> State:
    claim = _asked_about(room, request)
    return handover.give(room, room.roster[claim.member], claim.guest, now)


def _drop(room: State, request: Request, now: float) -> State | None:
    """The asker takes it back, or somebody declines."""
    if request.action.guest == request.guest:
        return room.with_claims(*_without(room, request.guest)) if waiting(room, request.guest) else None
    claim = _asked_about(room, request)
    return room.with_claims(*_without(room, claim.guest), replace(claim, declined_at=now))


def _asked_about(room: RoomState, request: Request) -> Claim:
    if claim := waiting(room, request.action.guest):
        return claim
    raise NotFound(sentence("That request has been answered or taken back."))


def _is_cooling_off(claim: Claim, now: float) -> bool:
    return claim.declined_at is not None and now < claim.declined_at + COOL_OFF_SECONDS


def _without(room: RoomState, guest: str) -> list[Claim]:
    return [claim for claim in room.roster.claims if claim.guest != guest]


def _answers(at: Situation[Any]) -> bool:
    """Whoever could have answered a request that is gone hears that it is gone."""
    if claim := waiting(at.room, at.action.guest):
        return _may_answer(at.room, at.guest, claim)
    return at.is_host or at.plays


_MAY_ANSWER: Need[Situation[Any]] = Need(
    _answers,
    sentence("The host answers that. Another guest who plays here can if the host is away, but never whoever asked."),
    Forbidden,
)
_MAY_DROP = _MAY_ANSWER._replace(holds=lambda at: at.action.guest == at.guest or _answers(at))

COMMANDS: dict[str, Command[Any, Situation[Any]]] = {
    "claim": Command(OWN_ROOM, SHARED, does=_ask, quiet=True, uses_profile=True),
    "grant": Command(_MAY_ANSWER, OWN_ROOM, does=_grant, quiet=True),
    "drop_claim": Command(_MAY_DROP, OWN_ROOM, does=_drop, quiet=True),
    "recover": Command(
        Need(lambda at: (at.action.amount or 0) > at.room.recovered_by, SPENT_LINK, NotFound),
        OWN_ROOM,
        does=taking_back.recover,
        uses_profile=True,
    ),
}
