"""A member returns without anyone agreeing: to a guest who lost it lately, or by a recovery link."""

from msgspec.structs import replace

from blackjack.game.room.commands import Request
from blackjack.game.room.handover import give
from blackjack.game.room.roster import EarlierHolder, Member
from blackjack.game.room.state import RoomState, State
from blackjack.game.rules.names import NAMELESS_GUEST


def right_to_take_back(room: RoomState, guest: str, now: float, member: Member | None = None) -> EarlierHolder | None:
    """To that member, or to the one that they lost last."""
    theirs = [one for one in room.roster.earlier if one.guest == guest and one.until > now]
    wanted = [one for one in theirs if (member is None or one.member == member.id) and _can_be_used(room, one)]
    return max(wanted, key=lambda one: one.lost_at, default=None)


def take_back(room: State, right: EarlierHolder, request: Request, now: float) -> State:
    """It is final: whoever held the member since must ask again. A name that they gave it goes with them."""
    member = room.roster[right.member]
    is_welcome = _has_come_afresh(room, right.guest)
    room = replace(room, active_at=now)
    if not _may_have(room, member, right.guest):
        return _without_later_holders(_as_opener(room, right.guest), right)
    room = _without_later_holders(give(_leaving_what_came_since(room, right), member, right.guest, now), right)
    room = _as_opener(room, right.guest) if right.was_opener else room
    if right.name and not member.erased:
        room = room.with_members(room.roster.named(room.roster[member.id], right.name))
    if (right.removed if member.erased else member.removed) and not (is_welcome or room.opener == member.id):
        return room.with_members(replace(room.roster[member.id], removed=True, erased=False))
    return _named_again(room, member, request)


def recover(room: State, request: Request, now: float) -> State:
    """By a link from whoever runs the server, against which nobody can take the member back."""
    member = room.roster[room.opener]
    if member.guest != request.guest and _may_have(room, member, request.guest):
        room = _named_again(give(room, member, request.guest, now), member, request)
    earlier = [
        replace(one, until=0, name="") if one.member == member.id or one.was_opener else one
        for one in room.roster.earlier
    ]
    return replace(_as_opener(room.with_earlier(*earlier), request.guest), recovered_by=request.action.amount or 0)


def may_be_taken_back(room: RoomState, now: float) -> bool:
    """The opener's role, that is."""
    return any(one.was_opener and one.until > now for one in room.roster.earlier)


def _may_have(room: RoomState, member: Member, guest: str) -> bool:
    own = room.roster.held.get(guest)
    return own is None or own is member or room.may_merge(own, member)


def _has_come_afresh(room: RoomState, guest: str) -> bool:
    """Then what the host did to whoever held their first member must not fall on them."""
    own = room.roster.member_for(guest)
    return room.has_played(own) and not own.removed


def _can_be_used(room: RoomState, right: EarlierHolder) -> bool:
    """A ban would spread from one member to the other. It can't stop the opener, or it would be used to."""
    member, guest = room.roster[right.member], right.guest
    spreads_a_ban = room.roster.member_for(guest).banned or (member.banned and _has_come_afresh(room, guest))
    return right.was_opener or (not spreads_a_ban and _may_have(room, member, guest))


def _as_opener(room: State, guest: str) -> State:
    """Where two members can't be made one, the roles go from one to the other, with their words."""
    old, heir = room.roster[room.opener], room.roster.held[guest]
    if heir is old:
        return room
    room = replace(room, opener=heir.id, host=heir.id if room.host == old.id else room.host)
    room = room.with_earlier(*[one for one in room.roster.earlier if not (one.guest == guest and one.was_opener)])
    room = room.with_members(replace(heir, banned=False, removed=False))
    return _with_words_moved(room, room.roster.ids_of(old), heir)


def _leaving_what_came_since(room: State, right: EarlierHolder) -> State:
    """Its holder may have had their own member made one with it. They lose that too, but keep its roles and words."""
    member = room.roster[right.member]
    joined = right.joined.split()
    keeps_room = room.opener == member.id and not right.was_opener
    keeps_host = room.host == member.id and (keeps_room or (right.host_joined and not right.was_opener))
    if not (keeps_room or keeps_host or {room.named_by, *(said.member for said in room.talk)} & {*joined}):
        return room
    fresh = Member(room.roster.next_id, member.guest, removed=member.erased, erased=member.erased)
    room = _with_words_moved(room.with_members(fresh), joined, fresh)
    if keeps_host:
        room = replace(room, host=fresh.id)
    if keeps_room:
        openers = [one for one in room.roster.earlier if one.was_opener and one.member == member.id]
        earlier = [replace(one, member=fresh.id) if one in openers else one for one in room.roster.earlier]
        room = replace(room.with_earlier(*earlier), opener=fresh.id)
    return room


def _with_words_moved(room: State, writers: list[str], heir: Member) -> State:
    talk = tuple(replace(said, member=heir.id) if said.member in writers else said for said in room.talk)
    return replace(room, talk=talk, named_by=heir.id if room.named_by in writers else room.named_by)


def _without_later_holders(room: State, right: EarlierHolder) -> State:
    """Nor does erasing one of them touch the room's name and words any more."""
    earlier = [
        replace(one, until=0, was_opener=False, name="")
        if (one.member == right.member or (one.was_opener and right.was_opener)) and one.lost_at >= right.lost_at
        else one
        for one in room.roster.earlier
    ]
    return room.with_earlier(*earlier)


def _named_again(room: State, member: Member, request: Request) -> State:
    """One who has no name to give, and goes on playing without being asked for one, is "Guest"."""
    if not member.erased:
        return room
    member = replace(room.roster[member.id], erased=False)
    name = request.text or member.name or request.profile.name
    shown = name or (str(NAMELESS_GUEST) if room.owner or room.plays(member) else "")
    named = room.roster.named(member, shown)
    return room.with_members(replace(named, name=name, picture=member.picture or request.profile.picture))
