"""How long another table's moves take during upkeep: uv run --group test python -m tests.bench.upkeep [--postgres]"""

import argparse
import threading
import time
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.bench.measuring import seconds
from tests.support.databases import set_last_active, sql
from tests.support.long_nights import long_night
from tests.support.postgres import Postgres
from tests.support.server import Server

NAMES = ["Ann", "Bo", "Cy", "Zenobia"]
ROUNDS_AT_A_PRUNED_TABLE = 20
PAUSE_SECONDS = 0.005


@contextmanager
def timed_moves(server, what):
    """Changes another table again and again, and prints how long each change took."""
    [other] = server.api.table("Other")
    enough = threading.Event()
    times = []

    def move():
        for action in cycle(("lock", "unlock")):
            times.append(1000 * seconds(lambda: other.act(action)))  # noqa: B023
            if enough.wait(PAUSE_SECONDS) and len(times) > 1:
                return

    moving = threading.Thread(target=move)
    started = time.perf_counter()
    moving.start()
    try:
        yield
    finally:
        enough.set()
        moving.join()
    figures = (
        median(times),
        quantiles(times, n=100, method="inclusive")[-1],
        max(times),
        time.perf_counter() - started,
    )
    print("".join(f"{figure:10.1f}" for figure in figures), f" {what}", flush=True)


def wait_until_none(database, rows):
    while sql(database, f"SELECT 1 FROM {rows} LIMIT 1"):
        time.sleep(0.25)


def reassign_and_erase(folder, database, rounds):
    ann, bo, _, zenobia = long_night(database, NAMES, rounds)
    with Server(folder, database=database) as server:
        with timed_moves(server, "nothing else"):
            time.sleep(3)
        newcomer = server.api.guest("Di", ann.code)
        newcomer.act("sit")
        with timed_moves(server, f"reassigning {rounds:,} rounds"):
            ann.via(server).act("reassign", guest=bo.id, to=newcomer.id)
            wait_until_none(database, "jobs")
        with timed_moves(server, f"erasing a guest with {rounds:,} rounds"):
            server.api.http.delete("/api/v1/me", headers=zenobia.headers).raise_for_status()
            wait_until_none(database, "jobs")
        with timed_moves(server, f"deleting a table with {rounds:,} rounds"):
            ann.via(server).request("DELETE").raise_for_status()
            wait_until_none(database, "jobs")


def prune(folder, database, tables):
    """Pruning begins as the server starts, so its first second is over before any move can be made."""
    codes = [f"N{number:07}" for number in range(tables)]
    long_night(database, NAMES, ROUNDS_AT_A_PRUNED_TABLE, codes)
    for code in codes:
        set_last_active(database, code, 1)
    with (
        Server(folder, "--keep-days", "1", database=database) as server,
        timed_moves(server, f"pruning {tables:,} tables"),
    ):
        wait_until_none(database, "rooms WHERE active_at = 1")


def report(with_postgres, rounds, tables):
    print(f"{'median ms':>10}{'99% ms':>10}{'worst ms':>10}{'lasted s':>10}  (goal: worst under 50 ms)")
    with TemporaryDirectory() as name, ExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if with_postgres else None
        for measure, size in ((reassign_and_erase, rounds), (prune, tables)):
            database = postgres.new_database() if postgres else Path(name, f"{measure.__name__}.db")
            measure(Path(name, measure.__name__), database, size)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--rounds", type=int, default=10_000)
    parser.add_argument("--tables", type=int, default=1_000)
    options = parser.parse_args()
    report(options.postgres, options.rounds, options.tables)
