"""What the table does for a guest who is not there, and what it tells them."""

import pytest

from blackjack.game.round import choice
from blackjack.game.table import clock
from blackjack.live.table_room import move_by_rule_of_thumb
from tests.support.night import Night, casino, dealt, fresh


def news(night, guest):
    return night.view(guest).you.news


def test_after_an_outage_every_running_clock_starts_again_in_full():
    night = casino(ann="2C 3D", bo="2H 3S", house="KH 7S", rules={"all_at_once": True})
    before = night.table
    night.now += 33
    night.apply(clock.restart)
    assert [night.view(guest).seconds_left for guest in ("ann", "bo")] == [30, 30]
    assert (night.table.active_at, night.table.decision("ann")) == (before.active_at, before.decision("ann"))


def test_a_table_without_a_running_clock_has_nothing_to_restart():
    night = Night("ann")
    assert night.table is night.apply(clock.restart).table


@pytest.mark.parametrize(
    ("cards", "house", "move"),
    [
        ("KC 6D", "5H 7S", "hit"),
        ("AC 6D", "KH 7S", "stand"),
        ("KC 7D", "KH 7S", "stand"),
        ("KC 6D", "AH 7S", "decline"),
    ],
)
def test_without_the_coach_a_bot_declines_insurance_hits_under_17_and_otherwise_stands(cards, house, move):
    assert move_by_rule_of_thumb(casino(ann=cards, house=house).view("ann")) == move


def test_without_the_coach_a_bot_stands_on_split_aces():
    night = casino(ann="AC AD", house="9H 8S", then="AH", rules={"resplit_aces": True}).do("ann", "split")
    assert move_by_rule_of_thumb(night.view("ann")) == "stand"


def test_friends_who_play_on_may_take_over_from_a_host_who_missed_two_clocks():
    night = fresh("ann", "bo").deal(bo="AC KD", house="KH 7S").wait(30)
    assert "take_over" not in night.offers("bo")
    assert "take_over" in night.deal(bo="AC KD", house="KH 7S").wait(30).offers("bo")
    assert "take_over" not in night.do("ann", "sit").offers("bo")


def test_a_host_who_chose_to_sit_out_keeps_the_role():
    assert "take_over" not in Night("ann", "bo").do("ann", "sit_out").offers("bo")


def test_a_guest_is_told_what_the_clock_did_until_their_next_action():
    night = Night("ann", "bo", preset="casino").deal(ann="KC 9D", house="AH 7S").wait(30)
    assert (news(night, "ann"), news(night, "bo")) == (None, "missed_deal")
    assert news(night.wait(30), "ann") == "declined"
    assert news(night.wait(30), "ann") == "stood"
    assert news(night.do("ann", "sit"), "ann") is None


def test_a_guest_without_a_seat_is_told_why():
    night = Night("ann", "bo", "cy", "di").do("bo", "leave").do("ann", "remove", guest="cy")
    night.do("ann", "reassign", guest="di", to="ann")
    assert [news(night, guest) for guest in ("bo", "cy", "di", "stranger")] == ["left", "removed", "reassigned", None]
    assert news(night.do("di", "sit"), "di") is None


def test_the_clocks_moves_are_marked_in_results():
    night = dealt(ann="2C 3D", bo="KD 9C", house="KH 7S", then="4D").do("ann", "hit").wait(30).do("bo", "stand")
    (results,) = night.results
    assert [[choice.is_automatic(text) for text in r.choices.split()] for r in results] == [[False, True], [False]]
    assert choice.read(results[0].choices.split()[1]) == ("234", ("hit", "stand"), "stand")
