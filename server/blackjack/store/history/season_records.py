"""A season's records, counted round by round. Amounts are in tenths of a chip until they are shown."""

from collections import Counter
from collections.abc import Callable, Sequence

from blackjack.coach.judging.recap import Highlight
from blackjack.game.round.record import Result
from blackjack.game.rules.chips import Chips, to_chips
from blackjack.game.value import Value
from blackjack.game.view.standings import Standings


class SeasonRecord(Value, frozen=True):
    guest: str
    label: str
    size: Chips  # or a number of rounds
    round: int


class Records(Value, frozen=True):
    biggest_win: SeasonRecord | None
    longest_streak: SeasonRecord | None  # of the guest's own rounds; `round` is its first
    best_comeback: SeasonRecord | None  # within a match, from the lowest point below zero to a later one above it


class Tally:
    """Each guest's own bests, so that who holds a record can follow bans."""

    def __init__(self) -> None:
        self._wins: dict[str, Highlight] = {}
        self._streaks: dict[str, Highlight] = {}
        self._comebacks: dict[str, Highlight] = {}
        self._runs: dict[str, Highlight] = {}
        self._scores: dict[str, int] = {}
        self._lows: dict[str, int] = {}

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

    def records(self, standings: Standings) -> Records:
        return Records(
            _best(standings, self._wins, to_chips),
            _best(standings, self._streaks, int),
            _best(standings, self._comebacks, to_chips),
        )

    def _count_streak(self, guest: str, number: int, won: bool) -> None:
        run = self._runs.pop(guest, Highlight(0, number))
        if won:
            self._runs[guest] = Highlight(run.size + 1, run.round)
            _keep_if_better(self._streaks, guest, self._runs[guest])

    def _count_chips(self, guest: str, number: int, net: int) -> None:
        _keep_if_better(self._wins, guest, Highlight(net, number))
        score = self._scores[guest] = self._scores.get(guest, 0) + net
        low = self._lows[guest] = min(self._lows.get(guest, 0), score)
        if low < 0 < score:
            _keep_if_better(self._comebacks, guest, Highlight(score - low, number))


def _keep_if_better(bests: dict[str, Highlight], guest: str, mark: Highlight) -> None:
    if mark.size > (bests[guest].size if guest in bests else 0):
        bests[guest] = mark


def _best(standings: Standings, bests: dict[str, Highlight], shown: Callable[[int], Chips]) -> SeasonRecord | None:
    """Whoever did it first keeps a record. Bots and banned guests hold none."""
    held = [
        SeasonRecord(one.guest, one.label, shown(mark.size), mark.round)
        for one in standings.guests
        if (mark := bests.get(one.guest)) and not (one.bot or one.banned)
    ]
    return max(held, key=lambda record: (record.size, -record.round), default=None)
