"""The rules and the shoe that the odds depend on, so that tables which differ in nothing else share their answers."""

from functools import lru_cache
from typing import NamedTuple

from blackjack.coach.odds.counts import Shoe, full_shoe
from blackjack.game.rules.chips import CHIP
from blackjack.game.rules.rules import Rules

_REGIONAL_FIELDS = ("hole_card", "double_on", "double_after_split", "split_hands", "resplit_aces")
_FIELDS = ("decks", "hit_soft_17", "blackjack_pays", "split", *_REGIONAL_FIELDS)


class Terms(NamedTuple):
    rules: Rules  # those that don't bear on the odds are at their defaults
    shoe: Shoe | None = None  # None for a full one

    @classmethod
    def of(cls, rules: Rules, shoe: Shoe | None = None) -> "Terms":
        return cls(_bearing_on_odds(rules), None if shoe == full_shoe(rules.decks) else shoe)

    @property
    def cards(self) -> Shoe:
        return self.shoe or full_shoe(self.rules.decks)

    @property
    def key(self) -> str:
        """Names these rules in what is stored."""
        rules = self.rules
        pays = rules.pays("blackjack") / CHIP
        regional = (getattr(rules, field) for field in _REGIONAL_FIELDS)
        values = (rules.decks, rules.hit_soft_17, pays, rules.double, rules.split, rules.surrender, *regional)
        return " ".join(map(str, values))


@lru_cache(maxsize=1024)
def _bearing_on_odds(rules: Rules) -> Rules:
    kept = {field: getattr(rules, field) for field in _FIELDS}
    return Rules(double=rules.offers_double, surrender=rules.offers_surrender, **kept)
