"""What a tournament asks of its tables. How such a table plays by itself is in `game/table/flow.py` and `clock.py`.

The tournament is stored first, and its tables are then brought into line. Nothing is remembered in between, so whoever
finds a table out of line after a crash can finish the job.
"""

from msgspec.structs import replace

from blackjack.game.room.state import Change, Moment
from blackjack.game.rules.chips import CHIP
from blackjack.game.table import flow, seating
from blackjack.game.table.state import Player, Seat, Table, open_table
from blackjack.tournament.state import Seating, Tournament


def opened_table(tournament: Tournament, planned: Seating, moment: Moment) -> Table:
    table = replace(
        open_table(planned.code, tournament.name, "", tournament.rules, moment),
        tournament=tournament.code,
        roster=tournament.roster,
        opener=tournament.opener,
        arrivals=len(planned.arrivals),
    )
    for member in planned.members:
        table = _admitted(tournament, table, member)
    return flow.advance(_in_step(tournament, table), moment).state


def bring_into_line(tournament: Tournament, table: Table, moment: Moment) -> Change[Table] | None:
    planned = next((one for one in tournament.stage_seatings if one.code == table.code), None)
    if planned is None or table.finished or table.arrivals > len(planned.arrivals):  # then the plan is an old one
        return None
    leavers = [member for member, seat in table.seats.items() if member in planned.gone and not seat.leaving]
    arrivals = planned.arrivals[table.arrivals :]
    if not (leavers or arrivals) and _in_step(tournament, table) == table:
        return None
    before, table = table, replace(table.next_version(), active_at=moment.now, arrivals=len(planned.arrivals))
    for member in leavers:
        table = seating.leave(table, member)
    for member in arrivals:
        if member not in planned.gone:
            table = _admitted(tournament, table, member)
    table = _in_step(tournament, table)
    if table.bets_for_absent and not table.live_round and table.turn and (arrivals or not before.turn):
        table = replace(table, clocks={})  # so that whoever has just come has the full time for their bet
    return flow.advance(table, moment)


def follow_the_host(tournament: Tournament, table: Table, _: Moment) -> Change[Table] | None:
    """Talk goes on at a table that has finished."""
    return None if table.host == tournament.host else Change(replace(table.next_version(), host=tournament.host))


def _in_step(tournament: Tournament, table: Table) -> Table:
    return replace(
        table,
        host=tournament.host,
        rules=tournament.rules,
        paused=tournament.paused,
        timer=tournament.timer,
        closing=tournament.closing or table.closing,
        held=tournament.are_all_away,
        away=tuple([id_ for id_ in table.seats if tournament.roster[id_].id in tournament.away]),
    )


def _admitted(tournament: Tournament, table: Table, member: str) -> Table:
    """One who comes back to an open floor has won or lost as much as before, at whichever table."""
    if seat := table.seats.get(member):
        return seating.back(table, seat)
    player = table.absent.get(member)
    if player is None:
        player = Player(member, 0)
        table = replace(table, idle=(*table.idle, member))
    entrant = tournament.entrants.get(tournament.roster[member].id)
    score = entrant.scores.get(tournament.stage, 0) if entrant else 0
    if score != player.match_score or member not in table.absent:
        player = replace(player, chips=max(table.rules.starting_chips * CHIP + score, 0))
    return seating.seated(table, Seat(seating.lowest_free(table), player))
