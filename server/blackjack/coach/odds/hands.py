"""Every hand that is not bust, as rows of arrays, and what each is worth from one shoe against one house card.

Every value is weighted by the chance that the house has no blackjack. Weighted values combine with the plain chances of
drawing a card, so dividing once at the end accounts exactly for what the house's check gives away.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.coach.odds import house
from blackjack.coach.odds.counts import ACE, ONE, TEN, Shoe, total, unpacked
from blackjack.coach.odds.house import FINAL_SCORES, Floats

Rows = NDArray[np.bool_]


def _all_hands() -> list[int]:
    hands = [(0, 0)]
    for points, one in enumerate(ONE, 1):
        hands = [
            (hand + copies * one, lowest + copies * points)
            for hand, lowest in hands
            for copies in range((21 - lowest) // points + 1)
        ]
    return [hand for hand, _ in hands if hand]


_HANDS = _all_hands()
ROW = {hand: row for row, hand in enumerate(_HANDS)}
_BUST = -1
_COUNTS = np.array([unpacked(hand) for hand in _HANDS])
_SCORE = np.array([total(hand)[0] for hand in _HANDS])
_NEXT = np.array([[ROW.get(hand + one, _BUST) for one in ONE] for hand in _HANDS])
_LOWEST = _COUNTS @ np.arange(1, 11)
# Adding a card always raises the lowest total, so this order has each hand's successors ready.
_HIGHEST_FIRST = [np.flatnonzero(lowest == _LOWEST) for lowest in range(21, 0, -1)]
_PAYS = np.where(np.array(FINAL_SCORES) > 21, 1, np.sign(_SCORE[:, None] - np.array(FINAL_SCORES)))


class Dealing(NamedTuple):
    shoe: Shoe  # less the house's card
    up: int
    hit_soft_17: bool
    discards: Shoe  # which go back in if the shoe runs out


class Worth(NamedTuple):
    """By ROW."""

    stand: Floats
    hit: Floats
    double: Floats
    house_blackjack: Floats

    @property
    def hits(self) -> Rows:
        rows: Rows = np.logical_and(self.hit > self.stand, _SCORE < 21)
        return rows


class Outlook(NamedTuple):
    """Chances for one hand."""

    standing: Floats  # of a win, and of a push
    doubling: Floats
    house_busts: float
    busts: float  # with the next card
    busts_unless_blackjack: float
    house_blackjack: float


def holding(cards: int) -> Rows:
    rows: Rows = np.all(np.array(unpacked(cards)) <= _COUNTS, axis=1)
    return rows


def after_a_split(value: int, hits: Rows) -> Rows:
    """The hands that one card of a pair can become: by any two more cards, and then by hitting."""
    reached: Rows = holding(ONE[value]) & (_COUNTS.sum(axis=1) <= 3)
    for level in reversed(_HIGHEST_FIRST):
        following = _NEXT[level[reached[level] & hits[level]]]
        reached[following[following != _BUST]] = True
    return reached


def worth(dealing: Dealing, wanted: Rows, hits: Rows | None = None) -> Worth:
    """`wanted` must hold all that its hands are played to. `hits` says how to play them, if not in the best way."""
    left = np.array(dealing.shoe) - _COUNTS
    wanted = wanted & np.all(left >= 0, axis=1)
    cards = np.maximum(left.sum(axis=1, keepdims=True), 2)
    makes_blackjack = _makes_blackjack(dealing)
    makers = left @ makes_blackjack
    house_blackjack = makers / cards[:, 0]
    draws = left / cards
    bust = (makers[:, None] - makes_blackjack) / (cards - 1) - 1

    def after_a_card(rows: NDArray[np.intp], values: Floats) -> Floats:
        following = _NEXT[rows]
        result: Floats = (draws[rows] * np.where(following == _BUST, bust[rows], values[following])).sum(axis=1)
        return result

    stand = np.zeros(len(_HANDS))
    stand[wanted] = (_final_scores(dealing, left[wanted], house_blackjack[wanted]) * _PAYS[wanted]).sum(axis=1)
    hit = np.zeros_like(stand)
    double = np.zeros_like(stand)
    played = stand.copy()
    for level in _HIGHEST_FIRST:
        rows = level[wanted[level]]
        hit[rows] = after_a_card(rows, played)
        hitting = (hit[rows] > stand[rows]) & (_SCORE[rows] < 21) if hits is None else hits[rows]
        played[rows] = np.where(hitting, hit[rows], stand[rows])
    double[wanted] = 2 * after_a_card(np.flatnonzero(wanted), stand)
    return Worth(stand, hit, double, house_blackjack)


def outlook(dealing: Dealing, hand: int) -> Outlook:
    row = ROW[hand]
    left = np.array(dealing.shoe) - _COUNTS[row]
    draws = left / left.sum()
    survives = (_NEXT[row] != _BUST) & (left > 0)
    rows = np.concatenate([[row], _NEXT[row][survives]])
    shoes = np.array(dealing.shoe) - _COUNTS[rows]
    blackjack = shoes @ _makes_blackjack(dealing) / np.maximum(shoes.sum(axis=1), 2)
    scores = _final_scores(dealing, shoes, blackjack)
    ends = np.column_stack([(scores * (_PAYS[rows] == pays)).sum(axis=1) for pays in (1, 0)])
    busts = draws[~survives].sum()
    busts_unless_blackjack = 1 - blackjack[0] - draws[survives] @ (1 - blackjack[1:])
    return Outlook(
        ends[0], draws[survives] @ ends[1:], scores[0, -1], busts, max(busts_unless_blackjack, 0), blackjack[0]
    )


def _makes_blackjack(dealing: Dealing) -> Rows:
    values: Rows = np.arange(len(ONE)) == {ACE: TEN, TEN: ACE}.get(dealing.up, -1)
    return values


def _final_scores(dealing: Dealing, shoes: NDArray[np.int64], house_blackjack: Floats) -> Floats:
    chances = house.final_scores(shoes, dealing.up, dealing.hit_soft_17)
    runs_out = 1 - house_blackjack - chances.sum(axis=1)
    for row in np.flatnonzero(runs_out > 1e-9):
        held = ONE[dealing.up] + int(shoes[row] @ np.array(ONE))
        chances[row] += runs_out[row] * house.final_scores_holding(held, dealing.discards, dealing.hit_soft_17)
    return chances
