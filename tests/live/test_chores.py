"""Clocks, bots and the sweep go on, whatever else is stuck or broken."""

import asyncio

import psutil
import pytest

from blackjack.coach.service import Coach
from blackjack.game.room.commands import Action
from blackjack.game.rules.rules import Rules
from blackjack.live import lobby, room
from blackjack.live.background import chores
from blackjack.live.lobby import Lobby
from tests.store.store import ANN, opened_store
from tests.support.programs import eventually


class WatchedCoach(Coach):
    def __init__(self):
        super().__init__()
        self.warmed = []

    def warm(self, rules):
        self.warmed.append(rules)


class BrokenCoach(WatchedCoach):
    async def values(self, *_):
        raise ZeroDivisionError


@pytest.fixture
def store(tmp_path):
    with opened_store(str(tmp_path / "night.db")) as opened:
        yield opened


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.01)


def moves_of(guest, number):
    eventually(lambda: guest.view()["rounds_played"] == number, 60)
    return [(move["seat"], move["action"]) for move in guest.get(f"/rounds/{number}")["moves"]]


@pytest.mark.usefixtures("unforked_coach")
def test_with_the_coach_stopped_a_clock_runs_out_first_and_then_the_bot_plays_by_rule_of_thumb(start_server):
    server = start_server(stacked=True)
    [ann] = server.api.table("Ann", turn_seconds=3, all_at_once=True)
    ann.act("add_bot")
    assert server.api.http.get("/api/v1/odds", params={"hand": "T,6", "up": "9"}).status_code == 200
    workers = psutil.Process(server.process.pid).children()
    assert workers
    try:
        for worker in workers:
            worker.suspend()
        server.stack("TS 9S TH 6H 6D TD 5C 2C")
        ann.act("bet", amount=5)
        assert moves_of(ann, 1) == [(1, "stand"), (2, "hit")]  # where the coach would stand on 16 against a 6
        assert "rule of thumb" in server.log
    finally:
        for worker in workers:
            if worker.is_running():
                worker.kill()


async def test_a_bot_plays_on_when_the_coach_fails_and_the_coach_is_warmed_as_rounds_end(store, monkeypatch, caplog):
    monkeypatch.setattr(room, "RETRY_SECONDS", 60)
    coach = BrokenCoach()
    table = await Lobby(store.database, coach).open_table(ANN, "", Rules(turn_seconds=0), seat_as="Ann")
    await table.act(ANN, Action("add_bot"))
    assert coach.warmed == []
    while "ZeroDivisionError" not in caplog.text:
        await table.act(ANN, Action("bet", amount=5))
        if "stand" in table.view(ANN).you.actions:
            await table.act(ANN, Action("stand"))
        await until(lambda: not table.state.live_round)
    assert coach.warmed == [table.state.rules] * table.state.rounds_played


async def test_the_sweep_outlives_an_unexpected_error(store, monkeypatch, caplog):
    monkeypatch.setattr(lobby, "SWEEP_SECONDS", 0.01)
    monkeypatch.setattr(chores, "RETRY_SECONDS", 0.01)
    server = Lobby(store.database, Coach())
    sweeps = []

    async def due_by(time):
        sweeps.append(time)
        if len(sweeps) == 1:
            raise ZeroDivisionError
        return []

    monkeypatch.setattr(server.rooms.store, "due_by", due_by)
    async with server.running():
        await until(lambda: len(sweeps) > 2)
    assert "ZeroDivisionError" in caplog.text
