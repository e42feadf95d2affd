"""What idle sockets cost."""

from tests.bench.speed_driver import driving
from tests.bench.speed_report import medians, print_table, spread
from tests.bench.speed_servers import GUESTS, PEERS, serving

TABLES = 1000
FIRST_TABLES = 200  # their sockets bear the one-off costs, such as compiled templates
SETTLE_SECONDS = 0.5
IDLE_SECONDS = 60  # a whole number of a quiet table's heartbeats, and of the server's pings


def measure(options, folder):
    runs = {path: [] for path in options.paths or ("pages", "api", *PEERS)}
    for _ in range(options.runs):
        for path in runs:
            runs[path].append(_run(path, options, folder))
    note = (
        f"{TABLES:,} tables of {GUESTS} guests. The cost of a socket is the growth of RSS after the first "
        f"{FIRST_TABLES * GUESTS:,}. Only pages have a heartbeat frequent enough for a short run to measure its CPU."
    )
    print_table(f"{TABLES * GUESTS:,} idle sockets", note, [_row(path, runs[path]) for path in runs])


def _run(path, options, folder):
    with serving(path, folder, TABLES, postgres=options.postgres) as running, driving(running) as driver:
        driver.open(running.tables[:FIRST_TABLES])
        driver.idle(SETTLE_SECONDS)
        before = driver.server_memory()
        driver.open(running.tables[FIRST_TABLES:])
        driver.idle(SETTLE_SECONDS)
        figures = {}
        if path == "pages":
            idle = driver.idle(IDLE_SECONDS)
            figures = {"share": idle.server_cpu / idle.seconds, "heartbeats": idle.heartbeats / idle.seconds}
        after = driver.server_memory()
    return figures | {"total": after / 1e6, "each": (after - before) / ((TABLES - FIRST_TABLES) * GUESTS) / 1e3}


def _row(path, runs):
    figures = medians(runs)
    return {
        "path": path,
        "per socket, kB": spread(runs, "each"),
        "total RSS, MB": spread(runs, "total"),
        "server CPU": f"{figures['share']:.0%}" if "share" in figures else "",
        "heartbeats/s": f"{figures['heartbeats']:,.0f}" if "share" in figures else "",
    }
