"""A member goes from one guest to another. That changes one pointer, and rewrites no history."""

from msgspec.structs import replace

from blackjack.game.room.commands import Request
from blackjack.game.room.roster import EarlierHolder, Member
from blackjack.game.room.state import RoomState, State

TAKE_BACK_SECONDS = 7 * 24 * 60 * 60


def give(room: State, member: Member, guest: str, now: float) -> State:
    """A member that the guest held already becomes an alias of this one, and passes its roles on."""
    roster = room.roster
    own = roster.held.get(guest)
    own_ids = roster.ids_of(own) if own else []
    loser = EarlierHolder(member.id, member.guest, now, now + TAKE_BACK_SECONDS, room.opener == member.id)
    earlier = [replace(one, member=member.id) if one.member in own_ids else one for one in roster.earlier]
    opener, host, named_by = (member.id if id_ in own_ids else id_ for id_ in (room.opener, room.host, room.named_by))
    banned = (member.banned or (own is not None and own.banned)) and opener != member.id
    room = replace(room, opener=opener, host=opener if banned and host == member.id else host, named_by=named_by)
    room = replace(room, away=tuple([id_ for id_ in room.away if id_ != member.id]))
    room = room.with_earlier(*_strongest(earlier if member.erased else [*earlier, loser], now, (member.id, guest)))
    if own and not member.name:
        member = replace(member, name=own.name, label=own.label, picture=own.picture)
    aliases = [Member(id_, "", alias_of=member.id) for id_ in own_ids]
    room = room.with_members(*aliases, replace(member, guest=guest, banned=banned, removed=banned))
    return room.without_claims(by=guest, to=[member.id, *own_ids])


def right_to_take_back(room: RoomState, guest: str, now: float, member: Member | None = None) -> EarlierHolder | None:
    """To that member, or to the one that they lost last."""
    theirs = [one for one in room.roster.earlier if one.guest == guest and one.until > now]
    wanted = [one for one in theirs if member is None or one.member == member.id]
    return max(wanted, key=lambda one: one.lost_at, default=None)


def take_back(room: State, right: EarlierHolder, request: Request, now: float) -> State:
    """It is final: whoever held the member since must ask again. A name that they gave it goes with them."""
    member = room.roster[right.member]
    if room.opener == member.id and not right.was_opener:
        room = _leave_roles_with(room, member)
    room = _without_rights(give(room, member, right.guest, now), member, since=right.lost_at)
    if member.removed and not (member.erased or room.opener == member.id or room.plays(room.roster[member.id])):
        room = room.with_members(replace(room.roster[member.id], removed=True))
    elif right.renamed and request.profile.name and not member.former:
        room = room.with_members(room.roster.named(room.roster[member.id], request.profile.name))
    return _named_again(replace(room, active_at=now), member, request)


def recover(room: State, request: Request, now: float) -> State:
    """By a link from whoever runs the server, against which nobody can take the member back."""
    member = room.roster[room.opener]
    if member.guest != request.guest:
        room = _named_again(give(room, member, request.guest, now), member, request)
    return replace(_without_rights(room, member, since=0), recovered_by=request.action.amount or 0)


def may_be_taken_back(room: RoomState, now: float) -> bool:
    """The opener's role, that is."""
    return any(one.member == room.opener and one.was_opener and one.until > now for one in room.roster.earlier)


def _strongest(rights: list[EarlierHolder], now: float, spent: tuple[str, str]) -> list[EarlierHolder]:
    """One for each member and guest. A right to the opener's role outweighs any other while it lasts."""
    weakest_first = sorted(rights, key=lambda one: (one.was_opener and one.until > now, one.until))
    by_pair = {(one.member, one.guest): one for one in weakest_first}
    return [one for pair, one in by_pair.items() if pair != spent]


def _leave_roles_with(room: State, member: Member) -> State:
    """The opener had a stranger's member made one with their own. They lose it again, but not their room."""
    fresh = Member(room.roster.next_id, member.guest, removed=member.erased, erased=member.erased)
    earlier = [replace(one, member=fresh.id) if one.was_opener else one for one in room.roster.earlier]
    room = replace(room, opener=fresh.id, host=fresh.id if room.host == member.id else room.host)
    return room.with_members(fresh).with_earlier(*earlier)


def _without_rights(room: State, member: Member, since: float) -> State:
    earlier = [
        replace(one, until=0) if one.member == member.id and one.lost_at >= since else one
        for one in room.roster.earlier
    ]
    return room.with_earlier(*earlier)


def _named_again(room: State, member: Member, request: Request) -> State:
    if not member.erased:
        return room
    member = room.roster[member.id]
    named = room.roster.named(member, request.text or member.name or request.profile.name)
    return room.with_members(replace(named, erased=False, picture=member.picture or request.profile.picture))
