"""Cards and hands, which look the same at every table."""

from collections.abc import Sequence

from blackjack.game.cards.deck import Card
from blackjack.game.cards.hand import BEST_SCORE, Outcome, is_blackjack, is_soft
from blackjack.game.round.record import ShownHand, ShownHouse
from blackjack.web.render.part import Part

_WIDEST = 16


class CardPart(Part, frozen=True):
    template = "shared/card.html"
    card: Card | None
    index: int


class BadgesPart(Part, frozen=True):
    """Few hands come twice, but their scores do."""

    template = "shared/hand_badges.html"
    score: int
    outcome: Outcome | None
    soft: bool
    partly_hidden: bool


class HandPart(Part, frozen=True):
    template = "shared/hand.html"
    cards: tuple[Card | None, ...] = ()
    score: int = 0
    outcome: Outcome | None = None
    active: bool = False
    aside: bool = False  # drawn small, beside the hand in play or among many

    @classmethod
    def of(cls, hand: ShownHand, active: bool = False, aside: bool = False) -> "HandPart":
        return cls(hand.cards, hand.score, hand.outcome, active, aside)

    @classmethod
    def of_house(cls, house: ShownHouse) -> "HandPart":
        bust = house.score > BEST_SCORE
        return cls(house.cards, house.score, "bust" if bust else "blackjack" if is_blackjack(house.cards) else None)

    @property
    def faces(self) -> list[CardPart]:
        return [CardPart(card, index) for index, card in enumerate(self.cards)]

    @property
    def badges(self) -> BadgesPart:
        is_shown_soft = self.score < BEST_SCORE and not self.outcome and is_soft(self.cards)
        return BadgesPart(self.score, self.outcome, is_shown_soft, None in self.cards)


def width_of(hands: Sequence[HandPart]) -> int:
    """In cards, with each half covered by the next. A style sheet cannot count, and sizes the cards by this."""
    quarters = sum([(len(hand.cards) + 1) * (1 if hand.aside else 2) for hand in hands])
    return min((quarters + 3) // 4, _WIDEST)
