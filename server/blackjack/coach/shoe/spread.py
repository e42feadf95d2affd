"""How much a counter bets at each true count."""

from typing import NamedTuple

from blackjack.text.refusals import Invalid
from blackjack.text.sentences import Choices, sentence

USUAL_SPREAD = 8
EDGE_PER_POINT = 0.005  # what each point of the true count adds to the guest's return, by the counters' rule of thumb

# In minimum bets: at a true count of +1 or less, then at +2, +3 and so on. Each is named by its highest.
RAMPS = {4: (1, 2, 3, 4), 8: (1, 2, 4, 6, 8), 12: (1, 3, 6, 9, 12)}


class Spread(NamedTuple):
    top: int
    minimum: int
    most: int  # that the table and the guest's chips allow

    def bet_at(self, count: int) -> int:
        ramp = RAMPS[self.top]
        return min(self.minimum * ramp[max(0, min(count, len(ramp)) - 1)], self.most)

    @property
    def steps(self) -> dict[int, int]:
        """The bet for each true count from +1."""
        return {count: self.bet_at(count) for count in range(1, len(RAMPS[self.top]) + 1)}


def spread_named(text: str) -> int:
    names = tuple(map(str, RAMPS))
    if text not in names:
        raise Invalid(sentence("Choose a spread of 1 to %(tops)s.", tops=Choices(names)))
    return int(text)
