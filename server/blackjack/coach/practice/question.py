"""A decision that the trainer asks for."""

import zlib
from typing import NamedTuple

from blackjack.coach.odds import odds
from blackjack.coach.odds.terms import Terms
from blackjack.game.round.choice import MoveName
from blackjack.game.rules import names
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import Choices, sentence

INSURANCE: tuple[MoveName, ...] = ("insure", "decline")


class Question(NamedTuple):
    ranks: str  # sorted
    up: str
    moves: tuple[MoveName, ...]

    @classmethod
    def dealt(cls, terms: Terms, ranks: str, up: str) -> "Question":
        return cls(ranks, up, odds.allowed_moves(terms, ranks))

    @classmethod
    def of_key(cls, terms: Terms, key: str) -> "Question":
        return cls.dealt(terms, key[:-1], key[-1])

    @property
    def key(self) -> str:
        return self.ranks + self.up

    def key_under(self, terms: Terms) -> str:
        """Tells it from the same cards under other rules, or with other moves on offer."""
        setting = " ".join([terms.key, *sorted(self.moves)])
        return f"{self.key} {zlib.crc32(setting.encode()):x}"

    def is_as_dealt(self, terms: Terms) -> bool:
        """False for insurance, and where a split or a lack of chips took a move away."""
        return set(self.moves) == set(odds.allowed_moves(terms, self.ranks))

    def check(self, move: str) -> MoveName:
        for offered in self.moves:
            if offered == move:
                return offered
        moves = Choices(tuple(names.MOVE_NAMES[offered] for offered in self.moves))
        raise Invalid(sentence("That move isn't offered for this hand. Choose %(moves)s.", moves=moves))
