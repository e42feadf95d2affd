"""Tables and tournaments through many `kill -9`s: uv run --group test python -m tests.bench.soak [--postgres]"""

import argparse
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from tempfile import TemporaryDirectory

from tests.bench import timings
from tests.bench.soaked_table import SoakedTable
from tests.bench.soaked_tournament import SoakedTournaments
from tests.support.postgres import Postgres
from tests.support.server import Server


def soak(server, tables, kills, seed, tournaments=0):
    """Gives counts of what happened, or fails at the first broken promise."""
    chance = random.Random(seed)
    enough = threading.Event()
    soaked = [SoakedTable(server, number, chance.random()) for number in range(tables)]
    soaked += [SoakedTournaments(server, chance.random(), number) for number in range(tournaments)]
    with ExitStack() as clients, ThreadPoolExecutor(len(soaked)) as threads:
        for table in soaked:
            clients.callback(table.api.http.close)
        playing = [threads.submit(table.play_until, enough) for table in soaked]
        try:
            for _ in range(kills):
                time.sleep(chance.uniform(0.05, 1.5))
                for table in playing:
                    if table.done():
                        table.result()
                server.restart()
        finally:
            enough.set()
        for table in playing:
            table.result()
        list(threads.map(lambda played: played.audit(), soaked))
    assert "Traceback" not in server.log, server.log
    return sum((table.counts for table in soaked), Counter())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--tournaments", type=int, default=3, help="how many run at a time")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--postgres", action="store_true", help="soak on PostgreSQL, and time two servers")
    chosen = parser.parse_args()
    print(
        f"{chosen.tables} tables, {chosen.tournaments} tournaments, {chosen.kills} kills, seed {chosen.seed}",
        flush=True,
    )
    with TemporaryDirectory() as folder, ExitStack() as stack:
        database = stack.enter_context(Postgres()).new_database() if chosen.postgres else None
        with Server(folder, database=database) as server:
            counts = soak(server, chosen.tables, chosen.kills, chosen.seed, chosen.tournaments)
    for what, count in sorted(counts.items()):
        print(f"{count:>9,} {what}")
    print("Nothing acknowledged was lost, the totals equal the records, every record verifies, no table is stuck.")
    print("Every tournament ended, seated nobody twice, and has the scores of its tables.")
    timings.report(chosen.postgres)


if __name__ == "__main__":
    main()
