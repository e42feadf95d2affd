"""What a tournament does to its tables. Each step may be repeated after a crash: the second time it gives None.

How such a table plays by itself is in `flow.py` and `clock.py`.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from blackjack.game import flow, reassigning, seating
from blackjack.game.events import Change, Reassigned
from blackjack.game.merging import NO_OVERLAP, handed_on, merged
from blackjack.game.rules import Rules
from blackjack.game.table import Entrant as Entrant
from blackjack.game.table import Moment, Seat, Table, open_table


def open_seated(
    code: str, name: str, tournament: str, host: str, rules: Rules, entrants: Sequence[Entrant], moment: Moment
) -> Table:
    table = replace(open_table(code, name, host, rules, moment), tournament=tournament)
    for number, entrant in enumerate(entrants, 1):
        member = seating.named(table, seating.newcomer(table, entrant.guest), entrant.name)
        member = replace(member, label=entrant.label or member.label)
        table = seating.seated(table, Seat(number, member), entrant.picture)
    return flow.advance(table, moment).table


def pause(table: Table, moment: Moment) -> Change | None:
    return None if table.paused or table.finished else _changed(replace(table.next_version(), paused=True), moment)


def resume(table: Table, moment: Moment) -> Change | None:
    return _changed(replace(table.next_version(), paused=False), moment) if table.paused else None


def leave(table: Table, guest: str, moment: Moment) -> Change | None:
    seat = _seat_of(table, guest)
    if seat is None or seat.leaving or table.finished:
        return None
    if seat.heir:
        return _changed(table.next_version().with_seat(replace(seat, leaving=True)), moment)
    return _changed(seating.leave(table.next_version(), guest), moment)


def remove(table: Table, guest: str, moment: Moment) -> Change | None:
    seat = table.seats.get(guest)
    return leave(table.with_member(replace(seat.member, removed=True)) if seat else table, guest, moment)


def reassign(table: Table, old: str, entrant: Entrant, moment: Moment) -> Change | None:
    """At once between rounds, and otherwise as the round ends."""
    seat = _seat_of(table, old)
    if seat is None or seat.leaving or table.finished or _is_staying(table, entrant.guest):
        return None
    table = table.next_version()
    if table.live_round:
        return _changed(table.with_seat(replace(seat, heir=entrant)), moment)
    table, events = _changed(reassigning.to_entrant(table, seat, entrant).with_action_by(entrant.guest), moment)
    return Change(table, (Reassigned(old, entrant.guest), *events))


def gather(table: Table, earlier_phones: Collection[str], guest: str) -> Change | None:
    """Makes theirs at once what they played on other phones, in a round or after the last, so that it can be erased."""
    olds = [member for member in reversed(table.members()) if member.guest in earlier_phones]  # the seated last
    if not olds or (table.live_round and guest in table.seats):
        return None
    table = table.next_version()
    for old in olds:
        new = merged(table, old, table.member(guest) or seating.newcomer(table, guest), NO_OVERLAP)
        member = replace(new, name=old.name, label=old.label, chips=old.chips)
        seat = table.seats.get(old.guest)
        table = handed_on(table, old.guest, member)
        table = seating.seated(table, replace(seat, member=member, heir=None)) if seat else table.with_member(member)
    return Change(table, tuple(Reassigned(old.guest, guest) for old in olds))


def _seat_of(table: Table, guest: str) -> Seat | None:
    """A seat that waits for its heir is the heir's already."""
    seat = table.seat_waiting_for(guest) or table.seats.get(guest)
    return seat if seat and (seat.heir is None or seat.heir.guest == guest) else None


def _is_staying(table: Table, guest: str) -> bool:
    seat = _seat_of(table, guest)
    return seat is not None and not seat.leaving


def _changed(table: Table, moment: Moment) -> Change:
    return flow.advance(replace(table, active_at=moment.now), moment)
