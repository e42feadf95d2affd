"""How one client's downloads delay another table's moves: python -m tests.bench.downloads [--rounds N] [--runs N]"""

import argparse
import multiprocessing
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

import httpx

from tests.bench.measuring import RUNS, print_runs, seconds
from tests.bench.speed_history import fill
from tests.support.server import Server

MOVES = 100
SECONDS_BETWEEN_MOVES = 0.02


def download_for_ever(address):
    with httpx.Client(trust_env=False, timeout=None) as http:
        while True:
            http.get(address).raise_for_status()


@contextmanager
def downloading(address, at_once):
    """In processes of their own, so that they don't hold up the one that times the moves."""
    clients = [multiprocessing.Process(target=download_for_ever, args=[address]) for _ in range(at_once)]
    for client in clients:
        client.start()
    try:
        time.sleep(1)
        yield
    finally:
        for client in clients:
            client.kill()
            client.join()


def move_times(guest):
    times = []
    for _ in range(MOVES // 2):
        for action in ("lock", "unlock"):
            times.append(1000 * seconds(lambda action=action: guest.act(action)))
            time.sleep(SECONDS_BETWEEN_MOVES)
    return times


def run(server, code):
    (ann,) = server.api.table("Ann")
    figures = {}
    for at_once in (0, 1, 8):
        with downloading(f"{server.url}/t/{code}/history.csv", at_once):
            times = move_times(ann)
        figures[f"ms for the median move beside {at_once} downloads"] = median(times)
        figures[f"ms for the 95th percentile beside {at_once} downloads"] = quantiles(times, n=20)[-1]
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=RUNS)
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "blackjack.db"
        [(code, _)] = fill(database, tables=1, guests=7, rounds=chosen.rounds)
        with Server(folder, database=database) as server:
            print_runs([run(server, code) for _ in range(chosen.runs)])


if __name__ == "__main__":
    main()
