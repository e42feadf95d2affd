"""The rules and the shoe that the odds depend on, so that tables which differ in nothing else share their answers."""

from functools import lru_cache
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from blackjack.coach.counts import Shoe, full_shoe
from blackjack.game.chips import CHIP
from blackjack.game.rules import Rules

_REGIONAL_FIELDS = ("hole_card", "double_on", "double_after_split", "split_hands", "resplit_aces")


class _Fields(NamedTuple):
    decks: int
    hit_soft_17: bool
    blackjack_pays: float
    double: bool
    split: bool
    surrender: bool


class Terms(_Fields):
    """Programs unpack its six fields, so the rest are attributes alone, as in `os.stat_result`."""

    regional: Rules = Rules()  # only its _REGIONAL_FIELDS are set
    shoe: Shoe | None = None  # None for a full one

    @classmethod
    def of(cls, rules: Rules, shoe: Shoe | None = None) -> "Terms":
        terms = _terms_of(rules)
        return terms if shoe in (None, terms.cards) else terms.from_shoe(shoe)

    @property
    def rules(self) -> Rules:
        """For the questions that play asks too, such as whether a hand may double."""
        return _with_moves(self.regional, self.double, self.split, self.surrender)

    @property
    def cards(self) -> Shoe:
        return self.shoe or full_shoe(self.decks)

    @property
    def key(self) -> str:
        """Names these rules in what is stored."""
        return " ".join(str(value) for value in (*self, *(getattr(self.regional, name) for name in _REGIONAL_FIELDS)))

    def from_shoe(self, shoe: Shoe | None) -> Self:
        terms = self._replace()
        terms.shoe = shoe
        return terms

    def _replace(self, **changes: Any) -> Self:
        terms = super()._replace(**changes)
        vars(terms).update(vars(self))
        return terms

    def __eq__(self, other: object) -> bool:
        regional = getattr(other, "regional", Terms.regional)
        return super().__eq__(other) is True and self.regional == regional and self.shoe == getattr(other, "shoe", None)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__() ^ (hash(self.shoe) if self.shoe else 0)


@lru_cache(maxsize=1024)
def _with_moves(regional: Rules, double: bool, split: bool, surrender: bool) -> Rules:
    return replace(regional, double=double, split=split, surrender=surrender)


@lru_cache(maxsize=1024)
def _terms_of(rules: Rules) -> Terms:
    pays = rules.pays("blackjack") / CHIP
    terms = Terms(rules.decks, rules.hit_soft_17, pays, rules.offers_double, rules.split, rules.offers_surrender)
    terms.regional = Rules(**{field: getattr(rules, field) for field in _REGIONAL_FIELDS})
    return terms
