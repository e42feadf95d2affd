"""The chances of the house's final scores, for many shoes at once."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.coach.odds.counts import ONE, Shoe, less, total, unpacked
from blackjack.game.rules.rules import Rules

Floats = NDArray[np.float64]

FINAL_SCORES = (17, 18, 19, 20, 21, 22)  # 22 stands for every bust
_MOST_DRAWS = 12
_IMPOSSIBLE = -1e3  # the logarithm of a chance that rounds to zero
_SHOES_AT_ONCE = 128  # so that the work stays in the processor's cache


class _Endings(NamedTuple):
    """Each set of cards that the house can end on: its factors, and in how many orders it reaches its score."""

    used: NDArray[np.bool_]
    exponents: Floats
    orders: Floats


def final_scores(shoes: Sequence[Sequence[int]] | NDArray[np.int64], up: int, hit_soft_17: bool) -> Floats:
    """For each shoe, the chance of each of FINAL_SCORES. What is missing from 1 is a blackjack, or an empty shoe.

    A set of cards comes in a given order with the chance `product of falling(copies left, copies drawn)` over
    `falling(cards left, cards drawn)`. In logarithms that is a sum, so all shoes and sets meet in one matrix product.
    """
    used, exponents, orders = _endings(up, hit_soft_17)
    left = np.array(shoes, dtype=np.float64)
    factors = np.column_stack([left, left.sum(axis=1)])[:, :, None] - np.arange(_MOST_DRAWS)
    factors[:, -1] = np.maximum(factors[:, -1], 1)  # or two impossibilities would cancel
    logs = np.log(factors, out=np.full_like(factors, _IMPOSSIBLE), where=factors > 0).reshape(len(left), -1)[:, used]
    batches = np.split(logs, range(_SHOES_AT_ONCE, len(logs), _SHOES_AT_ONCE))
    scratch = np.empty((len(batches[0]), len(orders)))  # getting fresh memory for each step costs as much as the step
    chances = []
    for batch in batches:
        sets = np.matmul(batch, exponents, out=scratch[: len(batch)])
        np.maximum(sets, -200, out=sets)
        chances.append(np.exp(sets, out=sets) @ orders)
    return np.concatenate(chances)


@lru_cache(maxsize=4096)
def final_scores_holding(cards: int, shoe: Shoe, hit_soft_17: bool) -> Floats:
    """For a house that has emptied the shoe, and goes on with the discards."""
    chances = np.zeros(len(FINAL_SCORES))
    if not Rules(hit_soft_17=hit_soft_17).house_draws(*total(cards)):
        chances[_column(cards)] = 1
        return chances
    for one, copies in zip(ONE, shoe, strict=True):
        if copies:
            chances += copies / sum(shoe) * final_scores_holding(cards + one, less(shoe, one), hit_soft_17)
    return chances


def _column(cards: int) -> int:
    return FINAL_SCORES.index(min(total(cards)[0], FINAL_SCORES[-1]))


@cache
def _endings(up: int, hit_soft_17: bool) -> _Endings:
    rules = Rules(hit_soft_17=hit_soft_17)
    drawing = Counter({0: 1})
    ended = Counter[int]()
    while drawing:
        before = drawing
        drawing = Counter()
        for cards, ways in before.items():
            for one in ONE:
                score, soft = total(ONE[up] + cards + one)
                if rules.house_draws(score, soft):
                    drawing[cards + one] += ways
                elif cards or score != 21:
                    ended[cards + one] += ways
    drawn = np.array([unpacked(cards) for cards in ended])
    exponents = (np.column_stack([drawn, drawn.sum(axis=1)])[:, :, None] > np.arange(_MOST_DRAWS)).astype(np.float64)
    exponents[:, -1] *= -1
    exponents = exponents.reshape(len(ended), -1).T
    orders = np.zeros((len(ended), len(FINAL_SCORES)))
    for row, (cards, ways) in enumerate(ended.items()):
        orders[row, _column(ONE[up] + cards)] = ways
    used = np.any(exponents, axis=1)
    return _Endings(used, exponents[used], orders)
