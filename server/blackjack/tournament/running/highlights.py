"""The projector's moments: a blackjack, a big double, a new leader. They are read from rounds that have ended."""

import math
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from blackjack.game.round.state import Entry
from blackjack.game.rules.chips import CHIP
from blackjack.game.table.state import Table
from blackjack.tournament.places import ranking
from blackjack.tournament.state import HighlightKind, NotedHighlight, Tournament

KEPT = 12
SHOWING_SECONDS = 5  # by then a table's pages have turned the last card
_BIG_BET = 2  # times the minimum, before it is doubled

_Found = tuple[HighlightKind, str, int]


def noted(before: Tournament, after: Tournament, tables: Mapping[str, Table], now: float) -> Tournament:
    """`after` has the results of `tables`. A round that the next one has already replaced gives no moment."""
    moved_on = [tables[one.code] for one in before.stage_seatings if one.rounds_played < tables[one.code].rounds_played]
    if not moved_on:
        return after
    found = [highlight for table in moved_on for highlight in _of_last_round(table)]
    leaders = [one for one in ranking(after) if one.place == 1 and one.placed]
    if len(leaders) == 1 and leaders[0].entrant.member != after.leader:
        after = replace(after, leader=leaders[0].entrant.member)
        found.append(("leader", after.leader, leaders[0].heats if leaders[0].final is None else leaders[0].final))
    last = max((highlight.number for highlight in after.highlights + after.untold_highlights), default=0)
    told_at = math.ceil(now + SHOWING_SECONDS)  # whole seconds, so that several are told in one write
    new = [NotedHighlight(number, *highlight, told_at) for number, highlight in enumerate(found, last + 1)]
    return replace(after, untold_highlights=(*after.untold_highlights, *new)[-10 * KEPT :])


def told(tournament: Tournament, now: float) -> Tournament:
    ready = [highlight for highlight in tournament.untold_highlights if highlight.told_at <= now]
    if not ready:
        return tournament
    untold = tuple(highlight for highlight in tournament.untold_highlights if highlight.told_at > now)
    return replace(tournament, highlights=(*tournament.highlights, *ready)[-KEPT:], untold_highlights=untold)


def _of_last_round(table: Table) -> Iterator[_Found]:
    if table.round and not table.live_round:
        for entry in table.round.entries.values():
            if entry.member not in table.idle:
                yield from _of_hands(table, entry)


def _of_hands(table: Table, entry: Entry) -> Iterator[_Found]:
    is_big = entry.bet >= _BIG_BET * table.rules.minimum(table.match_played - 1) * CHIP
    for hand in entry.hands:
        if hand.outcome == "blackjack":
            yield "blackjack", entry.member, hand.stake * table.rules.pays("blackjack") // CHIP
        elif hand.outcome == "win" and hand.stake > entry.bet and is_big:
            yield "double", entry.member, hand.stake
