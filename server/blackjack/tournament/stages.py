"""What a tournament does by itself. Each step follows from the tournament and its tables as they are stored."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from blackjack.game.clock import LONGEST_OVERDUE
from blackjack.game.table import Moment, Table
from blackjack.tournament import entrants
from blackjack.tournament.seating import seat_stage
from blackjack.tournament.state import Tournament
from blackjack.tournament.terms import BREAK_SECONDS


def advance(tournament: Tournament, tables: Mapping[str, Table], moment: Moment) -> Tournament | None:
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
    return None if after == tournament else after.changed_at(moment.now)


def start(tournament: Tournament, moment: Moment) -> Tournament:
    fits_one_table = len(tournament.present) <= tournament.rules.seats
    return next_stage(replace(tournament, stages=1 if fits_one_table else tournament.stages), moment)


def next_stage(tournament: Tournament, moment: Moment) -> Tournament:
    stage = tournament.stage + 1
    seatings = (*tournament.seatings, *seat_stage(tournament, stage, moment.secret))
    seated = {each.guest: replace(each, scores={**each.scores, stage: 0}) for each in tournament.present}
    everyone = {**tournament.entrants, **seated}
    return replace(tournament, phase="playing", stage=stage, seatings=seatings, entrants=everyone, break_ends=None)


def wind_break(tournament: Tournament, now: float) -> Tournament:
    """Starts the break in full, or stops it for a pause."""
    runs = tournament.phase == "break" and not tournament.paused
    return replace(tournament, break_ends=now + BREAK_SECONDS if runs else None)


def restart_break(tournament: Tournament, now: float) -> Tournament | None:
    """After an outage, so that no guest loses time to the server."""
    if tournament.break_ends is None:
        return None
    return replace(wind_break(tournament, now), version=tournament.version + 1)


def _with_results(tournament: Tournament, tables: Mapping[str, Table]) -> Tournament:
    scores: Counter[str] = Counter()
    leavers = []
    for seating in tournament.stage_seatings:
        table = tables[seating.code]
        for member in table.members():
            scores[seating.holder(member.guest)] += member.match_score
        staying = {seating.holder(guest) for guest, seat in table.seats.items() if not seat.leaving}
        leavers += [guest for guest in seating.guests if seating.seats(guest) and guest not in staying]
        if (seating.rounds_played, seating.finished) != (table.rounds_played, table.finished):
            progress = replace(seating, rounds_played=table.rounds_played, finished=table.finished)
            tournament = tournament.with_seating(progress)
    scored = {
        guest: replace(entrant, scores={**entrant.scores, tournament.stage: scores[guest]})
        for guest, entrant in tournament.entrants.items()
        if guest in scores
    }
    tournament = replace(tournament, entrants={**tournament.entrants, **scored})
    for guest in leavers:
        tournament = entrants.leave(tournament, guest)
    return tournament


def _finished(tournament: Tournament) -> Tournament:
    return replace(tournament, phase="finished", paused_at=None, break_ends=None, claims=())
