"""This checkout's speed beside another's, such as the last release: python -m tests.bench.speed_against FOLDER

Each side runs its own server and driver, from its own `.venv` (make it with `uv sync --group test`).
Both stay up and play in short turns, so that a machine whose speed drifts treats them alike.
"""

import argparse
import json
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.bench.speed_report import medians, print_table, spread
from tests.bench.speed_servers import ENGLISH
from tests.support.server import ROOT

WARM_UP_SECONDS = 6  # long enough for the coach to have worked out the tables' rules, which it does once
TURN_SECONDS = 0.5

ONE_SIDE = """
import json, sys, tempfile
from pathlib import Path
from tests.bench.speed_driver import TABLES, driving
from tests.bench.speed_servers import install_peer, serving
install_peer()
with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
    with serving(sys.argv[1], Path(folder), TABLES) as running, driving(running) as driver:
        driver.open(running.tables)
        driver.stagger()
        for seconds in sys.stdin:
            busy = driver.flat_out(float(seconds))
            print(json.dumps({"rate": busy.rate, "cpu": busy.cpu_per_move * 1e6}), flush=True)
"""

ONE_START = """
import json, psutil, tempfile
from tests.bench.measuring import seconds
from tests.support.server import Server
with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
    server = Server(folder)
    figures = {"first start, ms": seconds(server.start) * 1000}
    server.stop()
    figures["later start, ms"] = seconds(server.start) * 1000
    figures["idle RSS, kB"] = psutil.Process(server.process.pid).memory_info().rss / 1000
    server.stop()
print(json.dumps(figures))
"""


@contextmanager
def side(checkout, path):
    def play(seconds):
        print(seconds, file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    command = [checkout / ".venv/bin/python", "-c", ONE_SIDE, path]
    with subprocess.Popen(command, cwd=checkout, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        play(WARM_UP_SECONDS)
        yield play


def compare(path, other, options):
    here, there = [], []
    for _ in range(options.runs):
        with ExitStack() as stack:
            ours, theirs = (stack.enter_context(side(checkout, path)) for checkout in (ROOT, other))
            for _ in range(options.turns):
                here.append(ours(TURN_SECONDS))
                there.append(theirs(TURN_SECONDS))
    return {
        "path": path,
        "moves/s here": spread(here, "rate"),
        "there": spread(there, "rate"),
        "ratio": f"{medians(here)['rate'] / medians(there)['rate']:.2f}",
        "CPU per move here, µs": spread(here, "cpu"),
        "there, µs": spread(there, "cpu"),
    }


def compare_starts(other, starts):
    def start(checkout):
        return json.loads(subprocess.check_output([checkout / ".venv/bin/python", "-c", ONE_START], cwd=checkout))

    for checkout in (ROOT, other):  # as installing does
        subprocess.run([checkout / ".venv/bin/python", "-m", "compileall", "-q", "server"], cwd=checkout, check=True)
    here, there = zip(*[(start(ROOT), start(other)) for _ in range(starts)], strict=True)
    return [
        {
            "starting": what,
            "here": spread(here, what),
            "there": spread(there, what),
            "ratio": f"{medians(here)[what] / medians(there)[what]:.2f}",
        }
        for what in here[0]
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--paths", nargs="*", choices=ENGLISH, default=ENGLISH)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--turns", type=int, default=20)
    parser.add_argument("--starts", type=int, default=15)
    options = parser.parse_args()
    other = options.other.resolve()
    if options.paths:
        note = f"Medians of {options.runs} runs of {options.turns} interleaved turns, {TURN_SECONDS} s each."
        print_table("Moves beside another checkout", note, [compare(path, other, options) for path in options.paths])
    if options.starts:
        note = f"Medians of {options.starts} interleaved starts, each until the server answers."
        print_table("Starting beside another checkout", note, compare_starts(other, options.starts))


if __name__ == "__main__":
    main()
