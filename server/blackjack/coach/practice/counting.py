"""Hi-Lo counting: the running count, the true count, and shoes to practise them on."""

from collections import Counter
from collections.abc import Iterable
from math import ceil, floor
from random import Random
from typing import NamedTuple

from blackjack.coach.odds.counts import VALUES, Shoe
from blackjack.coach.odds.odds import FEWEST_CARDS
from blackjack.game.cards.deck import DECK, Card, counting_rank

TAGS = dict(zip(VALUES, (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1), strict=True))


class Count(NamedTuple):
    """What a counter knows of the cards that are left."""

    left: Shoe

    @property
    def running(self) -> int:
        """Whole decks count nothing, so what is left tells what was seen."""
        return -sum(copies * TAGS[rank] for rank, copies in zip(VALUES, self.left, strict=True))

    @property
    def cards(self) -> int:
        return sum(self.left)

    @property
    def decks(self) -> float:
        return self.cards / len(DECK)

    @property
    def true(self) -> float:
        return self.running / self.decks

    @property
    def by_rank(self) -> dict[str, int]:
        return dict(zip(VALUES, self.left, strict=True))


def tag(card: Card) -> int:
    return TAGS[counting_rank(card)]


def running_count(seen: Iterable[Card]) -> int:
    return sum(map(tag, seen))


def true_counts(left: Shoe, decks: int) -> range:
    """Counters round in different ways, so either neighbouring whole number will do."""
    quotients = _quotients(left, decks)
    return range(floor(min(quotients)), ceil(max(quotients)) + 1)


def is_true_count(answer: float, left: Shoe, decks: int) -> bool:
    quotients = _quotients(left, decks)
    return min(quotients) - 1 < answer < max(quotients) + 1


def cards_to_count(decks: int, cards: int, chance: Random) -> list[Card]:
    return chance.sample(DECK * decks, min(cards, len(DECK) * decks - 1))  # whole decks would always count 0


def partly_dealt(cards: Shoe, chance: Random) -> Shoe:
    """What is left of these cards at some half deck, or with one or two decks some quarter, before the cut card."""
    step = _finest_step(ceil(Count(cards).decks))
    sizes = [size for size in range(step, sum(cards), step) if size >= max(FEWEST_CARDS, sum(cards) / 4)]
    left = Counter(chance.sample(VALUES, chance.choice(sizes), counts=cards))
    return tuple(left[rank] for rank in VALUES)


def shoe_to_divide(cards: Shoe, chance: Random) -> Shoe:
    """One whose true count is far enough from 0 to matter."""
    while abs(Count(left := partly_dealt(cards, chance)).true) < 1:
        pass
    return left


def _finest_step(decks: int) -> int:
    """The cards that an eye can tell apart in a tray: half a deck, or with one or two decks a quarter."""
    return len(DECK) // (2 if decks > 2 else 4)


def _quotients(left: Shoe, decks: int) -> tuple[float, float]:
    """The true count by the cards left, and by the best that an eye can make of them."""
    step = _finest_step(decks)
    count = Count(left)
    judged = max(1, round(count.cards / step)) * step
    return count.true, count.running * len(DECK) / judged
