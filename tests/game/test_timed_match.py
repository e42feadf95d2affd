import pytest

from blackjack.game.round.record import timestamp
from blackjack.game.table import clock
from blackjack.text.refusals import Invalid
from tests.support.night import fresh


def timed(*guests):
    return fresh(*guests, match_minutes=1, turn_seconds=0)


def test_its_time_runs_from_the_first_deal():
    night = timed("ann").wait(500)
    assert (night.view().ends_at, night.view().phase) == (None, "betting")
    night.settle(ann=10)
    assert night.view().ends_at == timestamp(night.now + 60)
    assert night.wait(59).view().match_seconds_left == 1
    view = night.wait(1).view()
    assert (view.phase, view.winners, view.ends_at) == ("finished", ("ann",), None)


def test_bets_that_are_down_go_back():
    night = timed("ann", "bo").settle(ann=10, bo=10).do("ann", "bet", amount=50).wait(60)
    assert (night.view().phase, night.chips) == ("finished", {"ann": 1010, "bo": 1010})


def test_the_round_in_play_is_finished_first():
    night = timed("ann").deal(ann="KC 9D", house="QH 7H").wait(100)
    assert (night.view().phase, night.view().match_seconds_left, night.table.due) == ("playing", 0, None)
    assert (night.do("ann", "stand").view().phase, night.chips) == ("finished", {"ann": 1010})


def test_a_pause_stops_its_time_and_an_outage_does_not():
    night = fresh("ann", "bo", match_minutes=1).settle(ann=10, bo=10).wait(20).do("ann", "pause").wait(1000)
    assert (night.view().ends_at, night.view().match_seconds_left) == (None, 40)
    assert night.do("ann", "resume").view().ends_at == timestamp(night.now + 40)
    night.do("ann", "bet", amount=10).now += 40
    assert night.apply(clock.restart).view().phase == "finished"


def test_a_rematch_has_the_whole_time_again_and_a_running_match_keeps_its_length():
    night = timed("ann").settle(ann=10)
    with pytest.raises(Invalid):
        night.do("ann", "set_rules", rules={"match_minutes": 2})
    night.wait(60).do("ann", "rematch").wait(100).settle(ann=10)
    assert night.view().match_seconds_left == 60
