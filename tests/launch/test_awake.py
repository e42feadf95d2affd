"""The computer stays awake during play, by wakepy's own stand-in for the system."""

import threading

import pytest
import wakepy

from blackjack.launch import awake
from tests.support.hurried import HURRIED
from tests.support.programs import eventually

CANNOT = "can't be kept awake"


def test_it_stays_awake_only_during_play_and_lets_go_at_the_end(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.setattr(awake, "CHECK_SECONDS", 0.01)
    monkeypatch.setattr(awake, "BREAK_SECONDS", 0.2)
    playing = threading.Event()
    with awake.keeping_awake(playing.is_set):
        assert wakepy.modecount() == 0
        playing.set()
        eventually(wakepy.modecount)
        playing.clear()
        eventually(lambda: not wakepy.modecount())
        playing.set()
        eventually(wakepy.modecount)
    eventually(lambda: not wakepy.modecount())


@pytest.fixture
def no_desktop(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "0")
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")


def test_a_table_on_the_network_asks_for_it_and_plays_on_where_that_fails(no_desktop, start_server):
    alone, on_the_network = start_server(module=HURRIED), start_server("--lan", module=HURRIED)
    assert CANNOT not in on_the_network.log
    alone.api.table("Bo")
    (ann,) = on_the_network.api.table("Ann")
    eventually(lambda: CANNOT in on_the_network.log)
    assert ann.act("lock")["locked"]
    assert (on_the_network.stop(), CANNOT in alone.log) == (0, False)
