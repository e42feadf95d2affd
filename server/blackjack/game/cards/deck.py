"""A card is its rank and suit in two letters, such as `TD` for the ten of diamonds."""

from functools import cache

from blackjack.text.sentences import Sentence, sentence, term

Card = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)
POINTS = {card: min(RANKS.index(card[0]) + 1, 10) for card in DECK}

_RANK_NAMES = {
    "A": term("card", "Ace"),
    "T": "10",
    "J": term("card", "Jack"),
    "Q": term("card", "Queen"),
    "K": term("card", "King"),
}


@cache
def spoken(card: Card) -> Sentence:
    rank = _RANK_NAMES.get(card[0], card[0])
    return {
        "C": sentence("%(rank)s of Clubs", rank=rank),
        "D": sentence("%(rank)s of Diamonds", rank=rank),
        "H": sentence("%(rank)s of Hearts", rank=rank),
        "S": sentence("%(rank)s of Spades", rank=rank),
    }[card[1]]


def counting_rank(card: Card) -> str:
    """The rank, with every ten-count card as T."""
    return RANKS[POINTS[card] - 1]
