"""A failed network must not play the evening out, so a tournament pauses itself when most phones fall silent."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from blackjack.game.room.state import Change, Moment
from blackjack.tournament.running import stages
from blackjack.tournament.state import Silence, Tournament

WITHIN_SECONDS = 20
FEWEST = 4
RECONNECTING_SECONDS = 4  # a page that moves on to another, or heals its socket, is back by then
MEMORY_SECONDS = WITHIN_SECONDS + RECONNECTING_SECONDS + 1  # it is looked at each second


def pause_for(
    tournament: Tournament, moment: Moment, connected: Collection[str], cut_off: Mapping[str, float]
) -> Change[Tournament] | None:
    """`connected` are the guests with a page or a stream. `cut_off` tells when each of the others lost theirs."""
    if tournament.phase != "playing" or tournament.paused or len(cut_off) < FEWEST:
        return None
    needed = _needed(tournament)
    since = max(moment.now - MEMORY_SECONDS, tournament.resumed_at)
    recent = [guest for guest, at in cut_off.items() if guest in needed and at >= since]
    silent = [guest for guest in recent if moment.now - cut_off[guest] >= RECONNECTING_SECONDS]
    if len(silent) < FEWEST or len(silent) * 2 <= len(needed & {*connected, *recent}):
        return None
    silence = Silence(tuple(tournament.roster.held[guest].id for guest in recent), len(recent))
    return _changed(replace(tournament, paused_at=moment.now, silence=silence), moment)


def hear_from(tournament: Tournament, moment: Moment, back: Collection[str]) -> Change[Tournament] | None:
    """Each server strikes off the guests who have come back to it, until half of them have."""
    silence = tournament.silence
    if silence is None:
        return None
    silent = tuple(id_ for id_ in silence.members if tournament.roster[id_].guest not in back)
    if len(silent) * 2 <= silence.at_first:
        return _changed(stages.resumed(tournament, moment.now), moment)
    if silent == silence.members:
        return None
    return _changed(replace(tournament, silence=replace(silence, members=silent)), moment)


def _needed(tournament: Tournament) -> set[str]:
    """The host and those who are playing. One whose table has finished may well put their phone away."""
    seated = [id_ for seating in tournament.stage_seatings if not seating.finished for id_ in seating.staying]
    return {tournament.roster[id_].guest for id_ in (*seated, tournament.host)}


def _changed(tournament: Tournament, moment: Moment) -> Change[Tournament]:
    return Change(stages.wound(tournament.next_version(), moment.now))
