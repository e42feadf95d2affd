import msgspec
import pytest

from blackjack.coach import odds
from blackjack.coach.odds import Terms
from blackjack.coach.recap import recap
from tests.support.night import Night, casino
from tests.support.random_play import random_night


def recap_of(night):
    rules = night.table.rules
    return recap(Terms.of(rules), rules.betting, [msgspec.json.encode(results).decode() for results in night.results])


def test_the_three_parts_add_up_exactly_to_each_guests_result():
    night = random_night(seed=2, rounds=250, preset="casino")
    summary = recap_of(night)
    for guest, own in summary.nights.items():
        member = night.table.member(guest)
        assert own.edge + own.decisions + own.luck == own.result == member.net
        assert own.edge < 0 > own.decisions
        assert (own.chips[0], own.chips[-1]) == (10_000, member.chips)
    assert (summary.rounds[0], summary.rounds[-1]) == (0, 250)
    assert len(summary.rounds) <= 101


def test_a_mistake_costs_the_gap_to_the_best_move_times_the_bet():
    night = casino(ann="6C 5D", house="6H KS", then="KD", bet=100).do("ann", "stand")
    own = recap_of(night).nights["ann"]
    values = odds.values(Terms.of(night.table.rules), "56", "6", ["stand", "double"])
    assert own.decisions == pytest.approx(1000 * (values["stand"] - values["double"]), abs=0.5)
    assert (own.result, own.edge, own.choices, own.best_choices) == (1000, -3, 1, 0)
    assert (own.costliest, own.mistake.made, own.mistake.best) == ((-own.decisions, 1), "stand", "double")


def test_a_move_that_the_guest_could_not_afford_is_no_mistake():
    night = casino(ann="6C 5D", house="6H KS", then="KD KC", rules={"starting_chips": 10}).do("ann", "hit")
    own = recap_of(night).nights["ann"]
    assert (own.decisions, own.best_choices, own.mistake) == (0, 1, None)


def test_streaks_blackjacks_and_the_biggest_win_name_their_rounds():
    night = Night("ann", reshuffle="every_round")
    for bet, won in [(5, False), (5, True), (50, True), (5, True), (5, False), (5, False)]:
        night.deal(ann="AC KD" if won else "9C 7D", house="KH 7S" if won else "AH KS", bet=bet)
    own = recap_of(night).nights["ann"]
    assert (own.winning_streak, own.losing_streak, own.blackjacks, own.biggest_win) == (
        (3, 2),
        (2, 5),
        (3, 4),
        (500, 3),
    )


def test_without_betting_each_hand_counts_as_one_chip():
    night = casino(ann="8C 8D", house="KH 7S", then="KC QC", rules={"betting": False}).do(
        "ann", "split", "stand", "stand"
    )
    own = recap_of(night).nights["ann"]
    assert (own.result, own.chips) == (20, [0, 20])


def test_a_latecomers_line_starts_when_they_do():
    night = Night("ann", reshuffle="every_round")
    for _ in range(2):
        night.deal(ann="AC KD", house="KH 7S")
    night.do("bo", "sit").deal(ann="AC KD", bo="AD KC", house="KH 7S")
    assert recap_of(night).nights["bo"].chips == [None, None, 10_000, 10_100]
