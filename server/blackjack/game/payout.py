"""What a finished round pays, in tenths of a chip."""

from blackjack.game.chips import CHIP
from blackjack.game.hand import is_blackjack
from blackjack.game.round import Entry, Round
from blackjack.game.rules import Rules

BLACKJACK_TENTHS_PER_CHIP = {"1:1": 10, "6:5": 12, "3:2": 15}
_TENTHS_PER_CHIP = {"win": 10, "push": 0, "lose": -10, "bust": -10, "surrender": -5}


def hands_result(rules: Rules, entry: Entry) -> int:
    """Insurance aside. Without betting, each hand counts as one chip."""
    total = 0
    for hand in entry.hands:
        blackjack = hand.outcome == "blackjack"
        rate = BLACKJACK_TENTHS_PER_CHIP[rules.blackjack_pays] if blackjack else _TENTHS_PER_CHIP[str(hand.outcome)]
        total += (hand.stake // CHIP or 1) * rate
    return total


def net(rules: Rules, round_: Round, entry: Entry) -> int:
    if not rules.betting:
        return 0
    insurance = entry.insurance and entry.insurance * (2 if is_blackjack(round_.house) else -1)
    return hands_result(rules, entry) + insurance
