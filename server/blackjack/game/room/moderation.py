"""Names, bans and erasure. Each changes a member's one row, and every page and record follows from that."""

from typing import Any

from msgspec.structs import replace

from blackjack.game.room import taking_back
from blackjack.game.room.commands import HOST, OWN_ROOM, Command, Need, Request, RoomNeed, Situation
from blackjack.game.room.roster import Member
from blackjack.game.room.state import RoomState, State
from blackjack.text.refusals import Forbidden, Invalid
from blackjack.text.sentences import sentence

_CHOOSE_ANOTHER = sentence("Choose another guest who has been here, and not a bot.")


def own_to_change(room: RoomState, guest: str) -> Member | None:
    """A member who was shut out keeps the name and picture that they had then. One who is not shown gets none."""
    member = room.roster.held.get(guest)
    if member is None or member.removed or member.former:
        return None
    return member if member.label or member.id in (room.host, room.opener) or room.has_played(member) else None


def _rename(room: State, request: Request, _: float) -> State | None:
    member = own_to_change(room, request.guest)
    if member is None or member.name == request.text:
        return None
    return room.with_members(room.roster.named(member, request.text))


def set_picture(room: State, request: Request, _: float) -> State | None:
    member = own_to_change(room, request.guest)
    if member is None or member.picture == request.text:
        return None
    return room.with_members(replace(member, picture=request.text))


def _name_room(room: State, request: Request, _: float) -> State | None:
    if room.name == request.text:
        return None
    return replace(room, name=request.text, named_by=room.roster.held[request.guest].id)


def _ban(room: State, request: Request, _: float) -> State | None:
    """Also of a guest who has only asked for a member."""
    guest = request.action.guest or ""
    member = room.roster.member_for(guest)
    if not (guest in room.roster.held or room.roster.claim_by(guest)) or member.bot or guest == request.guest:
        raise Invalid(_CHOOSE_ANOTHER)
    if member.id == room.opener:
        raise Invalid(sentence("The guest who opened this can't be banned."))
    if member.banned:
        return None
    room = replace(room, host=room.opener) if member.id == room.host else room
    return room.without_claims(by=guest, to=[member.id]).with_members(replace(member, banned=True, removed=True))


def _lift_ban(room: State, request: Request, _: float) -> State | None:
    member = room.roster.held.get(request.action.guest or "")
    if member is None:
        raise Invalid(_CHOOSE_ANOTHER)
    return room.with_members(replace(member, banned=False)) if member.banned else None


def _readmit(room: State, request: Request, now: float) -> State | None:
    lifted = _lift_ban(room, request, now)
    member = room.roster.held[request.action.guest or ""]
    return lifted and lifted.with_members(replace(member, banned=False, removed=member.erased))


def _erase(room: State, request: Request, _: float) -> State | None:
    """Also of a guest who only asked for a member, or held one earlier."""
    guest = request.guest
    member = room.roster.held.get(guest)
    lost = [one for one in room.roster.earlier if one.guest == guest]
    after = room.without_claims(by=guest, to=[member.id] if member else [])
    after = after.with_earlier(*[one for one in room.roster.earlier if one.guest != guest])
    ids = room.roster.ids_of(member) if member else []
    if room.opener in ids or room.named_by in ids or any(one.was_opener for one in lost):
        after = replace(after, name="", named_by="")
    if member:
        after = after.with_members(replace(member, name="", label="", picture="", erased=True, removed=True))
    return None if after == room else after


_IN_CHARGE = HOST._replace(holds=lambda at: at.is_host or at.room.is_opener(at.guest))
_MAY_DELETE: tuple[Need[Situation[Any]] | RoomNeed[Any], ...] = (
    Need(
        lambda at: at.room.is_opener(at.guest),
        sentence("Only the guest who opened this can delete it. Ask them."),
        Forbidden,
    ),
    OWN_ROOM._replace(otherwise=sentence("This table belongs to a tournament, and can be deleted only with it.")),
    Need(
        lambda at: not taking_back.may_be_taken_back(at.room, at.now),
        sentence("Your earlier device can take its place back for seven days. You can delete this after that."),
    ),
)

COMMANDS: dict[str, Command[Any, Situation[Any]]] = {
    "rename": Command(OWN_ROOM, does=_rename, quiet=True),
    "set_picture": Command(OWN_ROOM, does=set_picture, quiet=True),
    "erase": Command(OWN_ROOM, does=_erase, quiet=True),
    "set_name": Command(_IN_CHARGE, OWN_ROOM, does=_name_room, quiet=True),
    "ban": Command(_IN_CHARGE, OWN_ROOM, does=_ban),
    "lift_ban": Command(_IN_CHARGE, OWN_ROOM, does=_lift_ban, quiet=True),
    "delete": Command(*_MAY_DELETE, does=lambda *_: None),  # the room does it, since no state is left
}

# Lifts a ban in a room that has no lock to keep a removed guest out.
READMIT: Command[Any, Situation[Any]] = Command(_IN_CHARGE, does=_readmit, quiet=True)
