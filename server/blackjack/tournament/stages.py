"""What a tournament does by itself. Each step follows from the tournament and its tables as they are stored."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from blackjack.game.room.state import Change, Moment
from blackjack.game.table.clock import LONGEST_OVERDUE
from blackjack.game.table.state import Table
from blackjack.tournament import entrants
from blackjack.tournament.seating import seat_stage
from blackjack.tournament.state import Tournament
from blackjack.tournament.terms import BREAK_SECONDS


def advance(tournament: Tournament, tables: Mapping[str, Table], moment: Moment) -> Change[Tournament] | None:
    """`tables` holds at least `tournament.tables_in_play`. Gives None if there is nothing to do."""
    after = tournament
    if after.phase == "playing":
        after = _with_results(after, tables)
        if all(seating.finished for seating in after.stage_seatings):
            after = _finished(after) if after.final_has_begun else wind_break(replace(after, phase="break"), moment.now)
    if after.phase == "break" and not after.present:
        after = _finished(after)
    if after.break_ends is not None and after.break_ends <= moment.now:
        server_was_away = moment.now - after.break_ends > LONGEST_OVERDUE
        after = wind_break(after, moment.now) if server_was_away else next_stage(after, moment)
    return None if after == tournament else Change(replace(after.next_version(), active_at=moment.now))


def next_stage(tournament: Tournament, moment: Moment) -> Tournament:
    stage = tournament.stage + 1
    seatings = (*tournament.seatings, *seat_stage(tournament, stage, moment.secret))
    seated = {each.member: replace(each, scores={**each.scores, stage: 0}) for each in tournament.present}
    everyone = {**tournament.entrants, **seated}
    return replace(tournament, phase="playing", stage=stage, seatings=seatings, entrants=everyone, break_ends=None)


def wind_break(tournament: Tournament, now: float) -> Tournament:
    """Starts the break in full, or stops it for a pause."""
    runs = tournament.phase == "break" and not tournament.paused
    return replace(tournament, break_ends=now + BREAK_SECONDS if runs else None)


def restart_break(tournament: Tournament, moment: Moment) -> Change[Tournament] | None:
    """After an outage, so that no guest loses time to the server."""
    return None if tournament.break_ends is None else Change(wind_break(tournament.next_version(), moment.now))


def _with_results(tournament: Tournament, tables: Mapping[str, Table]) -> Tournament:
    roster = tournament.roster
    scores: Counter[str] = Counter()
    leavers = []
    for seating in tournament.stage_seatings:
        table = tables[seating.code]
        for player in table.players():
            scores[roster[player.member].id] += player.match_score
        leavers += [id_ for id_ in seating.staying if id_ not in table.seats or table.seats[id_].leaving]
        if (seating.rounds_played, seating.finished) != (table.rounds_played, table.finished):
            progress = replace(seating, rounds_played=table.rounds_played, finished=table.finished)
            tournament = tournament.with_seating(progress)
    scored = {
        member: replace(entrant, scores={**entrant.scores, tournament.stage: scores[member]})
        for member, entrant in tournament.entrants.items()
        if member in scores
    }
    tournament = replace(tournament, entrants={**tournament.entrants, **scored})
    for id_ in leavers:
        tournament = entrants.leave(tournament, roster[id_])
    return tournament


def _finished(tournament: Tournament) -> Tournament:
    return replace(tournament, phase="finished", paused_at=None, break_ends=None)
