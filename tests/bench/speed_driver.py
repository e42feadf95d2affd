"""Commanding the Node driver, and metering it and the server while it works."""

import json
import math
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

PROGRAM = Path(__file__).parent / "drive" / "main.mjs"
TABLES = 100
STEADY_RATE = 200
_COACH_IS_IDLE_AFTER = 0.3


class RunFailed(Exception):
    pass


@dataclass
class Sample:
    seconds: float
    server_cpu: float
    driver_cpu: float
    database_cpu: float  # of PostgreSQL's own processes
    heartbeats: int
    moves: int = 0
    latencies: list = field(default_factory=list)

    @property
    def rate(self):
        return self.moves / self.seconds

    @property
    def cpu_per_move(self):
        return self.server_cpu / self.moves

    def percentile(self, percent):
        return sorted(self.latencies)[math.ceil(len(self.latencies) * percent / 100) - 1]


@contextmanager
def driving(running):
    print(f"{running.path}: server pids {running.pids}", file=sys.stderr, flush=True)
    command = ["node", str(PROGRAM), running.path, *map(str, running.ports)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Driver(process, running)
        finally:
            process.kill()


class Driver:
    def __init__(self, process, running):
        self._process, self._path = process, running.path
        self._servers = running.pids
        self._metered = (running.pids, [process.pid], [running.database_pid] if running.database_pid else [])

    def open(self, tables):
        self._ask("open", seated=tables)

    def close(self):
        self._ask("close")

    def stagger(self, rounds=0):
        """Each table plays so many whole rounds, and a part of the next."""
        self._ask("stagger", rounds=rounds)

    def flat_out(self, seconds):
        return self._ask("flatOut", seconds=seconds, inFlight=TABLES)

    def steady(self, seconds):
        return self._ask("steady", seconds=seconds, rate=STEADY_RATE)

    def idle(self, seconds):
        return self._ask("idle", seconds=seconds)

    def wait_for_the_coach(self):
        """After the first round it works out the tables' rules, once, which would be counted against the moves."""
        workers = [child.pid for pid in self._servers for child in psutil.Process(pid).children()]
        before = 0
        while (used := _cpu(workers)) > before:
            before = used
            time.sleep(_COACH_IS_IDLE_AFTER)

    def server_memory(self):
        return sum(process.memory_info().rss for process in _family(self._servers))

    def _ask(self, command, **options):
        before, started = [*map(_cpu, self._metered)], time.perf_counter()
        print(json.dumps({"command": command, **options}), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        seconds = time.perf_counter() - started
        if not answer:
            raise RunFailed(f"The run of {self._path} failed in {command}. The driver's reason is above.")
        used = [_cpu(pids) - earlier for pids, earlier in zip(self._metered, before, strict=True)]
        return Sample(seconds, *used, **json.loads(answer))


def _family(pids):
    return [one for process in map(psutil.Process, pids) for one in (process, *process.children(recursive=True))]


def _cpu(pids):
    seconds = 0
    for process in _family(pids):
        with suppress(psutil.NoSuchProcess):  # PostgreSQL's helpers come and go
            times = process.cpu_times()
            seconds += times.user + times.system + times.children_user + times.children_system
    return seconds
