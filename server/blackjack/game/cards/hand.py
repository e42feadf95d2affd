"""Hands and their scores."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from blackjack.game.cards.deck import POINTS, Card
from blackjack.game.value import Value

Outcome = Literal["blackjack", "win", "push", "lose", "bust", "surrender"]

BEST_SCORE = 21

_ACES = frozenset(card for card, points in POINTS.items() if points == 1)
_POINTS_SHOWN: dict[Card | None, int] = {None: 0, **dict(POINTS.items())}
_points = _POINTS_SHOWN.__getitem__


def score(cards: Sequence[Card | None]) -> int:
    """The highest total up to 21, or else the lowest. A hidden card (None) counts nothing."""
    return total_and_softness(cards)[0]


def is_soft(cards: Sequence[Card | None]) -> bool:
    return total_and_softness(cards)[1]


def total_and_softness(cards: Sequence[Card | None]) -> tuple[int, bool]:
    lowest = sum(map(_points, cards))
    return (lowest + 10, True) if lowest <= 11 and not _ACES.isdisjoint(cards) else (lowest, False)


def is_blackjack(dealt: Sequence[Card | None]) -> bool:
    return len(dealt) == 2 and score(dealt) == BEST_SCORE


def may_become_blackjack(dealt: Sequence[Card | None]) -> bool:
    return len(dealt) == 1 and score(dealt) >= 10


class Hand(Value, frozen=True, omit_defaults=True):
    cards: tuple[Card, ...]
    stake: int
    done: bool = False
    from_split: bool = False
    turned_up: bool = False
    outcome: Outcome | None = None
    spot: int = 0  # which of the guest's dealt hands it is, or was split from

    @property
    def is_blackjack(self) -> bool:
        return not self.from_split and is_blackjack(self.cards)

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and POINTS[self.cards[0]] == POINTS[self.cards[1]]

    @property
    def is_split_ace(self) -> bool:
        return self.from_split and POINTS[self.cards[0]] == 1

    def with_card(self, card: Card) -> "Hand":
        cards = (*self.cards, card)
        total = score(cards)
        if total < BEST_SCORE:
            return replace(self, cards=cards)
        return replace(self, cards=cards, done=True, turned_up=True, outcome="bust" if total > BEST_SCORE else None)
