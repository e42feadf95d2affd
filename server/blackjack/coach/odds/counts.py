"""A set of cards as one integer, with five bits for how many it holds of each value from ace (0) to ten (9)."""

from functools import lru_cache

VALUES = "A23456789T"
ACE = 0
TEN = 9
BITS = 5
ONE = tuple(1 << (BITS * value) for value in range(len(VALUES)))

Shoe = tuple[int, ...]  # how many cards of each of VALUES


def packed(ranks: str) -> int:
    return sum(ONE[VALUES.index(rank)] for rank in ranks)


@lru_cache(maxsize=20_000)
def unpacked(cards: int) -> tuple[int, ...]:
    return tuple(cards // one % (1 << BITS) for one in ONE)


@lru_cache(maxsize=20_000)
def total(cards: int) -> tuple[int, bool]:
    """The score, and whether it is soft."""
    counts = unpacked(cards)
    lowest = sum((value + 1) * count for value, count in enumerate(counts))
    soft = lowest <= 11 and counts[ACE] > 0
    return lowest + 10 * soft, soft


def full_shoe(decks: int) -> Shoe:
    return (4 * decks,) * 9 + (16 * decks,)


def less(shoe: Shoe, cards: int) -> Shoe:
    return tuple(map(int.__sub__, shoe, unpacked(cards)))
