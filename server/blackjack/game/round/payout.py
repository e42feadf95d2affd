"""What a finished round pays, in tenths of a chip."""

from blackjack.game.cards.hand import Outcome, is_blackjack
from blackjack.game.round.state import Entry, Round
from blackjack.game.rules.chips import CHIP
from blackjack.game.rules.rules import Rules


def hands_result(rules: Rules, entry: Entry) -> int:
    """Insurance and side bets aside. Without betting, each hand counts as one chip."""
    return sum([(hand.stake // CHIP or 1) * rules.pays(hand.outcome) for hand in entry.hands if hand.outcome])


def insurance_result(rules: Rules, round_: Round, entry: Entry) -> int:
    return entry.insurance and entry.insurance * rules.insurance_pays(is_blackjack(round_.house))


def net(rules: Rules, round_: Round, entry: Entry) -> int:
    if not rules.betting:
        return 0
    return hands_result(rules, entry) + insurance_result(rules, round_, entry) + entry.side_bets.net * CHIP


def verdict(rules: Rules, entry: Entry) -> Outcome | None:
    """How the guest's hands came out, taken together."""
    if len(entry.hands) == 1:
        return entry.hands[0].outcome
    result = hands_result(rules, entry)
    return "win" if result > 0 else "lose" if result < 0 else "push"
