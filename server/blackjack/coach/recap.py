"""Each guest's night: how much of the result was the house's edge, their own decisions, and luck."""

from bisect import bisect_right
from collections import defaultdict
from functools import lru_cache
from itertools import accumulate, groupby
from math import ceil
from operator import attrgetter
from typing import NamedTuple

import msgspec

from blackjack.coach import odds
from blackjack.coach.odds import Terms
from blackjack.game import choice
from blackjack.game.choice import MoveName
from blackjack.game.record import Result

CHART_POINTS = 100


class Highlight(NamedTuple):
    size: int
    round: int


class Mistake(NamedTuple):
    cost: float
    made: MoveName
    best: MoveName


class Night(NamedTuple):
    """Amounts are in tenths of a chip, and `edge + decisions + luck` is exactly `result`."""

    result: int
    edge: int
    decisions: int
    luck: int
    choices: int
    best_choices: int
    winning_streak: Highlight | None
    losing_streak: Highlight | None
    blackjacks: Highlight | None  # how many, and the latest
    biggest_win: Highlight | None
    costliest: Highlight | None
    mistake: Mistake | None
    chips: list[int | None]  # after each of the recap's rounds


class Recap(NamedTuple):
    overall_return: float
    rounds: list[int]
    nights: dict[str, Night]


class _Review(NamedTuple):
    cost: float
    choices: int
    best_choices: int
    worst: Mistake | None


def recap(terms: Terms, betting: bool, results_json: list[str]) -> Recap:
    """`results_json` has a JSON list of results for each round, oldest first: far cheaper to hand over than objects."""
    by_guest = defaultdict(list)
    for results in msgspec.json.decode(f"[{','.join(results_json)}]", type=list[list[Result]]):
        for result in results:
            by_guest[result.guest].append(result)
    played = len(results_json)
    rounds = [*range(0, played, ceil(played / CHART_POINTS) or 1), played]
    nights = {guest: _night(terms, betting, results, rounds) for guest, results in by_guest.items()}
    return Recap(odds.overall_return(terms), rounds, nights)


def _night(terms: Terms, betting: bool, results: list[Result], rounds: list[int]) -> Night:
    reviews = [_review(terms, result.up, result.choices) for result in results]
    reviewed = list(zip(results, reviews, strict=True))
    total = sum(result.result for result in results)
    edge = round(sum(result.stake for result in results) * odds.overall_return(terms))
    decisions = -round(sum(result.stake * review.cost for result, review in reviewed))
    mistakes = [
        (result.stake * review.worst.cost, result.number, review.worst) for result, review in reviewed if review.worst
    ]
    costliest = max(mistakes, default=None)
    blackjacks = [result.number for result in results if result.blackjack]
    biggest = max(results, key=attrgetter("result"))
    return Night(
        result=total,
        edge=edge,
        decisions=decisions,
        luck=total - edge - decisions,
        choices=sum(review.choices for review in reviews),
        best_choices=sum(review.best_choices for review in reviews),
        winning_streak=_longest_run(results, [result.won for result in results]),
        losing_streak=_longest_run(results, [result.result < 0 and not result.won for result in results]),
        blackjacks=Highlight(len(blackjacks), blackjacks[-1]) if blackjacks else None,
        biggest_win=Highlight(biggest.result, biggest.number) if biggest.result > 0 else None,
        costliest=Highlight(round(costliest[0]), costliest[1]) if costliest else None,
        mistake=costliest[2] if costliest else None,
        chips=_chips_after(betting, results, rounds),
    )


@lru_cache(maxsize=50_000)
def _review(terms: Terms, up: str, written: str) -> _Review:
    choices = [choice.read(text) for text in written.split()]
    mistakes = [
        Mistake(cost, decision.made, odds.best(values))
        for decision, values in zip(choices, odds.judge(terms, up, choices), strict=True)
        if (cost := max(values.values()) - values[decision.made]) > 0
    ]
    cost = sum(mistake.cost for mistake in mistakes)
    return _Review(cost, len(choices), len(choices) - len(mistakes), max(mistakes, default=None))


def _longest_run(results: list[Result], counts: list[bool]) -> Highlight | None:
    longest, position = None, 0
    for counted, run in groupby(counts):
        length = len(list(run))
        if counted and (longest is None or length > longest.size):
            longest = Highlight(length, results[position].number)
        position += length
    return longest


def _chips_after(betting: bool, results: list[Result], rounds: list[int]) -> list[int | None]:
    """Without betting, the running result stands in for chips."""
    amounts = [result.chips_after for result in results] if betting else [*accumulate(r.result for r in results)]
    amounts.insert(0, amounts[0] - results[0].result)
    numbers = [results[0].number - 1, *(result.number for result in results)]
    return [amounts[known - 1] if (known := bisect_right(numbers, number)) else None for number in rounds]
