"""The two side bets, which are judged on the cards as first dealt. Amounts are in whole chips."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb

from blackjack.game.cards.deck import DECK, RANKS, SUITS, Card
from blackjack.game.value import Value

PAYS = {
    "pair": {"suited": 25, "coloured": 12, "mixed": 6},
    "trio": {"suited_trips": 100, "straight_flush": 40, "trips": 30, "straight": 10, "flush": 5},
}

_RED_SUITS = "DH"
_RUNS = {frozenset((RANKS + "A")[start : start + 3]) for start in range(len(RANKS) - 1)}


class SideBet(Value, frozen=True):
    """`hit` and `net` are None until the bet is judged, and for a viewer who may not know them yet."""

    bet: int
    hit: str | None = None
    net: int | None = None


class SideBets(Value, frozen=True, omit_defaults=True):
    pair: SideBet | None = None
    trio: SideBet | None = None

    def __bool__(self) -> bool:
        return self.pair is not None or self.trio is not None

    def items(self) -> list[tuple[str, SideBet]]:
        return [(name, side) for name, side in (("pair", self.pair), ("trio", self.trio)) if side is not None]

    @property
    def amounts(self) -> dict[str, int]:
        return {name: side.bet for name, side in self.items()}

    @property
    def staked(self) -> int:
        return (self.pair.bet if self.pair else 0) + (self.trio.bet if self.trio else 0)

    @property
    def net(self) -> int:
        return ((self.pair and self.pair.net) or 0) + ((self.trio and self.trio.net) or 0)

    def judged(self, dealt: Sequence[Card], up: Card) -> "SideBets":
        first, second = dealt
        return SideBets(
            self.pair and _paid("pair", self.pair.bet, pair_line(first, second)),
            self.trio and _paid("trio", self.trio.bet, trio_line(first, second, up)),
        )

    def unjudged(self) -> "SideBets":
        return SideBets(self.pair and SideBet(self.pair.bet), self.trio and SideBet(self.trio.bet))


NO_SIDE_BETS = SideBets()


def pair_line(first: Card, second: Card) -> str | None:
    if first[0] != second[0]:
        return None
    if first[1] == second[1]:
        return "suited"
    return "coloured" if (first[1] in _RED_SUITS) == (second[1] in _RED_SUITS) else "mixed"


def trio_line(first: Card, second: Card, up: Card) -> str | None:
    one_suit = first[1] == second[1] == up[1]
    if first[0] == second[0] == up[0]:
        return "suited_trips" if one_suit else "trips"
    if frozenset((first[0], second[0], up[0])) in _RUNS:
        return "straight_flush" if one_suit else "straight"
    return "flush" if one_suit else None


def exact_return(name: str, decks: int) -> Fraction:
    """The average result for each chip bet, from a full shoe."""
    deals = comb(len(DECK) * decks, 2 if name == "pair" else 3)
    ways = _pair_ways(decks) if name == "pair" else _trio_ways(decks)
    won = sum(count * PAYS[name][line] for line, count in ways.items())
    return Fraction(won - (deals - ways.total()), deals)


def returns(decks: int) -> dict[str, float]:
    return {name: float(exact_return(name, decks)) for name in PAYS}


def _paid(name: str, bet: int, line: str | None) -> SideBet:
    return SideBet(bet, line, bet * PAYS[name][line] if line else -bet)


def _pair_ways(decks: int) -> Counter[str]:
    """Of the six pairs of different suits, two are of one colour."""
    return Counter(
        suited=len(DECK) * comb(decks, 2), coloured=len(RANKS) * 2 * decks**2, mixed=len(RANKS) * 4 * decks**2
    )


def _trio_ways(decks: int) -> Counter[str]:
    suited_trips = len(DECK) * comb(decks, 3)
    straight_flush = len(_RUNS) * len(SUITS) * decks**3
    return Counter(
        suited_trips=suited_trips,
        straight_flush=straight_flush,
        trips=len(RANKS) * comb(len(SUITS) * decks, 3) - suited_trips,
        straight=len(_RUNS) * (len(SUITS) * decks) ** 3 - straight_flush,
        flush=len(SUITS) * comb(len(RANKS) * decks, 3) - suited_trips - straight_flush,
    )
