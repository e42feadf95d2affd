"""Commanding the Node driver, and metering it and the server while it works."""

import json
import math
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import psutil

PROGRAM = Path(__file__).parent / "drive" / "main.mjs"
TABLES = 100
STEADY_RATE = 200


class RunFailed(Exception):
    pass


@dataclass
class Sample:
    seconds: float
    server_cpu: float
    driver_cpu: float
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
    print(f"{running.path}: server pid {running.pid}", file=sys.stderr, flush=True)
    command = ["node", str(PROGRAM), running.path, str(running.port)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Driver(process, running)
        finally:
            process.kill()


class Driver:
    def __init__(self, process, running):
        self._process, self._path = process, running.path
        self._server, self._driver = psutil.Process(running.pid), psutil.Process(process.pid)

    def open(self, tables):
        self._ask("open", seated=tables)

    def close(self):
        self._ask("close")

    def stagger(self):
        self._ask("stagger")

    def flat_out(self, seconds):
        return self._ask("flatOut", seconds=seconds, inFlight=TABLES)

    def steady(self, seconds):
        return self._ask("steady", seconds=seconds, rate=STEADY_RATE)

    def idle(self, seconds):
        return self._ask("idle", seconds=seconds)

    def server_memory(self):
        return sum(process.memory_info().rss for process in _family(self._server))

    def _ask(self, command, **options):
        server_cpu, driver_cpu, started = _cpu(self._server), _cpu(self._driver), time.perf_counter()
        print(json.dumps({"command": command, **options}), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        seconds = time.perf_counter() - started
        if not answer:
            raise RunFailed(f"The run of {self._path} failed in {command}. The driver's reason is above.")
        return Sample(seconds, _cpu(self._server) - server_cpu, _cpu(self._driver) - driver_cpu, **json.loads(answer))


def _family(process):
    return [process, *process.children(recursive=True)]


def _cpu(process):
    return sum(times.user + times.system for times in map(psutil.Process.cpu_times, _family(process)))
