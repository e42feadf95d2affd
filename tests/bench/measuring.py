"""What the small benchmarks share."""

import time
from statistics import median

RUNS = 3


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def get_seconds(server, path, **query):
    return seconds(lambda: server.api.http.get(path, params=query).raise_for_status())


def print_runs(runs):
    """Each run maps what was measured to its figure."""
    print(f"{'median':>9} {'worst':>9}  of {len(runs)} runs")
    for what in runs[0]:
        figures = [run[what] for run in runs]
        print(f"{median(figures):9.2f} {max(figures):9.2f}  {what}")
