"""What a table does about guests who are away, a host who goes, and rules that change before the first deal."""

import pytest

from blackjack.text.refusals import Invalid, Stale
from tests.support.night import Heat, Night, dealt, fresh


def test_an_away_guest_is_shown_so_keeps_their_seat_and_is_not_awaited_for_a_bet():
    night = Night("ann", "bo").away("bo")
    assert ([seat.away for seat in night.view().seats], night.turn) == ([False, True], ["ann"])
    assert night.deal(ann="2C 3D", house="KH 7S").view().phase == "playing"
    assert night.cards("bo") == []


def test_the_cards_are_dealt_when_the_last_guest_awaited_goes_away():
    night = Night("ann", "bo", turn_seconds=0).deal(ann="2C 3D", house="KH 7S")
    assert night.wait(120).away("bo").cards("ann", "ann") == ["2C 3D"]
    assert "take_over" not in night.offers("bo")


def test_a_guest_who_comes_back_is_awaited_again():
    assert Night("ann", "bo").away("bo").away().turn == ["ann", "bo"]


def test_an_away_guests_hand_belongs_to_the_clock_alone():
    night = dealt(ann="2C 3D", house="KH 7S").wait(10).away("ann")
    assert (night.turn, night.view().seconds_left) == (["ann"], 20)
    assert night.wait(20).view().rounds_played == 1


def test_going_away_makes_no_choice_stale_and_is_no_sign_of_life():
    night = Night("ann", "bo")
    before = (night.table.active_at, night.table.decision("ann"))
    night.wait(100).away("bo")
    assert (night.table.active_at, night.table.decision("ann")) == before


def test_a_tournaments_table_bets_the_minimum_for_an_away_guest_at_the_deal():
    heat = Heat("ann", "bo").away("bo").stack("2C 3D 2H 3S KH 7S")
    assert (heat.turn, heat.seat("bo").has_bet) == (["ann"], False)
    assert heat.do("ann", "bet", amount=50).seat("bo").bet == heat.view().min_bet


def test_a_tournaments_table_plays_an_away_guests_hand_at_once():
    heat = Heat("ann", "bo", all_at_once=True).deal(ann="KC 9D", bo="KD 9C", house="QH 7H").away("bo")
    assert heat.turn == ["ann"]
    assert heat.do("ann", "stand").view().rounds_played == 1


def test_hands_keep_their_clocks_when_every_entrant_is_away():
    heat = Heat("ann", "bo").deal(ann="KC 9D", bo="KD 9C", house="QH 7H").away("ann", "bo")
    assert (heat.turn, heat.view().seconds_left) == (["ann"], 30)


def test_a_tournaments_table_deals_nothing_while_every_entrant_is_away():
    heat = Heat("ann", "bo").do("ann", "bet", amount=10).wait(20).away("ann", "bo").wait(600)
    assert (heat.view().phase, heat.view().rounds_played, heat.view().held) == ("betting", 0, True)
    assert heat.away("ann").view().seconds_left == 30


def test_a_seated_guest_may_take_over_while_the_host_is_away():
    night = Night("ann", "bo").do("ann", "leave")
    assert "take_over" not in night.offers("bo")
    assert night.away("ann").do("bo", "take_over").host == "bo"


def test_the_quiet_minutes_do_not_run_during_a_pause():
    night = Night("ann", "bo").do("ann", "pause").wait(600)
    assert "take_over" not in night.offers("bo")
    assert "take_over" not in night.do("bo", "resume").wait(119).offers("bo")
    assert "take_over" in night.wait(1).offers("bo")


def test_talk_is_not_quiet():
    night = Night("ann", "bo").wait(100).do("bo", "say", text="Hello")
    assert "take_over" not in night.wait(119).offers("bo")
    assert "take_over" in night.wait(1).offers("bo")


def test_a_host_who_leaves_may_name_who_takes_over():
    night = Night("ann", "bo", "cy")
    with pytest.raises(Invalid):
        night.do("ann", "leave", guest="stranger")
    assert night.do("cy", "leave", guest="bo").host == "ann"
    assert (night.do("ann", "leave", guest="bo").host, list(night.chips)) == ("bo", ["bo"])


def test_any_rule_can_change_until_the_first_deal_and_bets_then_go_back():
    night = Night("ann", "bo", "cy").do("cy", "leave").do("bo", "bet", amount=10)
    on_its_way = night.table.decision("bo")
    night.do("ann", "set_rules", rules={"starting_chips": 300, "decks": 2}).do("cy", "sit")
    assert night.chips == {"ann": 300, "bo": 300, "cy": 300}
    view = night.view("bo")
    assert (view.seconds_left, view.shoe.size, view.you.news) == (None, 104, "rules_changed")
    with pytest.raises(Stale):
        night.do("bo", "bet", amount=10, decision=on_its_way)


def test_a_rule_that_can_always_change_leaves_the_first_bets_down():
    night = Night("ann", "bo").do("bo", "bet", amount=10).do("ann", "set_rules", rules={"talk": False})
    assert night.seat("bo").bet == 10


def test_each_match_has_its_own_first_deal():
    night = fresh("ann", "bo").settle(ann=10, bo=10)
    with pytest.raises(Invalid):
        night.do("ann", "set_rules", rules={"decks": 2})
    night.do("ann", "finish").do("bo", "rematch").do("ann", "set_rules", rules={"decks": 2})
    assert (night.view().shoe.size, night.view().match_number) == (104, 2)


def test_a_new_match_starts_with_a_clear_felt():
    night = fresh("ann").settle(ann=10).do("ann", "finish")
    assert night.cards("ann") == ["AC KC"]
    night.do("ann", "rematch")
    assert (night.cards("ann"), night.house, night.seat("ann").net) == ([], "", None)


def test_a_podium_is_old_once_everyone_has_gone_and_stays_so():
    night = fresh("ann", "bo").settle(ann=10, bo=20).do("ann", "finish")
    assert not night.away("ann").view().deserted
    view = night.away("ann", "bo").away().do("cy", "sit").view()
    assert (view.deserted, view.house.cards, view.winners) == (True, (), ("bo",))
    assert not night.do("cy", "rematch").do("ann", "finish").view().deserted


def test_a_podium_is_old_after_an_hour_even_for_the_first_one_back():
    assert fresh("ann").settle(ann=10).do("ann", "finish").wait(3600).away().view().deserted
