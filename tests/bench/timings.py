"""How long starting, stopping and taking over last: uv run --group test python -m tests.bench.timings [--postgres]"""

import argparse
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.bench.measuring import RUNS, print_runs, seconds
from tests.support.databases import stored_table
from tests.support.postgres import Postgres
from tests.support.programs import eventually
from tests.support.server import Server
from tests.support.watching import received, stalled_page, talk_a_lot

SOCKETS = 100


def start_and_stop(folder):
    figures = {}
    with ExitStack() as stack:
        server = stack.push(Server(folder))
        figures["first start to ready, s"] = seconds(server.start)
        server.stop()
        figures["later start to ready, s"] = seconds(server.start)
        figures["idle RSS, MB"] = psutil.Process(server.process.pid).memory_info().rss / 1e6
        [ann] = server.api.table("Ann")
        for _ in range(SOCKETS // 2):
            received(stack.enter_context(ann.stream(max_queue=None)))
            received(stack.enter_context(ann.live_board()))
        figures[f"SIGTERM to exit with {SOCKETS} sockets open, s (promise: 2)"] = seconds(server.stop)
        server.start()
        stack.enter_context(stalled_page(ann))
        talk_a_lot(ann)
        figures["SIGTERM to exit with a stalled socket, s (promise: 2)"] = seconds(server.stop)
    return figures


def take_over(folder, url):
    """The survivor has never seen either table, and its coach has yet to start."""
    with Server(folder / "survivor", database=url), Server(folder / "doomed", database=url, stacked=True) as doomed:
        [ann], [bo] = doomed.api.table("Ann", turn_seconds=2), doomed.api.table("Bo")
        bo.act("add_bot")
        for guest, cards in ((ann, "TS 9S TD 7D"), (bo, "TS 9S TH 9H TD 7D")):
            doomed.stack(cards)
            guest.act("bet", amount=5)
        bo.act("stand")
        doomed.kill()
        waiting = {"clock": stored_table(url, ann.code), "bot": stored_table(url, bo.code)}
        figures = {}
        for what, table in waiting.items():
            [due] = table["clocks"].values()
            eventually(lambda: stored_table(url, table["code"])["rounds_played"])  # noqa: B023
            late = stored_table(url, table["code"])["active_at"] - due
            figures[f"a dead server's {what} is late by, s (promise: 5)"] = late
        return figures


def report(with_postgres):
    with TemporaryDirectory() as name, ExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if with_postgres else None
        runs = []
        for number in range(RUNS):
            folder = Path(name, str(number))
            runs.append(start_and_stop(folder) | (take_over(folder, postgres.new_database()) if postgres else {}))
    print_runs(runs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="also time two servers on PostgreSQL")
    report(parser.parse_args().postgres)
