"""Looking back on a long night: uv run --group test python -m tests.bench.history"""

from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.bench.measuring import RUNS, get_seconds, print_runs
from tests.bench.speed_history import fill
from tests.bench.speed_servers import GUESTS
from tests.support.server import Server

ROUNDS = 10_000


def pages(server, code):
    """On a server that has just started, so the first of each finds nothing compiled or remembered."""
    path = f"/t/{code}"
    figures = {"first history page, ms (goal: 100)": get_seconds(server, f"{path}/history") * 1000}
    guest = server.api.watcher(code).get("/standings")["guests"][0]["guest"]
    return figures | {
        "later history page, ms (goal: 100)": get_seconds(server, f"{path}/history", before=ROUNDS // 2) * 1000,
        "one guest's history page, ms (goal: 100)": get_seconds(server, f"{path}/history", guest=guest) * 1000,
        "first recap, s (goal: 1)": get_seconds(server, f"{path}/recap"),
        "later recap, s (goal: 1)": get_seconds(server, f"{path}/recap"),
        "first season page, s": get_seconds(server, f"{path}/season"),
        "later season page, ms": get_seconds(server, f"{path}/season") * 1000,
    }


def csv_memory(server, code, rounds):
    process = psutil.Process(server.process.pid)
    size = 0
    most = before = process.memory_info().rss
    with server.api.http.stream("GET", f"/t/{code}/history.csv") as download:
        for piece in download.raise_for_status().iter_bytes():
            size += len(piece)
            most = max(most, process.memory_info().rss)
    return {
        f"CSV of {rounds:,} rounds, MB": size / 1e6,
        f"growth of the server's RSS for those {rounds:,}, MB": (most - before) / 1e6,
    }


def main():
    with TemporaryDirectory() as folder:
        database = Path(folder, "blackjack.db")
        codes = {}
        for rounds in (ROUNDS // 10, ROUNDS):
            [(codes[rounds], _)] = fill(database, 1, GUESTS, rounds, "casino")
        runs = [{} for _ in range(RUNS)]
        for figures in runs:
            with Server(folder) as server:
                figures |= pages(server, codes[ROUNDS])
            for rounds, code in codes.items():
                with Server(folder) as server:
                    figures |= csv_memory(server, code, rounds)
    print(f"{ROUNDS:,} casino rounds of {GUESTS} guests")
    print_runs(runs)


if __name__ == "__main__":
    main()
