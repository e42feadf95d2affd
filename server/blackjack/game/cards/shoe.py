"""The cards left to deal. They have no order: a deal picks each one by its position."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from blackjack.game.cards.deck import DECK, Card
from blackjack.game.value import Value

_DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))


class Shoe(Value, frozen=True):
    decks: int
    counts: str  # a digit for each card of DECK

    @classmethod
    def full(cls, decks: int) -> "Shoe":
        return cls(decks, str(decks) * len(DECK))

    @property
    def size(self) -> int:
        return self.decks * len(DECK)

    @property
    def left(self) -> int:
        return sum(self.counts.encode()) - ord("0") * len(self.counts)

    def card_at(self, position: int) -> Card:
        copies = self.counts.encode().translate(_DIGIT_VALUES)
        return DECK[bisect_right(list(accumulate(copies)), position)]

    def without(self, card: Card) -> "Shoe":
        index = DECK.index(card)
        return Shoe(self.decks, f"{self.counts[:index]}{int(self.counts[index]) - 1}{self.counts[index + 1 :]}")

    def refilled(self, held: Sequence[Card]) -> "Shoe":
        return Shoe(self.decks, "".join(str(self.decks - held.count(card)) for card in DECK))
