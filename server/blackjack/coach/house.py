"""The chances of the house's final scores, for many shoes at once."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from blackjack.coach.counts import ONE, total, unpacked

FINAL_SCORES = (17, 18, 19, 20, 21, 22)  # 22 stands for every bust
_MOST_DRAWS = 12
_IMPOSSIBLE = -1e3  # the logarithm of a chance that rounds to zero


def final_scores(shoes: Sequence[Sequence[int]], up: int, hit_soft_17: bool) -> NDArray[np.float64]:
    """For each shoe, the chance of each of FINAL_SCORES. What is missing from 1 is the chance of a blackjack.

    A set of cards comes in a given order with the chance `product of falling(copies left, copies drawn)` over
    `falling(cards left, cards drawn)`. In logarithms that is a sum, so all shoes and sets meet in one matrix product.
    """
    exponents, orders = _endings(up, hit_soft_17)
    left = np.array(shoes, dtype=np.float64)
    factors = np.column_stack([left, left.sum(axis=1)])[:, :, None] - np.arange(_MOST_DRAWS)
    logs = np.log(factors, out=np.full_like(factors, _IMPOSSIBLE), where=factors > 0).reshape(len(left), -1)
    used = exponents.any(axis=1)
    chances: NDArray[np.float64] = np.exp(np.maximum(logs[:, used] @ exponents[used], -200)) @ orders
    return chances


@cache
def _endings(up: int, hit_soft_17: bool) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each set of cards that the house can end on: its factors, and in how many orders it reaches its score."""
    drawing, ended = Counter({0: 1}), Counter[int]()
    while drawing:
        before, drawing = drawing, Counter()
        for cards, ways in before.items():
            for one in ONE:
                score, soft = total(ONE[up] + cards + one)
                if score < 17 or (score == 17 and soft and hit_soft_17):
                    drawing[cards + one] += ways
                elif cards or score != 21:
                    ended[cards + one] += ways
    drawn = np.array([unpacked(cards) for cards in ended])
    exponents = (np.column_stack([drawn, drawn.sum(axis=1)])[:, :, None] > np.arange(_MOST_DRAWS)).astype(np.float64)
    exponents[:, -1] *= -1
    orders = np.zeros((len(ended), len(FINAL_SCORES)))
    for row, (cards, ways) in enumerate(ended.items()):
        orders[row, min(total(ONE[up] + cards)[0], 22) - 17] = ways
    return exponents.reshape(len(ended), -1).T, orders
