import pickle

import msgspec
import pytest

from blackjack.coach.judging.mistakes import Stretch
from blackjack.coach.judging.recap import recap, step_of
from blackjack.coach.odds import odds
from blackjack.coach.odds.terms import Terms
from blackjack.game.round.replay import steps_of
from tests.support.night import Night, casino
from tests.support.random_play import random_night


def as_json(value):
    return msgspec.json.encode(value).decode()


def recap_of(night):
    return recap([Stretch(night.table.rules, [as_json(results) for results in night.results])])


def test_the_three_parts_add_up_exactly_to_each_guests_result():
    night = random_night(seed=2, rounds=250, preset="casino")
    summary = recap_of(night)
    for guest, own in summary.nights.items():
        member = night.player(guest)
        assert own.edge + own.decisions + own.luck == own.result == member.net
        assert own.edge < 0 > own.decisions
        assert (own.chips[0], own.chips[-1]) == (10_000, member.chips)
    assert (summary.rounds[0], summary.rounds[-1]) == (0, 250)
    assert len(summary.rounds) <= 101


def test_the_edge_the_blackjacks_and_insurance_count_every_spot():
    def night_on(spots):
        night = Night("ann", preset="casino", spots=3, starting_chips=10_000).stack("AC KC " * spots + "AH 6H")
        return recap_of(night.do("ann", "bet", amount=500, spots=spots).do("ann", "insure")).nights["ann"]

    one, three = night_on(1), night_on(3)
    assert one.edge < 0 > one.decisions
    assert (three.edge, three.decisions) == pytest.approx((3 * one.edge, 3 * one.decisions), abs=2)
    assert (one.blackjacks.size, three.blackjacks.size) == (1, 3)


def test_a_mistake_costs_the_gap_to_the_best_move_times_the_bet():
    night = casino(ann="6C 5D", house="6H KS", then="KD", bet=100).do("ann", "stand")
    own = recap_of(night).nights["ann"]
    values = odds.values(Terms.of(night.table.rules), "56", "6", ["stand", "double"])
    assert own.decisions == pytest.approx(1000 * (values["stand"] - values["double"]), abs=0.5)
    assert (own.result, own.edge, own.choices, own.right_choices) == (1000, -3, 1, 0)
    assert (own.costliest, own.mistake.made, own.mistake.best) == ((-own.decisions, 1), "stand", "double")


def test_a_move_that_the_guest_could_not_afford_is_no_mistake():
    night = casino(ann="6C 5D", house="6H KS", then="KD KC", rules={"starting_chips": 10}).do("ann", "hit")
    own = recap_of(night).nights["ann"]
    assert (own.decisions, own.right_choices, own.mistake) == (0, 1, None)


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


def test_the_running_result_takes_no_rebuy_for_a_win():
    night = Night("ann", reshuffle="every_round", starting_chips=10)
    night.deal(ann="9C 7D", house="AH KS").do("ann", "rebuy").deal(ann="9C 7D", house="AH KS")
    own = recap_of(night).nights["ann"]
    assert (own.running, own.chips) == ([0, -100, -200], [100, 0, 0])


def test_the_clocks_moves_are_nobodys_mistakes():
    night = casino(ann="6C 5D", house="6H KS", then="KD").wait(31)
    own = recap_of(night).nights["ann"]
    assert (own.decisions, own.choices, own.mistake, own.edge + own.luck) == (0, 0, None, own.result)


def test_each_round_is_judged_by_its_own_rules():
    night = casino(ann="6C 5D", house="KH 9S", then="KD").do("ann", "double", "finish")
    first_rules = night.table.rules
    night.do("ann", "rematch", rules={"hole_card": False}).deal(ann="6C 5D", house="KH", then="KD 9S")
    night.do("ann", "double")
    first, second = (as_json(results) for results in night.results)
    own = recap([Stretch(first_rules, [first]), Stretch(night.table.rules, [second])]).nights["ann"]
    assert (own.choices, own.right_choices, own.costliest.round, own.mistake.best) == (2, 1, 2, "hit")


def test_a_recap_of_later_rounds_starts_from_nothing_and_keeps_their_numbers():
    night = Night("ann", reshuffle="every_round")
    for _ in range(5):
        night.deal(ann="AC KD", house="KH 7S")
    summary = recap([Stretch(night.table.rules, [as_json(results) for results in night.results[3:]])])
    assert (summary.rounds, summary.nights["ann"].running) == ([3, 4, 5], [0, 100, 200])


def test_side_bets_have_their_own_part_and_the_parts_still_add_up():
    night = Night("ann", preset="casino", side_bets=True).stack("KC KS 9H KD")
    night.do("ann", "bet", amount=10, side_bets={"pair": 5, "trio": 2}).do("ann", "stand")
    own = recap_of(night).nights["ann"]
    assert (own.result, own.side_bets, own.side_stakes) == (680, 580, 70)
    assert own.edge + own.decisions + own.luck == 100


def test_a_mistake_knows_its_step_also_after_a_workers_answer():
    night = casino(ann="KC KD", bo="2C 3D", house="6H KS", then="6D 4S").do("ann", "stand").do("bo", "hit", "stand")
    mistake = pickle.loads(pickle.dumps(recap_of(night))).nights["bo"].mistake
    step = steps_of(night.records[0])[step_of(night.records[0], mistake.place)]
    assert (mistake.place, step.seat, step.move.action) == ((1, 2, 1), 2, "stand")
