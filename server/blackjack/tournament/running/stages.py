"""What a tournament does by itself. Each step follows from the tournament and its tables as they are stored."""

from collections.abc import Mapping

from msgspec.structs import replace

from blackjack.game.room.state import Change, Moment
from blackjack.game.table.clock import LONGEST_OVERDUE
from blackjack.game.table.state import Table
from blackjack.game.table.timer import Timer
from blackjack.tournament import seating
from blackjack.tournament.running import highlights, results
from blackjack.tournament.state import DESERTED_SECONDS, Tournament
from blackjack.tournament.terms import BREAK_SECONDS


def advance(tournament: Tournament, tables: Mapping[str, Table], moment: Moment) -> Change[Tournament] | None:
    """`tables` holds at least `tournament.tables_in_play`. Gives None if there is nothing to do."""
    now = moment.now
    after = _past_its_deadlines(tournament, now)
    if after.phase == "playing":
        after = highlights.noted(tournament, results.with_results(after, tables), tables, now)
        after = seating.seat_latecomers(after, tables, moment.secret)
        if all(one.finished for one in after.stage_seatings):
            after = _finished(after) if after.in_last_stage else replace(after, phase="break", closing=False)
    if after.phase == "break" and (after.abandoned or not after.present):
        after = _finished(after)
    after = wound(after, now)
    if after.break_ends is not None and after.break_ends <= now:
        server_was_away = now - after.break_ends > LONGEST_OVERDUE
        after = wound(replace(after, break_ends=None), now) if server_was_away else next_stage(after, moment)
    active_at = tournament.active_at if after == tournament else now  # telling of earlier play is no activity
    after = highlights.told(after, now)
    return None if after == tournament else Change(replace(after.next_version(), active_at=active_at))


def next_stage(tournament: Tournament, moment: Moment) -> Tournament:
    timer = Timer(moment.now) if tournament.open_floor else None
    begun = replace(tournament, phase="playing", stage=tournament.stage + 1, break_ends=None, timer=timer)
    return seating.seat_stage(begun, moment.secret)


def resumed(tournament: Tournament, now: float) -> Tournament:
    return wound(replace(tournament, paused_at=None, silence=None, resumed_at=now), now)


def wound(tournament: Tournament, now: float) -> Tournament:
    """Keeps its clocks that should run, starts the missing ones in full, and stops the others."""
    all_away = tournament.are_all_away
    has_break = tournament.phase == "break" and not (tournament.paused or all_away)
    is_deserted = all_away and not tournament.paused_by_host
    return replace(
        tournament,
        break_ends=(tournament.break_ends or now + BREAK_SECONDS) if has_break else None,
        deserted_at=(tournament.deserted_at or now) if is_deserted else None,
        timer=tournament.timer and tournament.timer.following(tournament.paused, now),
        silence=tournament.silence if tournament.phase == "playing" else None,
    )


def restart_clocks(tournament: Tournament, moment: Moment) -> Change[Tournament] | None:
    """After an outage, so that no guest loses time to the server. An open floor still ends when it was to."""
    if tournament.break_ends is None and tournament.deserted_at is None:
        return None
    return Change(wound(replace(tournament.next_version(), break_ends=None, deserted_at=None), moment.now))


def _past_its_deadlines(tournament: Tournament, now: float) -> Tournament:
    deserted_at = tournament.deserted_at
    if deserted_at is not None and now >= deserted_at + DESERTED_SECONDS and not tournament.abandoned:
        return replace(resumed(tournament, now), closing=True, abandoned=True)
    if tournament.timer and not tournament.timer.seconds_left(tournament.rules.match_minutes, now):
        return replace(tournament, closing=True)
    return tournament


def _finished(tournament: Tournament) -> Tournament:
    return replace(tournament, phase="finished", paused_at=None, timer=None, closing=False, untold_highlights=())
