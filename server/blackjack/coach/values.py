"""The expected result of each move against one house card, given that the house has no blackjack.

Inside, every value is weighted by the chance that the house has no blackjack. Weighted values combine with the plain
chances of drawing a card, so dividing once at the end accounts exactly for what the house's check gives away.
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from blackjack.coach.counts import ACE, ONE, TEN, full_shoe, total, unpacked
from blackjack.game.rules import HANDS_PER_GUEST


class Against:
    def __init__(self, decks: int, hit_soft_17: bool, up: int) -> None:
        shoe = _less(full_shoe(decks), ONE[up])
        self._up, self._hit_soft_17, self._shoe = up, hit_soft_17, shoe
        self._hands = _Hands(shoe, up, hit_soft_17, _reachable(shoe, ONE, draws=lambda _: True))
        self._hit: dict[int, float] = {}
        self._split: dict[tuple[int, bool], float] = {}
        # Adding a card always makes the integer larger, so this order has each hand's successors ready.
        best: dict[int, float] = {}
        for hand in sorted(self._hands.stand, reverse=True):
            best[hand] = self._hands.stand[hand]
            if total(hand)[0] < 21:
                self._hit[hand] = self._hands.after_a_card(hand, best)
                best[hand] = max(best[hand], self._hit[hand])

    def no_blackjack(self, hand: int) -> float:
        return self._hands.no_blackjack(hand)

    def stand(self, hand: int) -> float:
        return self._hands.stand[hand] / self.no_blackjack(hand)

    def hit(self, hand: int) -> float:
        return self._hit[hand] / self.no_blackjack(hand)

    def double(self, hand: int) -> float:
        return self._hands.double(hand) / self.no_blackjack(hand)

    def split(self, value: int, may_double: bool) -> float:
        if (value, may_double) not in self._split:
            self._split[value, may_double] = self._all_split_hands(value, may_double)
        return self._split[value, may_double] / self.no_blackjack(2 * ONE[value])

    def _all_split_hands(self, value: int, may_double: bool) -> float:
        """Always re-splits, and plays each hand as it would an unsplit one, from a shoe less the pair."""
        one, shoe = ONE[value], _less(self._shoe, ONE[value])

        @cache
        def move(hand: int) -> str:
            options = {"stand": self._hands.stand[hand]}
            if hand in self._hit and value != ACE:
                options["hit"] = self._hit[hand]
                if may_double and sum(unpacked(hand)) == 2:
                    options["double"] = self._hands.double(hand)
            return max(options, key=options.__getitem__)

        reachable = _reachable(shoe, [one], draws=lambda hand: hand == one or move(hand) != "stand")
        hands = _Hands(shoe, self._up, self._hit_soft_17, reachable)
        played: dict[int, float] = {}
        for hand in sorted(reachable - {one}, reverse=True):
            if move(hand) == "hit":
                played[hand] = hands.after_a_card(hand, played)
            else:
                played[hand] = hands.double(hand) if move(hand) == "double" else hands.stand[hand]
        any_card = hands.after_a_card(one, played)
        if value == ACE:
            return 2 * any_card
        copies, cards = shoe[value] - 1, sum(shoe) - 1
        other_card = (any_card - copies / cards * played[2 * one]) / (1 - copies / cards)

        def rest(waiting: int, made: int, drawn: int) -> float:
            chance = (copies - made + 2) / (cards - drawn)  # of one more card of the pair
            if not waiting or made == HANDS_PER_GUEST:
                return waiting * (chance * played[2 * one] + (1 - chance) * other_card)
            pairs_again = rest(waiting + 1, made + 1, drawn + 1)
            return chance * pairs_again + (1 - chance) * (other_card + rest(waiting - 1, made, drawn + 1))

        return rest(waiting=2, made=2, drawn=0)


@lru_cache(maxsize=40)
def against(decks: int, hit_soft_17: bool, up: int) -> Against:
    return Against(decks, hit_soft_17, up)


class _Hands:
    """Weighted values of standing, for hands drawn from one shoe."""

    def __init__(self, shoe: tuple[int, ...], up: int, hit_soft_17: bool, hands: Iterable[int]) -> None:
        # Imported here so that NumPy loads in the coach's own processes alone, and not in the server.
        from blackjack.coach.house import FINAL_SCORES, final_scores

        self._hole = {ACE: TEN, TEN: ACE}.get(up)
        self._left = {hand: _less(shoe, hand) for hand in hands}
        chances = final_scores(list(self._left.values()), up, hit_soft_17).tolist()
        pays = [[1 if house > 21 else (own > house) - (own < house) for house in FINAL_SCORES] for own in range(22)]
        self.stand: dict[int, float] = {
            hand: sum(map(float.__mul__, row, pays[total(hand)[0]]))
            for hand, row in zip(self._left, chances, strict=True)
        }

    def no_blackjack(self, hand: int) -> float:
        left = self._left[hand]
        return 1.0 if self._hole is None else 1 - left[self._hole] / sum(left)

    def after_a_card(self, hand: int, values: dict[int, float]) -> float:
        """`values` holds each hand that one more card can make, short of a bust."""
        left = self._left[hand]
        cards, result = sum(left), 0.0
        for value, copies in enumerate(left):
            if (after := hand + ONE[value]) in values:
                result += copies * values[after]
            elif self._hole is None:
                result -= copies
            else:
                result -= copies * (1 - (left[self._hole] - (value == self._hole)) / (cards - 1))
        return result / cards

    def double(self, hand: int) -> float:
        return 2 * self.after_a_card(hand, self.stand)


def _less(shoe: tuple[int, ...], cards: int) -> tuple[int, ...]:
    return tuple(map(int.__sub__, shoe, unpacked(cards)))


def _reachable(shoe: tuple[int, ...], first_cards: Iterable[int], draws: Callable[[int], bool]) -> set[int]:
    found = set(first_cards)
    unexplored = list(found)
    while unexplored:
        hand = unexplored.pop()
        if not draws(hand):
            continue
        for one, held, copies in zip(ONE, unpacked(hand), shoe, strict=True):
            if held < copies and hand + one not in found and total(hand + one)[0] <= 21:
                found.add(hand + one)
                unexplored.append(hand + one)
    return found
