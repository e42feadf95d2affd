"""Giving a member's seat, with all that is theirs, to the same friend on another phone. All of it is between rounds."""

from msgspec.structs import replace

from blackjack.game import seating
from blackjack.game.merging import NO_OVERLAP as NO_OVERLAP
from blackjack.game.merging import REASSIGNMENTS_KEPT, handed_on, merged
from blackjack.game.merging import Overlap as Overlap
from blackjack.game.table import Entrant, Member, Seat, Table


def may_be_reassigned(member: Member) -> bool:
    return not (member.bot or member.former)


def to_claimant(table: Table, old: Member, guest: str, overlap: Overlap) -> Table:
    """They become the old member in name too, and get the old seat, else keep their own, else take a free one."""
    new = table.member(guest) or seating.newcomer(table, guest)
    member = replace(merged(table, old, new, overlap), name=old.name, label=old.label, removed=False)
    old_seat = table.seats.get(old.guest)
    own_seat = table.seats.get(guest)
    table = handed_on(table, old.guest, member)
    seat = own_seat or (old_seat and _vacated(old_seat))
    if seat is None and seating.is_full(table):
        return replace(table.with_member(member), unseated_heirs=(*table.unseated_heirs, guest)[-REASSIGNMENTS_KEPT:])
    seat = seat or Seat(seating.free_seat(table), member)
    return seating.inherited(table, replace(seat, number=(old_seat or seat).number), member)


def to_entrant(table: Table, seat: Seat, entrant: Entrant) -> Table:
    """At a tournament's table. The seat's chips go on as they are, even if the entrant has sat here before."""
    new = table.member(entrant.guest) or seating.newcomer(table, entrant.guest)
    member = replace(
        merged(table, seat.member, new, NO_OVERLAP),
        name=entrant.name,
        label=entrant.label or entrant.name,
        chips=seat.member.chips,
        erased=entrant.erased,
    )
    if not table.turn:
        table = replace(table, clocks={})  # that was the short wait of a table where all are away
    table = handed_on(table, seat.member.guest, member)
    return seating.inherited(table, replace(_vacated(seat), leaving=seat.leaving), member)


def _vacated(seat: Seat) -> Seat:
    return Seat(seat.number, seat.member, last_bet=seat.last_bet, last_side_bets=seat.last_side_bets)
