"""What a tournament asks of its tables.

The tournament is stored first, and its tables are then brought into line one change at a time. Nothing is remembered
in between, so whoever finds a table out of line after a crash can finish the job.
"""

from blackjack.game import self_running
from blackjack.game.events import Change
from blackjack.game.table import Moment, Seat, Table
from blackjack.tournament.state import Seating, Tournament


def opened_table(tournament: Tournament, seating: Seating, moment: Moment) -> Table:
    guests = [_as_seated(tournament, guest) for guest in seating.guests]
    return self_running.open_seated(
        seating.code, tournament.name, tournament.code, tournament.host, tournament.rules, guests, moment
    )


def next_order(tournament: Tournament, table: Table, moment: Moment) -> Change | None:
    """The next change that this table needs, if any."""
    seating = next((seating for seating in tournament.stage_seatings if seating.code == table.code), None)
    if seating is None or table.finished:
        return None
    if table.paused != tournament.paused:
        return self_running.pause(table, moment) if tournament.paused else self_running.resume(table, moment)
    for seat in table.seats.values():
        if not seat.leaving and (order := _order_for_seat(tournament, seating, table, seat, moment)):
            return order
    return None


def _order_for_seat(
    tournament: Tournament, seating: Seating, table: Table, seat: Seat, moment: Moment
) -> Change | None:
    guest = seat.heir.guest if seat.heir else seat.member.guest
    holder = seating.holder(guest)
    if holder in seating.gone:
        removed = tournament.status(holder) == "removed"
        return (self_running.remove if removed else self_running.leave)(table, guest, moment)
    if holder != guest and holder not in table.seats:
        return self_running.reassign(table, guest, _as_seated(tournament, holder), moment)
    return None


def _as_seated(tournament: Tournament, guest: str) -> self_running.Entrant:
    entrant = tournament.entrants[guest]
    return self_running.Entrant(guest, entrant.name, entrant.label, entrant.picture)
