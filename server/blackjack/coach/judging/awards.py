"""Who played best, who had the luck, and whose moments stood out, at one table or across several."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from blackjack.coach.judging.recap import Highlight, Night

AwardName = Literal["best", "luckiest", "unluckiest", "comeback", "hand"]

SHARE_OF_ROUNDS = 1 / 3  # of the busiest guest's, so that one right move doesn't beat a whole night's play


class Sitting(NamedTuple):
    table: str
    night: Night


class Winner(NamedTuple):
    guest: str
    size: float  # the share of right decisions, or tenths of a chip
    table: str
    round: int


def awards(guests: Mapping[str, Sequence[Sitting]]) -> dict[AwardName, list[Winner]]:
    """Those that somebody has earned, each with all who tie for it."""
    found: dict[AwardName, list[Winner]] = {name: [] for name in get_args(AwardName)}
    busiest = max(map(_decided_rounds, guests.values()), default=0)
    for guest, sittings in guests.items():
        right = sum(one.night.right_choices for one in sittings)
        if right and _decided_rounds(sittings) >= busiest * SHARE_OF_ROUNDS:
            accuracy = right / sum(one.night.choices for one in sittings)
            found["best"] += _moment(guest, sittings, lambda night: night.finest_round, accuracy)
        luck = sum(one.night.luck for one in sittings)
        if luck > 0:
            found["luckiest"] += _moment(guest, sittings, lambda night: night.best_round, luck)
        elif luck < 0:
            found["unluckiest"] += _moment(guest, sittings, lambda night: night.worst_round, luck)
        found["comeback"] += _moment(guest, sittings, lambda night: night.comeback)
        found["hand"] += _moment(guest, sittings, lambda night: night.biggest_win)
    return {name: _foremost(candidates) for name, candidates in found.items() if candidates}


def _decided_rounds(sittings: Sequence[Sitting]) -> int:
    return sum(one.night.decided_rounds for one in sittings)


def _moment(
    guest: str, sittings: Sequence[Sitting], pick: Callable[[Night], Highlight | None], size: float | None = None
) -> list[Winner]:
    """Their greatest of that kind at any table, if they had one. `size` is what counts in place of its own."""
    found = [(highlight, one.table) for one in sittings if (highlight := pick(one.night))]
    if not found:
        return []
    highlight, table = max(found, key=lambda pair: pair[0].size)
    return [Winner(guest, highlight.size if size is None else size, table, highlight.round)]


def _foremost(candidates: list[Winner]) -> list[Winner]:
    most = max(abs(one.size) for one in candidates)
    return [one for one in candidates if abs(one.size) == most]
