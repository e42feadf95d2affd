"""The coach's queue and its real worker processes."""

import asyncio
import os
import signal
import time
from contextlib import asynccontextmanager, closing

import psutil
import pytest

from blackjack.coach import worker
from blackjack.coach.service import Coach
from blackjack.coach.worker import Priority, Worker, asking_for
from blackjack.game.rules import rules
from blackjack.text.refusals import Unavailable

CASINO = rules.preset("casino")
PLAYS = ("stand", "hit")

# Where Windows would hang: a compiled module loads in one thread while the main one reads standard input.
LIKE_WINDOWS = """
import importlib.machinery, os, threading
create = importlib.machinery.ExtensionFileLoader.create_module
def create_module(self, spec):
    if threading.current_thread() is not threading.main_thread():
        os._exit(3)
    return create(self, spec)
importlib.machinery.ExtensionFileLoader.create_module = create_module
"""


@asynccontextmanager
async def started():
    running = Worker()
    try:
        yield running, await running.ask((os.getpid, ()))
    finally:
        running.stop()


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.01)


async def test_a_move_waits_for_the_running_job_alone():
    async with started() as (running, _):
        first = running.ask((time.sleep, (0.2,)))
        await until(lambda: running.is_busy)
        ahead = running.ask((time.monotonic_ns, ()), Priority.AHEAD)
        asked = [running.ask((time.monotonic_ns, ())) for _ in range(48)]
        move = running.ask((time.monotonic_ns, ()), Priority.PLAY)
        _, *times = await asyncio.gather(first, move, *asked, ahead)
        assert times == sorted(times)


async def test_an_urgent_job_passes_between_the_steps_of_a_long_one():
    async with started() as (running, _):
        long = running.ask((time.monotonic_ns, ()), groundwork=[(time.sleep, (0.1,)), (time.sleep, (0.01,))])
        await until(lambda: running.is_busy)
        assert await running.ask((time.monotonic_ns, ()), Priority.PLAY) < await long


async def test_askers_take_turns_however_much_one_has_asked():
    async with started() as (running, _):
        with asking_for("greedy"):
            many = [running.ask((time.monotonic_ns, ())) for _ in range(100)]
        with asking_for("modest"):
            one = running.ask((time.monotonic_ns, ()))
        assert await many[0] < await one < await many[1]


async def test_a_job_whose_asker_has_gone_never_runs_and_the_worker_stays(tmp_path):
    async with started() as (running, pid):
        busy = running.ask((time.sleep, (0.1,)))
        await until(lambda: running.is_busy)
        running.ask((os.mkdir, (tmp_path / "made",))).cancel()
        busy.cancel()
        assert await running.ask((os.getpid, ())) == pid
        assert (running.tally["dropped"], os.listdir(tmp_path)) == (2, [])  # noqa: PTH208


async def test_a_stopped_worker_is_replaced_and_logged_and_those_behind_it_are_answered(monkeypatch, caplog):
    async with started() as (running, pid):
        os.kill(pid, signal.SIGSTOP)
        monkeypatch.setattr(worker, "DEADLINE_SECONDS", 0.2)
        stuck = running.ask((os.getpid, ()))
        behind = running.ask((os.getpid, ()), more_seconds=60)
        with pytest.raises(Unavailable):
            await stuck
        assert await behind != pid
        assert not psutil.pid_exists(pid)
        assert "gave no answer" in caplog.text


async def test_an_idle_worker_ends_and_the_next_job_starts_another(monkeypatch):
    monkeypatch.setattr(worker, "IDLE_SECONDS", 0.05)
    async with started() as (running, pid):
        await until(lambda: not running.is_alive)
        assert await running.ask((os.getpid, ())) != pid


async def test_a_failure_is_not_remembered(monkeypatch):
    with closing(Coach()) as coach:
        with monkeypatch.context() as patch:
            patch.setattr(worker, "DEADLINE_SECONDS", 0.001)
            with pytest.raises(Unavailable):
                await coach.values(CASINO, "6T", "9", PLAYS)
        assert set(await coach.values(CASINO, "6T", "9", PLAYS)) == set(PLAYS)
        for _ in range(2):
            with pytest.raises(KeyError):
                await coach.values(CASINO, "TTT", "9", PLAYS)
        health = coach.health()
        assert (health["replaced"], health["failed"], health["answered"]) == (1, 3, 1)


async def test_a_shared_job_goes_on_until_its_last_asker_has_gone():
    with closing(Coach()) as coach:
        leaves, stays, alone = (asyncio.create_task(coach.values(CASINO, "6T", up, PLAYS)) for up in "998")
        await until(lambda: coach.health()["busy"])
        leaves.cancel()
        alone.cancel()
        assert set(await stays) == set(PLAYS)
        await until(lambda: coach.health()["dropped"])
        assert coach.health()["answered"] == 1


async def test_a_hundred_tables_of_the_same_rules_warm_the_coach_once():
    with closing(Coach()) as coach:
        assert coach.health()["workers"] == 0
        for seconds in range(2, 102):
            coach.warm(rules.changed(rules.preset("classic"), {"turn_seconds": seconds}))
        assert coach.health()["waiting"] == 1
        await until(lambda: coach.health()["answered"])
        coach.warm(rules.preset("classic"))
        assert coach.health() == {"workers": 1, "answered": 1}


async def test_no_compiled_module_loads_while_the_worker_reads_its_input(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(LIKE_WINDOWS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with closing(Coach()) as coach:
        assert await coach.values(CASINO, "88", "6", ("split",)) == {"split": pytest.approx(0.4, abs=0.02)}
