"""The plain words before a verdict's figures."""

import re

import pytest

from blackjack.coach.chart import CHART_COLUMNS
from blackjack.coach.judging import reasons
from blackjack.coach.odds import odds
from blackjack.coach.odds.counts import full_shoe, less, packed
from blackjack.coach.odds.terms import Terms
from blackjack.game.round.choice import Choice
from blackjack.game.rules import rules

CASINO = Terms.of(rules.preset("casino"))
EUROPEAN = Terms.of(rules.preset("european"))
CLASSIC = Terms.of(rules.preset("classic"))


def reason(ranks, up, move, terms=CASINO, offered=None):
    return reasons.explained(terms, up, Choice(ranks, offered or odds.allowed_moves(terms, ranks), move)).reason


@pytest.mark.parametrize(
    ("ranks", "up", "move", "said"),
    [
        ("3T", "6", "hit", "The house busts 42% of the time with a 6, so don't risk your 13."),
        ("7T", "T", "hit", "Another card busts you 69% of the time, so keep your 17."),
        ("TT", "6", "split", "Your 20 wins or ties 90% of the time, so keep it."),
        ("6T", "7", "stand", "Standing on 16 wins only 26% of the time, so another card is worth the risk."),
        ("35", "7", "stand", "No card can bust your 8, so another one can only help."),
        ("6A", "7", "stand", "One more card can't bust a soft 17, and standing wins only 26% of the time."),
        ("56", "6", "hit", "With one more card you win 64% of the time and lose 30%, so double your bet."),
        ("88", "T", "hit", "This pair loses more on average as one hand than as two, so split it."),
        ("6T", "T", "hit", "Playing on loses more than half your bet on average, so give up half now."),
        ("4T", "T", "surrender", "Giving up costs half your bet, and playing on does better than that on average."),
    ],
)
def test_a_reason_speaks_of_this_hand(ranks, up, move, said):
    assert reason(ranks, up, move) == said


def test_insurance_is_explained_by_the_tens_that_are_left():
    insurance = ("insure", "decline")
    assert "only 30.7% of the time" in reason("9T", "A", "insure", offered=insurance)
    rich = Terms(CASINO.rules, less(full_shoe(6), packed("23456" * 8)))
    assert "a blackjack 35.3% of the time" in reason("9T", "A", "decline", rich, insurance)


def test_whoever_followed_the_chart_is_given_no_case_for_another_move():
    assert reason("3T", "2", "stand", CLASSIC) is None


@pytest.mark.parametrize("terms", [CASINO, EUROPEAN], ids=["hole card", "none"])
def test_the_chances_in_reasons_give_the_coachs_own_values(terms):
    for up in CHART_COLUMNS:
        for ranks in ("23", "56", "2T", "6T", "457", "7A", "8T", "TT"):
            chances = odds.chances(terms, ranks, up)
            values = odds.values(terms, ranks, up, ["stand", "double"])
            assert chances.standing.win - chances.standing.lose == pytest.approx(values["stand"])
            assert 2 * (chances.doubling.win - chances.doubling.lose) == pytest.approx(values["double"])


def test_a_reason_says_only_of_less_than_half_and_doubles_only_on_a_likely_win():
    said = {
        reason(ranks, up, "stand") or "" for up in "26TA" for ranks, _ in odds.dealt_hands(CASINO, up) if ranks != "AT"
    }
    only = [int(found[1]) for one in said if (found := re.search(r"only (\d+)%", one))]
    doubled = [found.groups() for one in said if (found := re.search(r"win (\d+)% of the time and lose (\d+)%", one))]
    assert max(only) < 50
    assert min(int(won) - int(lost) for won, lost in doubled) > 0
