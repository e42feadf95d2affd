import pytest

from blackjack.game.view.standings import standings_of
from blackjack.text.refusals import Forbidden, Invalid, NotNow, Stale
from tests.support import rulebook
from tests.support.night import Night, dealt

WIN, LOSS = {"house": "KH 7S", "cards": "AC KD"}, {"house": "AH KS", "cards": "9C 7D"}


def settle(night, guest, result, bet=10):
    """One round for one guest, which blackjacks decide."""
    night.deal(result["house"], bet=bet, **{guest: result["cards"]})
    return night.do(night.host, "deal") if night.table.has_bets else night


def fresh_shoe(*guests, **rules):
    return Night(*guests, reshuffle="every_round", **rules)


@pytest.mark.parametrize("action", sorted(rulebook.HOSTS))
def test_a_hosts_action_from_another_guest_is_forbidden(action):
    with pytest.raises(Forbidden):
        Night("ann", "bo").do("bo", action)


def test_the_host_needs_no_seat_to_call_the_deal():
    night = Night("ann", "bo", "cy").do("ann", "leave").deal(bo="KC 9D", house="KH 7S").do("ann", "deal")
    assert night.turn == ["bo"]


def test_a_pause_stops_clocks_bets_and_moves():
    playing, betting = dealt(ann="KC 9D", house="KH 7S").do("ann", "pause").wait(100), Night("ann").do("ann", "pause")
    assert (playing.turn, playing.view().seconds_left) == (["ann"], None)
    assert not (playing.offers("ann") | betting.offers("ann")) & {"bet", "hit", "stand", "deal"}


def test_any_seated_guest_may_resume_which_restarts_the_clocks_in_full():
    night = dealt(ann="KC 9D", bo="2C 3D", house="KH 7S").wait(25).do("ann", "pause")
    assert "resume" not in night.offers("stranger")
    assert night.do("bo", "resume").view().seconds_left == 30


def test_nothing_is_dealt_during_a_pause():
    night = Night("ann", "bo").deal(ann="KC 9D", house="KH 7S").do("ann", "pause").do("bo", "leave")
    assert night.view().phase == "betting"
    assert night.do("ann", "resume").view().phase == "playing"


def test_a_paused_round_that_everyone_has_left_frees_its_seats():
    assert dealt(ann="KC 9D", house="KH 7S").do("ann", "pause", "leave").view().seats == ()


def test_removing_the_guest_whose_turn_it_is_moves_the_round_on():
    night = dealt(ann="KC 9D", bo="2C 3D", cy="2H 3S", house="KH 7S").do("ann", "stand")
    assert night.do("ann", "remove", guest="bo").turn == ["cy"]


def test_a_lock_refuses_newcomers_and_removed_guests_but_not_others_who_sat_here():
    night = Night("ann", "bo", "cy").do("bo", "leave").do("ann", "remove", guest="cy").do("ann", "lock")
    assert [night.offers(guest) for guest in ("bo", "cy", "di")] == [{"sit"}, set(), set()]
    with pytest.raises(NotNow, match="locked"):
        night.do("di", "sit")
    assert night.do("ann", "unlock").offers("cy") == {"sit"}


def test_the_host_hands_the_role_to_a_seated_person():
    night = Night("ann", "bo").do("ann", "add_bot")
    for target in ("bot-ada", "ann", "stranger", None):
        with pytest.raises(Invalid):
            night.do("ann", "hand_over", guest=target)
    assert night.do("ann", "hand_over", guest="bo").view().host == "bo"


def test_after_two_quiet_minutes_any_seated_guest_may_take_over():
    night = Night("ann", "bo").do("ann", "add_bot")
    assert "take_over" not in night.wait(119).offers("bo")
    assert "take_over" not in night.wait(1).offers("stranger") | night.offers("bot-ada")
    assert night.do("bo", "take_over").view().host == "bo"


