"""What a hand, a move or a whole set of rules is worth, per chip bet."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import assert_never

from blackjack.coach.odds.counts import ACE, TEN, VALUES, Shoe, full_shoe, less, packed, total
from blackjack.coach.odds.terms import Terms
from blackjack.coach.odds.values import Against, Chances, against
from blackjack.game.round.choice import MoveName
from blackjack.game.rules.chips import CHIP
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import sentence

Values = dict[MoveName, float]

FEWEST_CARDS = 26

_BLACKJACK = packed("AT")


def best(values: Values) -> MoveName:
    return max(values, key=values.__getitem__)


def cost(values: Values, move: MoveName) -> float:
    """What the move gives up against the best one."""
    return max(values.values()) - values[move]


def check_shoe(decks: int, shoe: Shoe) -> None:
    if len(shoe) != len(VALUES):
        raise Invalid(sentence("Give the shoe as ten counts, of A, 2 to 9 and T, with commas between them."))
    if not all(0 <= copies <= most for copies, most in zip(shoe, full_shoe(decks), strict=True)):
        raise Invalid(sentence("The decks don't hold that many cards of one rank. Name fewer, or more decks."))
    if sum(shoe) < FEWEST_CARDS:
        raise Invalid(sentence("Name a shoe of at least %(least)s cards.", least=FEWEST_CARDS))


def check_hand(terms: Terms, ranks: str, up: str) -> None:
    if len(ranks) < 2:
        raise Invalid(sentence("Name at least two cards for the hand, such as hand=T,6."))
    if len(ranks) > 21 or total(packed(ranks))[0] > 21:
        raise Invalid(sentence("That hand is bust. Name one that scores 21 or less."))
    if min(less(terms.cards, packed(ranks + up))) < 0:
        raise Invalid(sentence("The shoe doesn't hold that many cards of one rank. Name other cards, or more decks."))
    if not chance_of_play(terms, ranks, up):
        raise Invalid(sentence("From that shoe the house is sure to have a blackjack. Name other cards."))


def chance_of_play(terms: Terms, ranks: str, up: str) -> float:
    """That no blackjack of the house's ends the round before this hand is played."""
    if up not in "AT" or not terms.rules.hole_card:
        return 1
    left = less(terms.cards, packed(ranks + up))
    return 1 - left[TEN if up == "A" else ACE] / sum(left)


def allowed_moves(terms: Terms, ranks: str) -> tuple[MoveName, ...]:
    """For a hand that was dealt, and not split."""
    score, soft = total(packed(ranks))
    if score == 21:
        return ("stand",)
    rules = terms.rules
    extras: dict[MoveName, bool] = {
        "double": rules.may_double(score, soft, after_split=False),
        "split": ranks[0] == ranks[1] and rules.may_split(hands=1),
        "surrender": rules.may_surrender(after_split=False),
    }
    return ("stand", "hit", *(move for move, allowed in extras.items() if allowed and len(ranks) == 2))


def values(terms: Terms, ranks: str, up: str, moves: Iterable[MoveName]) -> Values:
    moves = tuple(moves)
    house = _house(terms, up, holding=ranks[0] if "split" in moves else ranks)
    return {move: _value(house, terms, ranks, up, move) for move in moves}


def values_of_each(terms: Terms, hands: Sequence[tuple[str, str, tuple[MoveName, ...]]]) -> list[Values]:
    """Of hands against one house card. From a partly dealt shoe, that is less work than asking for each in turn."""
    if len(hands) < 2:
        return [values(terms, *hand) for hand in hands]
    house = _house(terms, hands[0][1])
    return [{move: _value(house, terms, ranks, up, move) for move in moves} for ranks, up, moves in hands]


def chances(terms: Terms, ranks: str, up: str) -> Chances:
    return _house(terms, up, holding=ranks).chances(packed(ranks), terms.rules)


def chance_of_a_ten(terms: Terms, ranks: str, up: str) -> float:
    left = less(terms.cards, packed(ranks + up))
    return left[TEN] / sum(left)


def overall_return(terms: Terms) -> float:
    return sum(return_against(terms, up) for up in VALUES)


@lru_cache(maxsize=5000)
def return_against(terms: Terms, up: str) -> float:
    """This house card's share of the overall return."""
    hands = list(dealt_hands(terms, up))
    if not hands:
        return 0.0
    house = _house(terms, up)
    result = 0.0
    for ranks, chance in hands:
        is_played = chance_of_play(terms, ranks, up)
        if is_played:
            played = max(_value(house, terms, ranks, up, move) for move in allowed_moves(terms, ranks))
            result += chance * is_played * played
        if packed(ranks) != _BLACKJACK:
            result -= chance * (1 - is_played)
    return result


def dealt_hands(terms: Terms, up: str) -> Iterator[tuple[str, float]]:
    """Each pair of cards that can be dealt against this house card, with the chance of all three."""
    shoe = dict(zip(VALUES, terms.cards, strict=True))
    cards = sum(shoe.values())
    up_chance = shoe[up] / cards
    shoe[up] -= 1
    for first, second in combinations_with_replacement(VALUES, 2):
        ways = shoe[first] * (shoe[first] - 1) if first == second else 2 * shoe[first] * shoe[second]
        if up_chance and ways:
            yield first + second, up_chance * ways / ((cards - 1) * (cards - 2))


def _house(terms: Terms, up: str, holding: str = "") -> Against:
    rules = terms.rules
    if terms.shoe is None:
        return against(rules.decks, rules.hit_soft_17, VALUES.index(up))
    return Against(rules.decks, rules.hit_soft_17, VALUES.index(up), terms.shoe, packed(holding))


def _insurance(terms: Terms, ranks: str, up: str) -> float:
    rules = terms.rules
    left = less(terms.cards, packed(ranks + up))
    won = left[TEN] * rules.insurance_pays(house_has_blackjack=True)
    lost = (sum(left) - left[TEN]) * rules.insurance_pays(house_has_blackjack=False)
    return (won + lost) / sum(left) * (rules.insurance_stake(CHIP) / CHIP)


def _value(house: Against, terms: Terms, ranks: str, up: str, move: MoveName) -> float:
    hand = packed(ranks)
    rules = terms.rules
    match move:
        case "stand" if hand == _BLACKJACK:
            return rules.pays("blackjack") / CHIP * (1 if rules.hole_card else house.no_blackjack(hand))
        case "stand" | "hit" | "double":
            return house.value(move, hand, rules)
        case "split":
            return house.split(VALUES.index(ranks[0]), rules)
        case "surrender":
            return rules.pays("surrender") / CHIP
        case "insure":
            return _insurance(terms, ranks, up)
        case "decline":
            return 0.0
        case _:
            assert_never(move)
