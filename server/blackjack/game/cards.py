"""A card is its rank and suit in two letters, such as `TD` for the ten of diamonds."""

Card = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)
POINTS = {card: min(RANKS.index(card[0]) + 1, 10) for card in DECK}

_RANK_NAMES = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
_SUIT_NAMES = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}


def spoken(card: Card) -> str:
    rank, suit = card[0], card[1]
    return f"{_RANK_NAMES.get(rank, rank)} of {_SUIT_NAMES[suit]}"


def counting_rank(card: Card) -> str:
    """The rank, with every ten-count card as T."""
    return RANKS[POINTS[card] - 1]
