"""A member goes from one guest to another. That changes one pointer, and rewrites no history."""

from msgspec.structs import replace

from blackjack.game.room.roster import EarlierHolder, Member
from blackjack.game.room.state import RoomState, State

TAKE_BACK_SECONDS = 7 * 24 * 60 * 60


def give(room: State, member: Member, guest: str, now: float) -> State:
    """A member that the guest held already becomes an alias of this one, and passes its roles on."""
    roster = room.roster
    own = roster.held.get(guest)
    own_ids = roster.ids_of(own) if own else []
    loser = EarlierHolder(member.id, member.guest, now, now + TAKE_BACK_SECONDS, room.opener == member.id)
    earlier = [*roster.earlier, *(() if member.erased else (loser,))]
    if own:
        earlier = [_after_merging(room, one, own, member) for one in earlier]
    opener, host = (member.id if id_ in own_ids else id_ for id_ in (room.opener, room.host))
    banned = (member.banned or (own is not None and own.banned)) and opener != member.id
    room = replace(room, opener=opener, host=opener if banned and host == member.id else host)
    room = replace(room, away=tuple([id_ for id_ in room.away if id_ != member.id]))
    room = room.with_earlier(*_strongest(earlier, now, (member.id, guest)))
    if own and not member.name:
        member = replace(member, name=own.name, label=own.label, picture=own.picture)
    aliases = [Member(id_, "", alias_of=member.id) for id_ in own_ids]
    room = room.with_members(*aliases, replace(member, guest=guest, banned=banned, removed=banned))
    return room.without_claims(by=guest, to=[member.id, *own_ids])


def _after_merging(room: RoomState, holder: EarlierHolder, own: Member, member: Member) -> EarlierHolder:
    if holder.member not in (own.id, member.id):
        return holder
    other = member if holder.member == own.id else own
    return replace(
        holder,
        member=member.id,
        name=holder.name or (own.name if other is member else ""),
        joined=" ".join([*holder.joined.split(), *room.roster.ids_of(other)]),
        host_joined=holder.host_joined or room.host == other.id,
    )


def _strongest(rights: list[EarlierHolder], now: float, spent: tuple[str, str]) -> list[EarlierHolder]:
    """One for each member and guest. A right to the opener's role outweighs any other while it lasts."""
    weakest_first = sorted(rights, key=lambda one: (one.was_opener and one.until > now, one.until))
    by_pair = {(one.member, one.guest): one for one in weakest_first}
    return [one for pair, one in by_pair.items() if pair != spent]
