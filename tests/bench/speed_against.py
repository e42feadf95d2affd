"""This checkout's speed beside another's, such as the last release: python -m tests.bench.speed_against FOLDER

Each side runs its own server and driver, from its own `.venv` (make it with `uv sync --group test`).
The warm-up is long enough for the coach to have worked out the tables' rules, which it does once.
"""

import argparse
import json
import subprocess
from pathlib import Path

from tests.bench.speed_report import medians, print_table, spread
from tests.bench.speed_servers import ENGLISH
from tests.support.server import ROOT

ONE_RUN = """
import json, sys, tempfile
from argparse import Namespace
from pathlib import Path
from tests.bench import speed_moves
with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
    options = Namespace(sections=["rate"], warm_up=5, seconds=float(sys.argv[2]))
    print(json.dumps(speed_moves._run(sys.argv[1], options, Path(folder))))
"""


def one_run(checkout, path, seconds):
    command = [checkout / ".venv/bin/python", "-c", ONE_RUN, path, str(seconds)]
    return json.loads(subprocess.check_output(command, cwd=checkout))


def row(path, here, there):
    return {
        "path": path,
        "moves/s here": spread(here, "rate"),
        "there": spread(there, "rate"),
        "ratio": f"{medians(here)['rate'] / medians(there)['rate']:.2f}",
        "CPU per move here, µs": spread(here, "cpu"),
        "there, µs": spread(there, "cpu"),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--paths", nargs="+", choices=ENGLISH, default=ENGLISH)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=4)
    options = parser.parse_args()
    runs = {(path, checkout): [] for path in options.paths for checkout in (ROOT, options.other.resolve())}
    for _ in range(options.runs):
        for (path, checkout), figures in runs.items():
            figures.append(one_run(checkout, path, options.seconds))
    rows = [row(path, runs[path, ROOT], runs[path, options.other.resolve()]) for path in options.paths]
    print_table("Beside another checkout", f"Medians of {options.runs} interleaved runs.", rows)


if __name__ == "__main__":
    main()
