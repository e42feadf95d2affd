import pytest

from blackjack.text.refusals import Forbidden, NotNow
from tests.support.night import Night, casino, dealt
from tests.support.random_play import GUESTS


def test_a_guest_takes_the_lowest_free_seat():
    night = Night("ann", "bo", "cy").do("bo", "leave").do("di", "sit")
    assert [(seat.seat, seat.guest) for seat in night.view().seats] == [(1, "ann"), (2, "di"), (3, "cy")]


def test_an_eighth_guest_is_told_that_the_table_is_full():
    with pytest.raises(NotNow, match="Every seat is taken"):
        Night(*GUESTS)


def test_a_guest_who_sits_down_in_mid_round_plays_from_the_next_deal():
    night = dealt(ann="KC 9D", house="KH 7S").do("bo", "sit")
    assert (night.turn, night.offers("bo")) == (["ann"], {"sit_out", "leave"})
    assert night.do("ann", "stand").turn == ["ann", "bo"]


def test_leaving_and_coming_back_keeps_chips_and_wins():
    night = dealt(ann="AC KD", house="KH 7S").do("ann", "leave", "sit")
    assert (night.chips, night.wins) == ({"ann": 1010}, {"ann": 1})


def test_a_guest_who_leaves_before_the_deal_gets_the_bet_back():
    assert Night("ann", "bo").do("ann", "bet", amount=50).do("ann", "leave", "sit").chips["ann"] == 1000


def test_the_deal_comes_when_the_last_awaited_guest_leaves():
    assert Night("ann", "bo").deal(ann="KC 9D", house="KH 7S").do("bo", "leave").view().phase == "playing"


def test_a_guest_who_leaves_after_the_deal_stands_on_their_turn_is_paid_and_then_frees_the_seat():
    night = casino(ann="2C 3D", bo="KC KD", house="AH 7S").do("bo", "leave").do("ann", "decline")
    assert night.seat("bo").leaving
    night.do("ann", "stand")
    assert [(move.action, move.automatic) for move in night.records[0].moves if move.seat == 2] == [
        ("decline", True),
        ("stand", True),
    ]
    assert list(night.chips) == ["ann"]
    assert night.do("bo", "sit").chips["bo"] == 1010


def test_guests_who_share_a_name_are_numbered():
    night = Night("ann", "bo", "cy")
    for guest in ("bo", "cy"):
        night.do(guest, "rename", text="ANN")
    assert [seat.label for seat in night.view().seats] == ["Ann", "ANN (2)", "ANN (3)"]


def test_the_clock_for_bets_runs_only_while_a_bet_is_down():
    night = Night("ann", "bo")
    assert night.view().seconds_left is None
    assert night.do("ann", "bet", amount=5).wait(10).view("ann").seconds_left == 20
    assert night.do("ann", "withdraw").view().seconds_left is None


def test_later_bets_and_newcomers_do_not_restart_the_clock_for_bets():
    night = Night("ann", "bo", "cy").do("ann", "bet", amount=5).wait(10).do("bo", "bet", amount=5).do("di", "sit")
    assert night.view("di").seconds_left == 20


def test_when_the_clock_runs_out_the_guest_misses_the_deal():
    night = Night("ann", "bo").deal(ann="KC 9D", house="KH 7S")
    assert night.wait(29.9).view().phase == "betting"
    assert (night.wait(0.2).turn, night.cards("bo")) == (["ann"], [])


def test_when_the_clock_runs_out_the_guest_declines_insurance():
    night = casino(ann="KC 9D", house="AH 7S").wait(30)
    assert (night.view().phase, night.chips, night.view().seconds_left) == ("playing", {"ann": 990}, 30)


def test_when_the_clock_runs_out_the_guest_stands_on_all_their_hands():
    night = casino(ann="8C 8D", house="KH 7S", then="2C 3C").do("ann", "split").wait(30)
    assert [(move.action, move.automatic) for move in night.records[0].moves] == [
        ("split", False),
        ("stand", True),
        ("stand", True),
    ]


def test_each_decision_has_a_clock_of_its_own():
    night = casino(ann="2C 3D", bo="2H 3S", house="KH 7S", then="2D", rules={"all_at_once": True})
    night.wait(20).do("bo", "hit")
    assert [night.view(viewer).seconds_left for viewer in ("ann", "bo", None)] == [10, 30, 30]
    assert night.wait(10).turn == ["bo"]


def test_after_two_missed_clocks_a_guest_sits_out_until_they_are_back():
    night = Night("ann", "bo").deal(ann="AC KD", house="KH 7S").wait(30)
    assert not night.seat("bo").sitting_out
    night.deal(ann="AD KC", house="KS 7H").wait(30)
    assert (night.seat("bo").sitting_out, night.turn) == (True, ["ann"])
    assert night.do("bo", "sit").turn == ["ann", "bo"]


def test_an_action_between_two_missed_clocks_keeps_the_guest_in():
    night = dealt(ann="KC 9D", house="KH 7S").wait(30).deal(ann="KD 9C", house="KS 7H").wait(30)
    assert (night.view().rounds_played, night.seat("ann").sitting_out) == (2, False)


def test_a_bet_ends_sitting_out():
    assert not Night("ann", "bo").do("bo", "sit_out").do("bo", "bet", amount=5).seat("bo").sitting_out


def test_a_clock_found_more_than_five_seconds_overdue_starts_again_in_full():
    night = dealt(ann="KC 9D", house="KH 7S")
    decision = night.view("ann").you.decision
    view = night.wait(35.1).view("ann")
    assert (view.turn, view.seconds_left, view.you.decision) == ((1,), 30, decision)
    assert night.wait(35).view().rounds_played == 1


def test_with_no_clock_a_turn_lasts_for_ever():
    assert dealt(ann="KC 9D", house="KH 7S", rules={"turn_seconds": 0}).wait(10**6).view().phase == "playing"


def test_talk_changes_no_decision_and_no_clock_and_keeps_the_last_50():
    night = dealt(ann="KC 9D", house="KH 7S").wait(10)
    before = night.view("ann")
    for number in range(60):
        night.do("ann", "say", text=f"line {number}")
    after = night.view("ann")
    assert (after.you, after.seconds_left, after.version) == (before.you, 20, before.version + 60)
    assert [message.number for message in night.table.talk] == list(range(11, 61))


def test_only_the_host_and_seated_guests_talk():
    night = Night("ann").do("ann", "leave")
    assert night.do("ann", "say", text="Hello").talk[0].text == "Hello"
    with pytest.raises(Forbidden):
        night.do("bo", "say", text="Hello")
