"""Our speed beside boardgame.io's, on loopback: uv run --group test python -m tests.bench.speed

Results go to standard output as Markdown. Each server's pid goes to standard error, for a profiler.
The paths on PostgreSQL start one of their own, with its default settings, from the `initdb` that is installed.
"""

import argparse
import shutil
import sys
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from tests.bench import speed_idle, speed_moves, speed_scale
from tests.bench.speed_driver import TABLES, RunFailed
from tests.bench.speed_report import print_setting
from tests.bench.speed_servers import OURS, PEERS, SERVERS_ON_POSTGRES, install_peer
from tests.support.postgres import Postgres

SECTIONS = ("rate", "latency", "idle", "scale")


def read_options():
    on_disk = "/var/tmp" if Path("/var/tmp").is_dir() else gettempdir()  # /tmp is often in memory
    parser = argparse.ArgumentParser(prog="python -m tests.bench.speed", description=__doc__)
    add = parser.add_argument
    add("--sections", nargs="+", choices=SECTIONS, default=SECTIONS, help="default: all")
    add("--paths", nargs="+", choices=(*OURS, *PEERS), help="default: all; idle skips api-post, and scale uses pages")
    add("--runs", type=int, default=3, help="of each path (default: %(default)s)")
    add("--seconds", type=float, default=5, help="of each load (default: %(default)s)")
    add("--warm-up", type=float, default=2, metavar="SECONDS", help="of each server (default: %(default)s)")
    add("--history", type=int, default=100_000, metavar="ROUNDS", help="in all, for scale, or 0 (default: %(default)s)")
    add("--folder", type=Path, default=on_disk, help="on a real disk, for the databases (default: %(default)s)")
    options = parser.parse_args()
    if options.runs < 1 or options.seconds < 1 or not (options.history == 0 or options.history >= TABLES):
        parser.error(f"Ask for at least 1 run and 1 second, and for no history or at least {TABLES} rounds of it.")
    return options


def needs_postgres(options):
    if options.paths:
        return bool(SERVERS_ON_POSTGRES.keys() & options.paths)
    return "rate" in options.sections or "latency" in options.sections


def main():
    options = read_options()
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("The driver and the peer need Node 20 or later, with npm.")
    install_peer()
    with (
        TemporaryDirectory(prefix="blackjack-speed-", dir=options.folder) as name,
        Postgres(inside=options.folder.resolve()) if needs_postgres(options) else nullcontext() as options.postgres,
    ):
        print_setting(options)
        folder = Path(name).resolve()
        try:
            if "rate" in options.sections or "latency" in options.sections:
                speed_moves.measure(options, folder)
            if "idle" in options.sections:
                speed_idle.measure(options, folder)
            if "scale" in options.sections:
                speed_scale.measure(options, folder)
        except RunFailed as failure:
            sys.exit(str(failure))


if __name__ == "__main__":
    main()
