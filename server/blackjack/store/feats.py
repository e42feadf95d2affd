"""A season's records, counted round by round. Amounts are in tenths of a chip until they are shown."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from blackjack.game.chips import Chips, to_chips
from blackjack.game.record import Result
from blackjack.game.table import Table
from blackjack.game.value import Value


class Feat(Value, frozen=True):
    guest: str
    label: str
    size: Chips  # or a number of rounds
    round: int


class Records(Value, frozen=True):
    biggest_win: Feat | None
    longest_streak: Feat | None  # of the guest's own rounds; `round` is its first
    best_comeback: Feat | None  # within a match, from the lowest point below zero to a later one above it


class _Mark(NamedTuple):
    size: int
    round: int


class Tally:
    """Each guest's own bests, so that who holds a record can follow bans."""

    def __init__(self) -> None:
        self._wins: dict[str, _Mark] = {}
        self._streaks: dict[str, _Mark] = {}
        self._comebacks: dict[str, _Mark] = {}
        self._runs: dict[str, _Mark] = {}
        self._scores: dict[str, int] = {}
        self._lows: dict[str, int] = {}

    def __copy__(self) -> "Tally":
        other = Tally()
        vars(other).update({name: dict(by_guest) for name, by_guest in vars(self).items()})
        return other

    def count(self, results: Sequence[Result], *, betting: bool, new_match: bool) -> None:
        if new_match:
            self._scores.clear()
            self._lows.clear()
        nets: Counter[str] = Counter()  # after reassigning, a guest can have had two seats
        for result in results:
            nets[result.guest] += result.result
        winners = {result.guest for result in results if result.won}
        for guest, net in nets.items():
            self._count_streak(guest, results[0].number, guest in winners)
            if betting:
                self._count_chips(guest, results[0].number, net)

    def records(self, table: Table) -> Records:
        return Records(
            _best(table, self._wins, to_chips),
            _best(table, self._streaks, int),
            _best(table, self._comebacks, to_chips),
        )

    def _count_streak(self, guest: str, number: int, won: bool) -> None:
        run = self._runs.pop(guest, _Mark(0, number))
        if won:
            self._runs[guest] = _Mark(run.size + 1, run.round)
            _keep_if_better(self._streaks, guest, self._runs[guest])

    def _count_chips(self, guest: str, number: int, net: int) -> None:
        _keep_if_better(self._wins, guest, _Mark(net, number))
        score = self._scores[guest] = self._scores.get(guest, 0) + net
        low = self._lows[guest] = min(self._lows.get(guest, 0), score)
        if low < 0 < score:
            _keep_if_better(self._comebacks, guest, _Mark(score - low, number))


def _keep_if_better(bests: dict[str, _Mark], guest: str, mark: _Mark) -> None:
    if mark.size > (bests[guest].size if guest in bests else 0):
        bests[guest] = mark


def _best(table: Table, bests: dict[str, _Mark], shown: Callable[[int], Chips]) -> Feat | None:
    """Whoever did it first keeps a record. Bots and banned guests hold none."""
    feats = [
        Feat(guest, member.shown_label, shown(mark.size), mark.round)
        for guest, mark in bests.items()
        if (member := table.member(guest)) and not (member.bot or member.banned)
    ]
    return max(feats, key=lambda feat: (feat.size, -feat.round), default=None)
