"""Looking back on a long night: uv run --group test python -m tests.bench.history"""

import os
import time
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.bench.measuring import RUNS, get_seconds, print_runs
from tests.bench.speed_history import fill
from tests.bench.speed_servers import GUESTS
from tests.support.server import Server

ROUNDS = 10_000


def pages(server, code):
    """On a server that has just started, so the first of each finds nothing in memory."""
    path = f"/t/{code}"
    figures = {"first history page, ms (goal: 100)": get_seconds(server, f"{path}/history") * 1000}
    guest = server.api.watcher(code).get("/standings")["guests"][0]["guest"]
    return figures | {
        "later history page, ms (goal: 100)": get_seconds(server, f"{path}/history", before=ROUNDS // 2) * 1000,
        "one guest's history page, ms (goal: 100)": get_seconds(server, f"{path}/history", guest=guest) * 1000,
        "memorable hands, ms": get_seconds(server, f"{path}/history", memorable=True) * 1000,
        "first recap, s (goal: 1)": get_seconds(server, f"{path}/recap"),
        "later recap, s (goal: 1)": get_seconds(server, f"{path}/recap"),
        "first season page, s": get_seconds(server, f"{path}/season"),
        "later season page, ms": get_seconds(server, f"{path}/season") * 1000,
    }


def download_memory(server, code, rounds, kind):
    process = psutil.Process(server.process.pid)
    most = before = process.memory_info().rss
    began = time.perf_counter()
    with ThreadPoolExecutor(1) as thread:
        download = thread.submit(server.api.http.get, f"/t/{code}/history.{kind}", timeout=300)
        while not wait([download], 0.02).done:
            most = max(most, process.memory_info().rss)
    name = f"{kind} of {rounds:,} rounds"
    return {
        f"{name}, s": time.perf_counter() - began,
        f"{name}, MB": len(download.result().raise_for_status().content) / 1e6,
        f"{name}, growth of the server's RSS, MB": (most - before) / 1e6,
    }


def main():
    with TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder  # so the first run also compiles the templates, as after an upgrade
        database = Path(folder, "blackjack.db")
        codes = {}
        for rounds in (ROUNDS // 10, ROUNDS):
            [(codes[rounds], _)] = fill(database, 1, GUESTS, rounds, "casino")
        runs = [{} for _ in range(RUNS)]
        for figures in runs:
            with Server(folder) as server:
                figures |= pages(server, codes[ROUNDS])
            for (rounds, code), kind in product(codes.items(), ("csv", "xlsx")):
                with Server(folder) as server:
                    figures |= download_memory(server, code, rounds, kind)
    print(f"{ROUNDS:,} casino rounds of {GUESTS} guests")
    print_runs(runs)


if __name__ == "__main__":
    main()
