"""What time does to a table: clocks run out, and guests go away."""

from msgspec.structs import replace

from blackjack.game.room.state import Change, Moment
from blackjack.game.table import betting, flow
from blackjack.game.table.state import MISSES_TO_SIT_OUT, Seat, Table

LONGEST_OVERDUE = 5
PODIUM_SECONDS = 3600


def due_seats(table: Table, now: float) -> list[Seat]:
    return [table.seat_numbered(seat) for seat, deadline in table.clocks.items() if deadline <= now]


def restart(table: Table, moment: Moment) -> Change[Table] | None:
    """Starts every running clock again in full, since nobody could act while the server was away."""
    return flow.advance(replace(table.next_version(), clocks={}), moment) if table.clocks else None


def expire(table: Table, moment: Moment) -> Change[Table] | None:
    """Acts for the people whose clocks have run out, if there are any, or ends a match whose time is up."""
    if (end := table.finishes_at) is not None and end <= moment.now:
        return flow.advance(table.next_version(), moment)
    late = [seat for seat in due_seats(table, moment.now) if not seat.player.bot]
    if not late:
        return None
    if moment.now - min(table.clocks[seat.number] for seat in late) > LONGEST_OVERDUE:
        return restart(table, moment)
    table = replace(table.next_version(), active_at=moment.now)
    if table.phase == "betting":
        if table.is_out_of_time(moment.now):
            return flow.advance(table, moment)
        return flow.advance(flow.deal(_without_their_bets(table, late)), moment)
    for seat in late:
        table = flow.move_for_absent(table.with_seat(_missed(seat)), seat.number)
    return flow.advance(table, moment)


def with_away(table: Table, away: tuple[str, ...], moment: Moment) -> Change[Table] | None:
    """Nobody waits for their bets. A podium is old once everyone has gone, or nothing has happened for an hour."""
    is_empty = all(member.id in away for member in table.expected())
    deserted = table.finished and (table.deserted or is_empty or moment.now - table.active_at >= PODIUM_SECONDS)
    if (away, deserted) == (table.away, table.deserted):
        return None
    after, events = flow.advance(replace(table.next_version(), away=away, deserted=deserted), moment)
    return Change(after if after.round is table.round else replace(after, active_at=moment.now), events)


def _without_their_bets(table: Table, late: list[Seat]) -> Table:
    for seat in late:
        if not table.bets_for_absent:
            table = table.with_seat(replace(_missed(seat), news="missed_deal"))
        elif seat.bet is None:
            table = betting.place_for_absent(table, seat if seat.player.member in table.away else _missed(seat))
    return table


def _missed(seat: Seat) -> Seat:
    missed = seat.missed_clocks + 1
    return replace(seat, missed_clocks=missed, sitting_out=seat.sitting_out or missed >= MISSES_TO_SIT_OUT)
