"""What happens when a clock runs out."""

from msgspec.structs import replace

from blackjack.game.room.state import Change, Moment
from blackjack.game.table import betting, flow
from blackjack.game.table.state import MISSES_TO_SIT_OUT, Seat, Table

LONGEST_OVERDUE = 5


def due_seats(table: Table, now: float) -> list[Seat]:
    return [table.seat_numbered(seat) for seat, deadline in table.clocks.items() if deadline <= now]


def restart(table: Table, moment: Moment) -> Change[Table] | None:
    """Starts every running clock again in full, since nobody could act while the server was away."""
    return flow.advance(replace(table.next_version(), clocks={}), moment) if table.clocks else None


def expire(table: Table, moment: Moment) -> Change[Table] | None:
    """Acts for the people whose clocks have run out, if there are any."""
    late = [seat for seat in due_seats(table, moment.now) if not seat.player.bot]
    if not late:
        return None
    if moment.now - min(table.clocks[seat.number] for seat in late) > LONGEST_OVERDUE:
        return restart(table, moment)
    table = replace(table.next_version(), active_at=moment.now)
    if table.phase == "betting":
        return flow.advance(flow.deal(_without_their_bets(table, late)), moment)
    for seat in late:
        table = flow.move_for_absent(table.with_seat(_missed(seat)), seat.number)
    return flow.advance(table, moment)


def _without_their_bets(table: Table, late: list[Seat]) -> Table:
    for seat in late:
        if not table.tournament:
            table = table.with_seat(replace(_missed(seat), news="missed_deal"))
        elif seat.bet is None:
            table = betting.place_for_absent(table, _missed(seat))
    return table


def _missed(seat: Seat) -> Seat:
    missed = seat.missed_clocks + 1
    return replace(seat, missed_clocks=missed, sitting_out=seat.sitting_out or missed >= MISSES_TO_SIT_OUT)
