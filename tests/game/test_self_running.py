import pytest

from blackjack.text.refusals import Forbidden, NotNow
from tests.support.night import Heat


def all_away(**rules):
    night = Heat("ann", "bo", **rules).stack("KC 9D KD 9C QH 7H")
    seconds = night.table.rules.turn_seconds
    return night.wait(seconds).wait(seconds).wait(0 if night.table.rules.all_at_once else seconds)


def test_it_shows_the_tournaments_host_but_offers_only_play_and_only_to_those_seated():
    night = Heat("ann", "bo")
    assert (night.view().host, night.view().tournament) == ("boss", "M4T9QX2B")
    assert [night.offers(guest) for guest in ("ann", "boss", "stranger")] == [{"bet", "leave"}, set(), set()]
    for guest, action, refusal in (("boss", "pause", NotNow), ("ann", "pause", Forbidden), ("ann", "sit_out", NotNow)):
        with pytest.raises(refusal):
            night.do(guest, action)


def test_a_stranger_or_a_guest_who_left_is_pointed_to_the_tournament():
    night = Heat("ann", "bo").do("bo", "leave")
    for guest in ("stranger", "bo"):
        with pytest.raises(NotNow, match="tournament"):
            night.do(guest, "sit")


def test_it_has_no_deleting_banning_claiming_or_recovering():
    night = Heat("ann", "bo")
    with pytest.raises(NotNow):
        night.do("boss", "delete")
    with pytest.raises(NotNow):
        night.do("boss", "ban", guest="bo")
    with pytest.raises(NotNow):
        night.do("new", "claim", guest="bo")
    with pytest.raises(NotNow):
        night.do("new", "recover", amount=night.now)


def test_the_clock_for_bets_runs_from_the_start_of_each_round_and_no_bet_restarts_it():
    night = Heat("ann", "bo").wait(10).do("ann", "bet", amount=5).do("ann", "withdraw")
    assert night.view().seconds_left == 20
    assert night.settle(ann=5, bo=5).view().seconds_left == 30


def test_whoever_misses_the_clock_bets_the_raised_minimum():
    night = Heat("ann", "bo", raise_every=1).settle(ann=5, bo=5).stack("KC 9D KD 9C QH 7H")
    night.do("ann", "bet", amount=50).wait(30)
    assert ([seat.bet for seat in night.view().seats], night.view("bo").you.news) == ([50, 10], "bet_minimum")


def test_after_two_missed_clocks_the_table_plays_for_a_guest_at_once_until_they_sit():
    night = (
        Heat("ann", "bo", insurance=True).deal(ann="KC 9D", house="KD 9C QH 7H").wait(30).do("ann", "stand").wait(30)
    )
    assert (night.seat("bo").sitting_out, night.turn, night.offers("bo")) == (True, ["ann"], {"sit", "leave"})
    night.deal(ann="KC 9D", house="KD 9C AH 7H").do("ann", "decline", "stand")
    assert [move.action for move in night.records[1].moves if move.automatic] == ["decline", "stand"]
    assert (night.do("bo", "sit").turn, night.offers("bo")) == (["ann", "bo"], {"bet", "leave"})


@pytest.mark.parametrize(("clock", "pause"), [(30, 5), (2, 2)])
def test_while_all_are_away_each_round_waits_five_seconds_or_the_shorter_clock(clock, pause):
    night = all_away(turn_seconds=clock)
    assert (night.view().rounds_played, night.view().seconds_left) == (1, pause)
    assert night.wait(pause - 0.5).view().rounds_played == 1
    assert (night.wait(0.5).view().rounds_played, night.view().seconds_left) == (2, pause)


def test_the_first_to_come_back_gets_a_whole_clock():
    assert all_away().wait(4).do("bo", "sit").view("bo").seconds_left == 30


def test_others_see_that_a_guest_has_bet_but_not_how_much_until_the_deal():
    night = (
        Heat("ann", "bo", side_bets=True).stack("KC 9D KD 9C QH 7H").do("ann", "bet", amount=50, side_bets={"pair": 5})
    )
    for viewer in ("bo", "boss", None):
        seat = night.seat("ann", viewer)
        assert (seat.has_bet, seat.bet, seat.chips, seat.side_bets.amounts) == (True, None, 1000, {})
    assert (night.seat("ann", "ann").bet, night.seat("ann", "ann").chips, night.turn) == (50, 945, ["bo"])
    assert night.do("bo", "bet", amount=5).seat("ann", "bo").side_bets.amounts == {"pair": 5}


def test_it_ends_when_nobody_who_is_still_in_sits_there_and_then_offers_nothing():
    assert Heat("ann").order("boss", "pause").do("ann", "leave").table.finished
    night = Heat("ann", starting_chips=5).settle(ann=-5)
    assert (night.table.finished, night.offers("ann"), night.table.due) == (True, set(), None)


def test_the_tournaments_pause_stops_the_clocks_and_only_it_resumes():
    night = Heat("ann", "bo").wait(20).order("boss", "pause").wait(100)
    assert (night.table.due, night.offers("ann")) == (None, {"leave"})
    assert night.order("boss", "resume").view().seconds_left == 30


def test_a_claim_between_rounds_gives_the_seat_at_once():
    night = Heat("ann", "bo").settle(ann=5, bo=9).give("bo", "new")
    assert (night.chips, night.turn) == ({"ann": 1005, "new": 1009}, ["ann", "new"])


def test_a_claim_in_mid_round_gives_the_hand_at_once():
    night = Heat("ann", "bo").settle(ann=5, bo=9).deal(ann="KC 9D", bo="KD 9C", house="QH 7H").give("bo", "new")
    assert (night.cards("new", viewer="new"), night.cards("new", viewer="bo")) == (["KD 9C"], ["KD ??"])
    night.do("ann", "stand").do("new", "stand")
    assert night.chips == {"ann": 1015, "new": 1019}
    assert (night.offers("new"), night.offers("bo")) == ({"bet", "leave"}, set())


def test_a_new_phone_that_is_erased_in_mid_round_leaves_no_name():
    night = Heat("ann", "bo").deal(ann="KC 9D", bo="KD 9C", house="QH 7H").give("bo", "new")
    night.order("new", "erase").do("ann", "stand")
    assert (list(night.chips), night.member("new").former) == (["ann"], True)
    assert "Bo" not in repr(night.table)


@pytest.mark.parametrize("dealt", [False, True])
@pytest.mark.parametrize(("actor", "action"), [("boss", "pause"), ("bo", "leave"), ("boss", "remove"), ("boss", "ban")])
def test_a_step_that_is_repeated_after_a_crash_does_nothing(actor, action, dealt):
    night = Heat("ann", "bo").deal(ann="KC 9D", bo="KD 9C", house="QH 7H") if dealt else Heat("ann", "bo")
    version = night.table.version
    assert night.order(actor, action, guest="bo").follow().table.version == version + 1
