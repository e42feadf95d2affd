"""What a table does when its members change: when one goes to a new phone, is banned, or is erased."""

from msgspec.structs import replace

from blackjack.game.room.commands import Overlap
from blackjack.game.room.roster import Member, Roster
from blackjack.game.table import avatars, merging, seating
from blackjack.game.table.state import Table


def follow_members(before: Roster, table: Table, overlap: Overlap) -> Table:
    changed = [member for member in table.roster.changed_since(before) if member.id in before.members]
    if not changed:
        return table  # a move may have ended the round, which must be paid before any merge
    for member in changed:
        if not member.alias_of:
            table = _begin_merging(before, table, member, overlap)
    if not table.live_round:
        table = merging.merge_aliases(table)
    for member in changed:
        if member.former:
            table = _shown_out(table, member)
        elif not member.alias_of and member.guest != before.members[member.id].guest:
            table = _welcomed(table, member)
    return _with_new_host(table) if table.roster[table.host].erased else table


def _begin_merging(before: Roster, table: Table, member: Member, overlap: Overlap) -> Table:
    """If it has new aliases. Some may still be merging from an earlier claim in this round."""
    own = before.ids_of(member)
    joined = [id_ for id_ in table.roster.ids_of(member) if id_ not in own]
    aliases = [player for id_ in joined if (player := table.player(id_))]
    if not aliases:
        return table
    if any(alias.rounds for alias in aliases) and any(map(table.player, own)):
        needed = merging.OverlapNeeded(table, own, joined)
        if overlap.as_of != needed.as_of:
            raise needed
        table = table.with_player(merging.counted_once(table, aliases[0], overlap))
    kept = table.seat_of(member.guest)
    for id_ in own + joined:
        if id_ in table.seats and table.seats[id_] is not kept:
            table = seating.leave(table, id_)
    return replace(table, merging=tuple(dict.fromkeys([*table.merging, *(alias.member for alias in aliases)])))


def _welcomed(table: Table, member: Member) -> Table:
    """They have their seat with a full clock, or else a free seat, even at a locked table."""
    if member.removed or not member.name:
        return table
    if table.seat_of(member.guest) is None and table.has_played(member):
        if table.is_full:
            return replace(table, unseated_heirs=(*table.unseated_heirs[-20:], member.id))
        table = seating.sit(table, member)
    seat = table.seat_of(member.guest)
    if seat is None:
        return table
    table = table.with_members(replace(member, picture=avatars.picture_for(table, table.roster[member.id])))
    if table.live_round:
        table = replace(table, clocks={number: at for number, at in table.clocks.items() if number != seat.number})
    return seating.back(table.with_action_by(member.id), replace(seat, news="inherited"))


def _shown_out(table: Table, member: Member) -> Table:
    """Without their seat and their messages."""
    for id_ in table.seats.keys() & table.roster.ids_of(member):
        table = seating.leave(table, id_)
    return table.without_talk_by(member.id)


def _with_new_host(table: Table) -> Table:
    """The opener if they are seated, else the first person who is, else the opener, else whoever sits down next."""
    people = [member.id for member in table.playing()]
    table = replace(table, host=people[0] if people and table.opener not in people else table.opener)
    if not table.roster[table.host].erased:
        return table
    for bot in [id_ for id_, seat in table.seats.items() if seat.player.bot]:
        table = seating.leave(table, bot)
    return replace(table, locked=False)
