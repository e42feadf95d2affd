"""A decision as the coach needs it, written short because every one is stored: `6T/hsr/h`.

A move that was made for an absent guest is written with a capital: `6T/hsr/S`.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from blackjack.game.cards.deck import Card, counting_rank

MoveName = Literal["insure", "decline", "hit", "stand", "double", "split", "surrender"]

_LETTERS: dict[MoveName, str] = {
    "insure": "i",
    "decline": "n",
    "hit": "h",
    "stand": "s",
    "double": "d",
    "split": "p",
    "surrender": "r",
}
_MOVES = {letter: move for move, letter in _LETTERS.items()}
MOVES = tuple(_LETTERS)


class Choice(NamedTuple):
    ranks: str
    offered: tuple[MoveName, ...]
    made: MoveName

    def stakes(self, spots: int) -> int:
        """How many of a guest's opening stakes ride on it. Insurance is one decision for all their spots."""
        return spots if "insure" in self.offered else 1


def ranks_of(cards: Sequence[Card | None]) -> str:
    return "".join(sorted([counting_rank(card) for card in cards if card]))


def write(cards: Sequence[Card], offered: Sequence[MoveName], made: MoveName, automatic: bool = False) -> str:
    letter = _LETTERS[made].upper() if automatic else _LETTERS[made]
    return f"{ranks_of(cards)}/{''.join([_LETTERS[move] for move in offered])}/{letter}"


def is_automatic(text: str) -> bool:
    return text[-1].isupper()


def read(text: str) -> Choice:
    ranks, offered, made = text.split("/")
    return Choice(ranks, tuple(_MOVES[letter] for letter in offered), _MOVES[made.lower()])
