"""What happens when a clock runs out."""

from msgspec.structs import replace

from blackjack.game import flow
from blackjack.game.events import Change
from blackjack.game.table import Moment, Seat, Table

LONGEST_OVERDUE = 5
MISSES_TO_SIT_OUT = 2


def due_seats(table: Table, now: float) -> list[Seat]:
    return [table.seat_numbered(seat) for seat, deadline in table.clocks.items() if deadline <= now]


def expire(table: Table, moment: Moment) -> Change | None:
    """Acts for the people whose clocks have run out, if there are any."""
    late = [seat for seat in due_seats(table, moment.now) if not seat.member.bot]
    if not late:
        return None
    table = replace(table, version=table.version + 1)
    if moment.now - min(table.clocks[seat.number] for seat in late) > LONGEST_OVERDUE:
        # The server was away, so nobody could have acted.
        return flow.advance(replace(table, clocks={}), moment)
    table = replace(table, active_at=moment.now)
    for seat in late:
        missed = seat.missed_clocks + 1
        sitting_out = seat.sitting_out or missed >= MISSES_TO_SIT_OUT
        table = table.with_seat(replace(seat, missed_clocks=missed, sitting_out=sitting_out))
    if table.phase == "betting":
        return flow.advance(flow.deal(table), moment)
    for seat in late:
        table = flow.move_for_absent(table, seat.number)
    return flow.advance(table, moment)
