"""What a tournament asks of its tables. How such a table plays by itself is in `game/table/flow.py` and `clock.py`.

The tournament is stored first, and its tables are then brought into line. Nothing is remembered in between, so whoever
finds a table out of line after a crash can finish the job.
"""

from msgspec.structs import replace

from blackjack.game.room.state import Change, Moment
from blackjack.game.table import flow, seating
from blackjack.game.table.state import Seat, Table, open_table
from blackjack.tournament.state import Seating, Tournament


def opened_table(tournament: Tournament, planned: Seating, moment: Moment) -> Table:
    table = replace(
        open_table(planned.code, tournament.name, "", tournament.rules, moment),
        tournament=tournament.code,
        roster=tournament.roster,
        opener=tournament.opener,
        host=tournament.host,
    )
    for number, member in enumerate(planned.members, 1):
        table = seating.seated(table, Seat(number, seating.newcomer(table, tournament.roster[member])))
    return flow.advance(replace(table, away=_away_from(tournament, table)), moment).state


def bring_into_line(tournament: Tournament, table: Table, moment: Moment) -> Change[Table] | None:
    planned = next((one for one in tournament.stage_seatings if one.code == table.code), None)
    if planned is None or table.finished:
        return None
    leavers = [member for member, seat in table.seats.items() if member in planned.gone and not seat.leaving]
    away = _away_from(tournament, table)
    if (table.paused, table.host, table.away) == (tournament.paused, tournament.host, away) and not leavers:
        return None
    table = replace(table, paused=tournament.paused, host=tournament.host, away=away, active_at=moment.now)
    table = table.next_version()
    for member in leavers:
        table = seating.leave(table, member)
    return flow.advance(table, moment)


def _away_from(tournament: Tournament, table: Table) -> tuple[str, ...]:
    return tuple([id_ for id_ in table.seats if tournament.roster[id_].id in tournament.away])
