"""The expected result of each move against one house card."""

from functools import lru_cache
from typing import Literal, NamedTuple

from blackjack.coach.odds.counts import ACE, ONE, Shoe, full_shoe, less, total
from blackjack.game.rules.rules import Rules


class Ending(NamedTuple):
    win: float
    push: float

    @property
    def lose(self) -> float:
        return 1 - self.win - self.push


class Chances(NamedTuple):
    standing: Ending
    doubling: Ending
    house_busts: float
    next_card_busts: float


class _Weighted(NamedTuple):
    """One hand's values, each weighted by the chance that the house has no blackjack."""

    stand: float
    hit: float
    double: float
    house_blackjack: float

    def under(self, rules: Rules) -> "_Weighted":
        """Without a hole card, the house's blackjack comes late and takes the whole stake."""
        if rules.hole_card:
            return self
        lost = self.house_blackjack
        return _Weighted(self.stand - lost, self.hit - lost, self.double - 2 * lost, lost)


class _Half(NamedTuple):
    """One hand of a split."""

    worth: float
    slope: float  # what each further card of the pair adds by leaving the shoe

    def at(self, cards_gone: float) -> float:
        return self.worth + cards_gone * self.slope


class Against:
    """Values assume that the house has no blackjack, unless `rules` have no hole card."""

    def __init__(self, decks: int, hit_soft_17: bool, up: int, shoe: Shoe | None = None, holding: int = 0) -> None:
        """Only hands with all of the cards `holding` are worked out."""
        # Imported here so that NumPy loads in the coach's own processes alone, and not in the server.
        from blackjack.coach.odds import hands

        full = full_shoe(decks)
        discards = tuple(map(int.__sub__, full, shoe or full))
        self._dealing = hands.Dealing(less(shoe or full, ONE[up]), up, hit_soft_17, discards)
        self._row = hands.ROW
        self._worth = hands.worth(self._dealing, hands.holding(holding))
        self._halves: dict[int, dict[int, _Weighted]] = {}

    def no_blackjack(self, hand: int) -> float:
        return 1 - self._of(hand).house_blackjack

    def value(self, move: Literal["stand", "hit", "double"], hand: int, rules: Rules) -> float:
        weighted: float = getattr(self._of(hand).under(rules), move)
        return weighted / self._weight(hand, rules)

    def chances(self, hand: int, rules: Rules) -> Chances:
        from blackjack.coach.odds import hands

        outlook = hands.outlook(self._dealing, hand)
        weight = 1 - outlook.house_blackjack if rules.hole_card else 1
        return Chances(
            Ending(*map(float, outlook.standing / weight)),
            Ending(*map(float, outlook.doubling / weight)),
            float(outlook.house_busts / weight),
            float(outlook.busts_unless_blackjack / weight if rules.hole_card else outlook.busts),
        )

    def split(self, value: int, rules: Rules) -> float:
        """Splits again where that pays, and plays each hand as it would an unsplit one.

        Each further card of the pair that leaves the shoe is taken to change a hand's worth as the first one did.
        """
        shoe = less(self._dealing.shoe, 2 * ONE[value])
        played = {second: self._played(value, second, rules) for second in self._split_hands(value)}
        pair = played.pop(value, _Half(0, 0))
        others = sum(shoe) - shoe[value]
        no_pair = _Half(
            sum(shoe[second] * half.worth for second, half in played.items()) / (others or 1),
            sum(shoe[second] * half.slope for second, half in played.items()) / (others or 1),
        )
        pair_cards_per_other = shoe[value] / (others or 1)

        def all_hands(held: int, paired: int, unpaired: int) -> float:
            """Of the hands `held`, so many have got their second card."""
            pair_cards = held - 2 + paired
            if paired + unpaired == held:
                surplus = pair_cards - unpaired * pair_cards_per_other
                return paired * pair.at(surplus - 1) + unpaired * no_pair.at(surplus + pair_cards_per_other)
            chance = min(1, (shoe[value] - pair_cards) / (sum(shoe) - pair_cards - unpaired))
            result = (1 - chance) * all_hands(held, paired, unpaired + 1)
            if chance > 0:
                options = [all_hands(held, paired + 1, unpaired)]
                if rules.may_split(held, split_aces=value == ACE):
                    options.append(all_hands(held + 1, paired, unpaired))
                result += chance * max(options)
            return result

        return all_hands(held=2, paired=0, unpaired=0) / self._weight(2 * ONE[value], rules)

    def _of(self, hand: int) -> _Weighted:
        return _Weighted(*(float(values[self._row[hand]]) for values in self._worth))

    def _weight(self, hand: int, rules: Rules) -> float:
        return self.no_blackjack(hand) if rules.hole_card else 1

    def _played(self, value: int, second: int, rules: Rules) -> _Half:
        hand = ONE[value] + ONE[second]
        unsplit = self._of(hand).under(rules)
        half = self._split_hands(value)[second].under(rules)
        score, soft = total(hand)
        options = [(unsplit.stand, half.stand)]
        if rules.may_draw(split_aces=value == ACE) and score < 21:
            options.append((unsplit.hit, half.hit))
            if rules.may_double(score, soft, after_split=True):
                options.append((unsplit.double, half.double))
        before, after = max(options)
        return _Half(after, after - before)

    def _split_hands(self, value: int) -> dict[int, _Weighted]:
        """By the second card that one half of the pair can get."""
        if value not in self._halves:
            from blackjack.coach.odds import hands

            shoe = less(self._dealing.shoe, ONE[value])
            hits = self._worth.hits
            worth = hands.worth(self._dealing._replace(shoe=shoe), hands.after_a_split(value, hits), hits)
            self._halves[value] = {
                second: _Weighted(*(float(values[self._row[ONE[value] + ONE[second]]]) for values in worth))
                for second, copies in enumerate(less(shoe, ONE[value]))
                if copies
            }
        return self._halves[value]


@lru_cache(maxsize=160)  # which is every full shoe, at about 120 KB each
def against(decks: int, hit_soft_17: bool, up: int) -> Against:
    return Against(decks, hit_soft_17, up)