def test_the_opener_may_always_take_the_role_back():
    night = Night("ann", "bo").do("ann", "hand_over", guest="bo").do("bo", "remove", guest="ann").do("bo", "lock")
    assert night.do("ann", "take_over", "sit").view().host == "ann"


def test_a_doubled_request_for_a_bot_adds_one():
    night = Night("ann")
    decision = night.view("ann").you.decision
    with pytest.raises(Stale):
        night.do("ann", "add_bot", "add_bot", decision=decision)
    assert len(night.view().seats) == 2


def test_reassigning_gives_the_old_chips_wins_and_rounds_to_the_newcomer():
    night = settle(fresh_shoe("ann", "bo"), "bo", WIN).do("cy", "sit").do("ann", "reassign", guest="bo", to="cy")
    assert (night.chips, night.wins) == ({"ann": 1000, "cy": 1010}, {"ann": 0, "cy": 1})
    assert [(row.guest, row.rounds, row.net) for row in standings_of(night.table).guests] == [
        ("cy", 1, 10),
        ("ann", 0, 0),
    ]


def test_reassigning_keeps_what_the_newcomer_has_won_or_lost_and_counts_a_debt_as_a_rebuy():
    night = fresh_shoe("ann", "bo", "cy", starting_chips=10)
    settle(settle(night, "bo", LOSS), "cy", LOSS, bet=6).do("ann", "reassign", guest="bo", to="cy")
    merged = standings_of(night.table).guests[-1]
    assert (night.chips["cy"], merged.rounds, merged.net, merged.rebuys) == (4, 2, -16, 1)


def test_reassigning_waits_for_the_round_to_end():
    assert "reassign" not in dealt(ann="KC 9D", bo="2C 3D", house="KH 7S").offers("ann")


def test_between_rounds_only_the_clock_all_at_once_and_hints_can_change():
    night = Night("ann", "bo").settle(ann=10, bo=10).do("ann", "bet", amount=5)
    night.do("ann", "set_rules", rules={"turn_seconds": 5, "all_at_once": True, "hints": True})
    assert (night.view().seconds_left, night.view().rules.all_at_once, night.view().rules.hints) == (5, True, True)
    with pytest.raises(Invalid, match="host a new table"):
        night.do("ann", "set_rules", rules={"decks": 2})
    assert "set_rules" not in dealt(ann="KC 9D", house="KH 7S").offers("ann")


def test_a_match_ends_after_its_rounds_and_the_best_sum_wins():
    night = settle(settle(fresh_shoe("ann", "bo", match_rounds=2), "ann", WIN), "bo", WIN, bet=20)
    assert (night.view().phase, night.view().winners, night.turn) == ("finished", ("bo",), [])
    assert "bet" not in night.offers("ann")


def test_only_guests_who_played_half_the_rounds_can_win_even_if_they_have_left():
    night = fresh_shoe("ann", "bo")
    settle(settle(settle(night, "bo", WIN, bet=500), "ann", LOSS), "ann", LOSS).do("ann", "leave", "finish")
    assert night.view().winners == ("ann",)


def test_without_betting_the_most_wins_take_the_match_and_ties_share_it():
    night = fresh_shoe("ann", "bo", betting=False, match_rounds=2)
    assert settle(settle(night, "ann", WIN), "bo", WIN).view().winners == ("ann", "bo")


def test_finishing_a_match_returns_the_bets_that_are_down():
    assert Night("ann", "bo").do("bo", "bet", amount=50).do("ann", "finish").chips["bo"] == 1000


def test_a_rematch_gives_everyone_starting_chips_and_the_history_carries_on():
    night = settle(fresh_shoe("ann", "bo", "cy", match_rounds=1), "cy", WIN).do("cy", "leave")
    view = night.do("bo", "rematch").do("cy", "sit").view()
    assert (night.chips["cy"], night.wins["cy"], view.rounds_played, view.match_played) == (1000, 1, 1, 0)
    assert (view.phase, view.winners) == ("betting", ())
