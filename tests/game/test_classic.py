import pytest

from blackjack.text.refusals import Invalid, NotNow, Stale
from tests.support.night import Night, dealt


def test_each_guest_gets_both_cards_in_seat_order_and_then_the_house():
    night = Night("ann", "bo").stack("2C 3C 4C 5C 6C 7C").do("bo", "bet", amount=5).do("ann", "bet", amount=5)
    assert (night.cards("ann", "ann"), night.cards("bo", "bo"), night.house) == (["2C 3C"], ["4C 5C"], "6C ??")


def test_house_blackjack_skips_the_draw():
    night = dealt(ann="9H 7C", bo="AS KD", house="AH QS")
    assert night.outcomes == {"ann": "lose", "bo": "push"}
    assert night.records[0].moves == ()


def test_two_blackjacks_push():
    night = dealt(ann="AS KD", house="QS AH")
    assert (night.outcomes, night.chips, night.wins) == ({"ann": "push"}, {"ann": 1000}, {"ann": 0})


def test_a_guests_blackjack_wins_at_once_and_skips_draw_and_showdown():
    night = dealt(ann="AS KD", bo="9H 9C", house="6H 5S", then="TC")
    assert (night.outcomes["ann"], night.turn) == ("blackjack", ["bo"])
    night.do("bo", "stand")
    assert (night.house, night.outcomes) == ("6H 5S TC", {"ann": "blackjack", "bo": "lose"})


def test_guests_draw_in_seat_order():
    night = dealt(ann="2H 3C", bo="9H 9C", house="6H 5S")
    with pytest.raises(NotNow, match="isn't your turn"):
        night.do("bo", "hit")
    assert night.do("ann", "stand").turn == ["bo"]


def test_a_hand_stops_by_itself_at_21_and_adds_no_stand():
    night = dealt(ann="9H 7C", house="KH 9S", then="5D").do("ann", "hit")
    assert night.outcomes == {"ann": "win"}
    assert [move.action for move in night.records[0].moves] == ["hit"]


def test_the_house_draws_on_a_4_7():
    assert dealt(ann="KH 9C", house="AH 4S", then="7D 8C").do("ann", "stand").house == "AH 4S 7D 8C"


def test_the_house_draws_on_14_even_when_already_ahead():
    night = dealt(ann="KH 2C", house="8H 6S", then="QD").do("ann", "stand")
    assert (night.house, night.outcomes) == ("8H 6S QD", {"ann": "win"})


def test_the_house_stands_on_soft_17():
    assert dealt(ann="KH 9C", house="6H AS").do("ann", "stand").house == "6H AS"


def test_the_house_does_not_draw_when_no_hand_is_standing():
    night = dealt(ann="KH 6C", bo="AS KD", house="2H 3S", then="QD").do("ann", "hit")
    assert (night.house, night.outcomes) == ("2H 3S", {"ann": "bust", "bo": "blackjack"})


def test_a_bust_hand_loses_even_if_the_house_busts_too():
    night = dealt(ann="KH 6C", bo="2S 3D", house="KS 6S", then="QD JD").do("ann", "hit").do("bo", "stand")
    assert (night.outcomes, night.chips) == ({"ann": "bust", "bo": "win"}, {"ann": 990, "bo": 1010})


def test_a_higher_score_wins_an_equal_one_pushes_and_a_lower_one_loses():
    night = dealt(ann="KH 9C", bo="KD 8C", cy="KC 7C", house="KS 8S")
    night.do("ann", "stand").do("bo", "stand").do("cy", "stand")
    assert night.outcomes == {"ann": "win", "bo": "push", "cy": "lose"}
    assert (night.chips, night.wins) == ({"ann": 1010, "bo": 1000, "cy": 990}, {"ann": 1, "bo": 0, "cy": 0})


def test_a_loss_is_charged_once():
    night = dealt(ann="KH 6C", bo="KD 9C", house="KS 8S", then="QD")
    assert night.chips["ann"] == 990
    assert night.do("ann", "hit").chips["ann"] == 990
    assert night.do("bo", "stand").chips["ann"] == 990


