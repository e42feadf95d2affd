"""What a hand, a move or a whole set of rules is worth, per chip bet."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from blackjack.coach.counts import TEN, VALUES, full_shoe, packed, total
from blackjack.coach.values import against
from blackjack.game.chips import CHIP
from blackjack.game.choice import Choice, MoveName
from blackjack.game.errors import Invalid
from blackjack.game.payout import BLACKJACK_TENTHS_PER_CHIP
from blackjack.game.rules import Rules

Values = dict[MoveName, float]


class Terms(NamedTuple):
    """The rules that the odds depend on."""

    decks: int
    hit_soft_17: bool
    blackjack_pays: float
    double: bool
    split: bool
    surrender: bool

    @classmethod
    def of(cls, rules: Rules) -> "Terms":
        pays = BLACKJACK_TENTHS_PER_CHIP[rules.blackjack_pays] / CHIP
        return cls(rules.decks, rules.hit_soft_17, pays, rules.offers_double, rules.split, rules.offers_surrender)


class ChartRow(NamedTuple):
    kind: str
    hand: str
    moves: tuple[MoveName, ...]  # against each of CHART_COLUMNS


CHART_COLUMNS = "23456789TA"


def best(values: Values) -> MoveName:
    return max(values, key=values.__getitem__)


def check_hand(terms: Terms, ranks: str, up: str) -> None:
    if len(ranks) < 2:
        raise Invalid("Name at least two cards for the hand, such as hand=T,6.")
    if len(ranks) > 21 or total(packed(ranks))[0] > 21:
        raise Invalid("That hand is bust. Name one that scores 21 or less.")
    if any((ranks + up).count(rank) > copies for rank, copies in zip(VALUES, full_shoe(terms.decks), strict=True)):
        raise Invalid("The shoe doesn't hold that many cards of one rank. Name other cards, or more decks.")


def allowed_moves(terms: Terms, ranks: str) -> tuple[MoveName, ...]:
    if total(packed(ranks))[0] == 21:
        return ("stand",)
    extras: dict[MoveName, bool] = {
        "double": terms.double,
        "split": terms.split and ranks[0] == ranks[1],
        "surrender": terms.surrender,
    }
    return ("stand", "hit", *(move for move, allowed in extras.items() if allowed and len(ranks) == 2))


def values(terms: Terms, ranks: str, up: str, moves: Iterable[MoveName]) -> Values:
    return {move: _value(terms, ranks, up, move) for move in moves}


def judge(terms: Terms, up: str, choices: Sequence[Choice]) -> list[Values]:
    return [values(terms, choice.ranks, up, choice.offered) for choice in choices]


@lru_cache(maxsize=512)
def overall_return(terms: Terms) -> float:
    result = 0.0
    for up in VALUES:
        house = against(terms.decks, terms.hit_soft_17, VALUES.index(up))
        for ranks, chance in _dealt_hands(terms, up):
            no_blackjack = house.no_blackjack(packed(ranks))
            if_house_has_it = 0 if ranks == "AT" else -1
            played = max(values(terms, ranks, up, allowed_moves(terms, ranks)).values())
            result += chance * (no_blackjack * played + (1 - no_blackjack) * if_house_has_it)
    return result


def chart(terms: Terms) -> list[ChartRow]:
    """The best first move. The hands that share a hard total are weighed by how often each is dealt."""
    sums: dict[tuple[str, int], dict[str, Values]] = defaultdict(lambda: defaultdict(lambda: defaultdict(float)))
    for up in CHART_COLUMNS:
        for ranks, chance in _dealt_hands(terms, up):
            score, soft = total(packed(ranks))
            if score == 21:
                continue
            is_pair = terms.split and ranks[0] == ranks[1]
            row = ("pair", VALUES.index(ranks[0]) + 1) if is_pair else ("soft" if soft else "hard", score)
            for move, value in values(terms, ranks, up, allowed_moves(terms, ranks)).items():
                sums[row][up][move] += chance * value
    return [
        ChartRow(kind, _row_name(kind, number), tuple(best(by_up[up]) for up in CHART_COLUMNS))
        for (kind, number), by_up in sorted(sums.items())
    ]


def _row_name(kind: str, number: int) -> str:
    card = "A" if number == 1 else number
    return f"{card}, {card}" if kind == "pair" else str(number)


def _dealt_hands(terms: Terms, up: str) -> Iterator[tuple[str, float]]:
    """Each pair of cards, with the chance that it is dealt against this house card."""
    shoe = dict(zip(VALUES, full_shoe(terms.decks), strict=True))
    cards = sum(shoe.values())
    up_chance = shoe[up] / cards
    shoe[up] -= 1
    for first, second in combinations_with_replacement(VALUES, 2):
        ways = shoe[first] * (shoe[first] - 1) if first == second else 2 * shoe[first] * shoe[second]
        yield first + second, up_chance * ways / ((cards - 1) * (cards - 2))


def _value(terms: Terms, ranks: str, up: str, move: MoveName) -> float:
    hand = packed(ranks)
    if move == "surrender":
        return -0.5
    if move == "decline":
        return 0.0
    if move == "insure":
        shoe = full_shoe(terms.decks)
        ten_in_the_hole = (shoe[TEN] - ranks.count("T")) / (sum(shoe) - len(ranks) - 1)
        return (3 * ten_in_the_hole - 1) / 2
    house = against(terms.decks, terms.hit_soft_17, VALUES.index(up))
    if move == "stand":
        return terms.blackjack_pays if hand == packed("AT") else house.stand(hand)
    if move == "split":
        return house.split(VALUES.index(ranks[0]), terms.double)
    return house.hit(hand) if move == "hit" else house.double(hand)
