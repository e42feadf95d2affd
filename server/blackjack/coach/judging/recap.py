"""Each guest's night: how much of the result was the house's edge, their own decisions, side bets and luck."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, groupby
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from blackjack.coach.judging.mistakes import Review, Stretch, reviews_of
from blackjack.coach.odds import odds
from blackjack.coach.odds.terms import Terms
from blackjack.game.round.choice import MoveName
from blackjack.game.round.record import Record, Result
from blackjack.game.round.replay import steps_of

CHART_POINTS = 100


class Highlight(NamedTuple):
    size: int
    round: int


class Place(NamedTuple):
    round: int
    seat: int
    nth: int  # of that seat's decisions in the round, from 0


class Mistake(NamedTuple):
    cost: float
    made: MoveName
    best: MoveName
    place: Place


class Night(NamedTuple):
    """Amounts are in tenths of a chip, and `edge + decisions + luck + side_bets` is exactly `result`."""

    result: int
    edge: int
    decisions: int
    luck: int
    wins: int
    decided_rounds: int  # in which the guest had a choice, and made it themselves
    choices: int
    right_choices: int
    winning_streak: Highlight | None
    losing_streak: Highlight | None
    blackjacks: Highlight | None  # how many, and the latest
    best_round: Highlight
    worst_round: Highlight  # its size is what was lost
    finest_round: Highlight | None  # in which the most decisions were right, less those that were wrong
    comeback: Highlight | None  # within a match, from the lowest point below zero to a later one above it
    costliest: Highlight | None
    mistake: Mistake | None
    chips: list[int | None]  # after each of the recap's rounds
    running: list[int | None]  # the result so far, after each of them
    side_bets: int
    side_stakes: int

    @property
    def biggest_win(self) -> Highlight | None:
        return self.best_round if self.best_round.size > 0 else None


class Recap(NamedTuple):
    overall_return: float  # under the latest rules
    rounds: list[int]
    nights: dict[str, Night]


class _Played(NamedTuple):
    terms: Terms
    betting: bool
    results: list[Result]


def recap(stretches: Sequence[Stretch], match_starts: Collection[int] = ()) -> Recap:
    """Each round is judged by its own rules. `match_starts` are the rounds with which a new match began."""
    played = [_Played(Terms.of(each.rules), each.rules.betting, each.results()) for each in stretches]
    by_guest: dict[str, list[_Played]] = defaultdict(list)
    for stretch in played:
        own: dict[str, list[Result]] = defaultdict(list)
        for result in stretch.results:
            own[result.guest].append(result)
        for guest, results in own.items():
            by_guest[guest].append(stretch._replace(results=results))
    rounds = _chart_rounds(sorted({result.number for stretch in played for result in stretch.results}))
    betting = any(stretch.betting for stretch in played)
    starts = sorted(match_starts)
    nights = {guest: _night(theirs, rounds, starts, betting) for guest, theirs in by_guest.items()}
    return Recap(odds.overall_return(played[-1].terms) if played else 0.0, rounds, nights)


def nights_at(tables: Sequence[Stretch]) -> list[dict[str, Night]]:
    """For tables that each played one match."""
    return [recap([table]).nights for table in tables]


def step_of(record: Record, place: Place) -> int:
    """The index of that decision in `steps_of(record)`."""
    return [index for index, step in enumerate(steps_of(record)) if step.choice and step.seat == place.seat][place.nth]


def _chart_rounds(numbers: list[int]) -> list[int]:
    if not numbers:
        return [0]
    return [*[numbers[0] - 1, *numbers[:-1]][:: ceil(len(numbers) / CHART_POINTS)], numbers[-1]]


def _night(stretches: list[_Played], rounds: list[int], match_starts: list[int], betting: bool) -> Night:
    hands = [result for stretch in stretches for result in stretch.results]
    if betting:
        stretches = [stretch if stretch.betting else _for_no_chips(stretch) for stretch in stretches]
    results = [result for stretch in stretches for result in stretch.results]
    reviewed = [pair for stretch in stretches for pair in reviews_of(stretch.terms, stretch.results)]
    reviews = [review for _, review in reviewed]
    running = list(accumulate((result.result for result in results), initial=0))
    side_bets = sum(result.side_result for result in results)
    edge = round(sum(_stakes(stretch) * odds.overall_return(stretch.terms) for stretch in stretches))
    decisions = -round(sum(result.stake * review.cost for result, review in reviewed))
    costliest, mistake = _costliest(reviewed)
    blackjacks = [result.number for result in results for _ in range(result.blackjacks)]
    best = max(results, key=attrgetter("result"))
    worst = min(results, key=attrgetter("result"))
    chips = [results[0].chips_after - results[0].result, *(result.chips_after for result in results)]
    return Night(
        result=running[-1],
        edge=edge,
        decisions=decisions,
        luck=running[-1] - edge - decisions - side_bets,
        wins=len({result.number for result in results if result.won}),
        decided_rounds=sum(review.choices > 0 for review in reviews),
        choices=sum(review.choices for review in reviews),
        right_choices=sum(review.choices - len(review.slips) for review in reviews),
        winning_streak=_longest_run(results, [result.won for result in results]),
        losing_streak=_longest_run(results, [r.result < r.side_result and not r.won for r in hands]),
        blackjacks=Highlight(len(blackjacks), blackjacks[-1]) if blackjacks else None,
        best_round=Highlight(best.result, best.number),
        worst_round=Highlight(-worst.result, worst.number),
        finest_round=_finest(reviewed),
        comeback=_comeback(results, match_starts),
        costliest=costliest,
        mistake=mistake,
        # Without betting, the running result stands in for chips.
        chips=_after(rounds, results, chips if all(stretch.betting for stretch in stretches) else running),
        running=_after(rounds, results, running),
        side_bets=side_bets,
        side_stakes=sum(result.side_stake for result in results),
    )


def _for_no_chips(stretch: _Played) -> _Played:
    """Beside rounds with betting, hands must not be added to chips."""
    return stretch._replace(results=[replace(result, stake=0, result=0) for result in stretch.results])


def _finest(reviewed: Iterable[tuple[Result, Review]]) -> Highlight | None:
    decided = [
        (one.choices - 2 * len(one.slips), result.result, result.number) for result, one in reviewed if one.choices
    ]
    if not decided:
        return None
    size, _, number = max(decided)
    return Highlight(size, number)


def _comeback(results: list[Result], match_starts: list[int]) -> Highlight | None:
    best = None
    for _, match in groupby(results, key=lambda result: bisect_right(match_starts, result.number)):
        score = low = 0
        for result in match:
            score += result.result
            low = min(low, score)
            if low < 0 < score and (best is None or score - low > best.size):
                best = Highlight(score - low, result.number)
    return best


def _stakes(stretch: _Played) -> int:
    return sum(result.stake * result.spots for result in stretch.results)


def _costliest(reviewed: Iterable[tuple[Result, Review]]) -> tuple[Highlight | None, Mistake | None]:
    slips = [
        (result.stake * slip.cost, result.number, result.seat, slip)
        for result, review in reviewed
        for slip in review.slips
    ]
    if not slips:
        return None, None
    chips, number, seat, slip = max(slips)
    return Highlight(round(chips), number), Mistake(slip.cost, slip.made, slip.best, Place(number, seat, slip.nth))


def _longest_run(results: list[Result], counts: list[bool]) -> Highlight | None:
    longest = None
    position = 0
    for counted, run in groupby(counts):
        length = len(list(run))
        if counted and (longest is None or length > longest.size):
            longest = Highlight(length, results[position].number)
        position += length
    return longest


def _after(rounds: list[int], results: list[Result], amounts: list[int]) -> list[int | None]:
    """`amounts` has one for the start, and one for each result."""
    numbers = [results[0].number - 1, *(result.number for result in results)]
    return [amounts[known - 1] if (known := bisect_right(numbers, number)) else None for number in rounds]