def test_chips_wins_and_rounds_are_settled_in_one_step_when_the_round_ends():
    night = dealt(ann="AS KD", bo="9H 9C", house="KH 9S")
    assert (night.chips["ann"], night.wins["ann"], night.view().rounds_played) == (990, 0, 0)
    night.do("bo", "stand")
    assert (night.chips["ann"], night.wins["ann"], night.view().rounds_played) == (1010, 1, 1)


def test_betting_opens_at_once_and_the_finished_hands_stay_on_the_felt():
    night = dealt(ann="9H 7C", bo="2S 2D", house="AH QS").do("ann", "bet", amount=20)
    assert (night.view().phase, night.cards("ann"), night.seat("ann").bet) == ("betting", ["9H 7C"], 20)


def test_the_deal_waits_for_every_seated_guest():
    night = Night("ann", "bo").do("ann", "bet", amount=5)
    assert (night.view().phase, night.turn) == ("betting", ["bo"])


def test_a_guest_who_sits_out_is_not_awaited_and_watches():
    night = Night("ann", "bo").stack("2C 3C 4C 5C").do("ann", "bet", amount=5).do("bo", "sit_out")
    assert (night.turn, night.cards("bo")) == (["ann"], [])


def test_nothing_is_dealt_without_a_bet():
    night = Night("ann").do("ann", "sit_out").wait(1000)
    assert (night.view().phase, night.house) == ("betting", "")
    assert "deal" not in night.offers("ann")


def test_a_bet_can_be_taken_back_until_the_deal():
    night = Night("ann", "bo").do("ann", "bet", amount=50)
    assert night.do("ann", "withdraw").chips["ann"] == 1000
    assert "withdraw" not in night.deal(ann="2C 3C", bo="2D 3D", house="4C 5C").offers("ann")


@pytest.mark.parametrize("amount", [0, -1, 1.5, 7.5, None, 4, 501, 10**30])
def test_a_bet_is_a_whole_number_within_the_limits(amount):
    with pytest.raises(Invalid, match="Bet a whole number from 5 to 500"):
        Night("ann").do("ann", "bet", amount=amount)


def test_a_bet_cannot_be_more_than_the_guests_chips():
    with pytest.raises(Invalid, match=r"You have only 20 chips\. Bet a whole number from 5 to 20"):
        Night("ann", starting_chips=20).do("ann", "bet", amount=21)


def test_a_guest_who_cannot_cover_the_minimum_may_rebuy_and_it_is_counted():
    night = Night("ann", starting_chips=12)
    assert "rebuy" not in night.offers("ann")
    night.deal(ann="9H 7C", house="AH QS")
    assert night.offers("ann") & {"bet", "rebuy"} == {"rebuy"}
    assert (night.do("ann", "rebuy").chips, night.player("ann").rebuys) == ({"ann": 14}, 1)


def test_a_guest_with_everything_on_the_felt_may_not_rebuy():
    assert "rebuy" not in dealt(ann="9H 7C", house="2H 3S", rules={"starting_chips": 10}).offers("ann")


def test_without_betting_every_stake_is_zero_and_wins_still_count():
    night = dealt(ann="KH 9C", house="KS 8S", bet=None, rules={"betting": False}).do("ann", "stand")
    assert (night.chips, night.wins) == ({"ann": 1000}, {"ann": 1})
    assert (night.records[0].guests[0].bet, night.records[0].guests[0].net) == (0, 0)


def test_a_move_with_an_old_decision_is_stale():
    night = dealt(ann="2H 3C", house="KS 8S", then="2D")
    decision = night.view("ann").you.decision
    night.do("ann", "hit", decision=decision)
    with pytest.raises(Stale):
        night.do("ann", "hit", decision=decision)


def test_another_guests_bet_or_move_does_not_change_my_decision():
    night = Night("ann", "bo").stack("2C 3C 4C 5C 6C 7C")
    betting = night.view("bo").you.decision
    assert night.do("ann", "bet", amount=5).view("bo").you.decision == betting
    playing = night.do("bo", "bet", amount=5).view("bo").you.decision
    assert night.do("ann", "stand").view("bo").you.decision == playing != betting
