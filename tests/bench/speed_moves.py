"""Moves a second, and latency at a steady rate, beside the peer."""

from tests.bench.speed_driver import STEADY_RATE, TABLES, driving
from tests.bench.speed_report import medians, print_table, spread
from tests.bench.speed_servers import GUESTS, OURS, PEERS, SERVERS_ON_POSTGRES, serving


def measure(options, folder):
    runs = {path: [] for path in options.paths or (*OURS, *PEERS)}
    for _ in range(options.runs):
        for path in runs:
            runs[path].append(_run(path, options, folder))
    if "rate" in options.sections:
        _print_rates(runs)
    if "latency" in options.sections:
        _print_latencies(runs)


def _run(path, options, folder):
    figures = {}
    with serving(path, folder, 2 * TABLES, postgres=options.postgres) as running, driving(running) as driver:
        # The warm-up has tables of its own, since the peer slows down as a match's log grows.
        driver.open(running.tables[TABLES:])
        driver.flat_out(options.warm_up)
        driver.close()
        driver.open(running.tables[:TABLES])
        driver.stagger()
        driver.wait_for_the_coach()
        if "latency" in options.sections:
            steady = driver.steady(options.seconds)
            figures |= {
                "p50": steady.percentile(50),
                "p99": steady.percentile(99),
                "steady_cpu": steady.cpu_per_move * 1e6,
                "steady_database_cpu": steady.database_cpu / steady.moves * 1e6,
            }
        if "rate" in options.sections:
            busy = driver.flat_out(options.seconds)
            figures |= {
                "rate": busy.rate,
                "cpu": busy.cpu_per_move * 1e6,
                "database_cpu": busy.database_cpu / busy.moves * 1e6,
                "server_share": busy.server_cpu / busy.seconds,
                "driver_share": busy.driver_cpu / busy.seconds,
                "driver_cpu": busy.driver_cpu / busy.moves * 1e6,
            }
    return figures


def _on_postgres(path, middle, server_cpu, database_cpu):
    """The server's CPU is that of all servers together, and is compared with the same path's on SQLite."""
    if not middle.keys() & SERVERS_ON_POSTGRES:
        return {}
    figures, on_sqlite = middle[path], middle.get(path.partition("-postgres")[0])
    applies = path in SERVERS_ON_POSTGRES
    return {
        "× SQLite's": f"{figures[server_cpu] / on_sqlite[server_cpu]:.2f}" if applies and on_sqlite else "",
        "PostgreSQL's own CPU per move, µs": f"{figures[database_cpu]:,.0f}" if applies else "",
    }


def _print_rates(runs):
    middle = {path: medians(runs[path]) for path in runs}
    rows = [
        {
            "path": path,
            "moves/s": spread(runs[path], "rate"),
            **{f"× {peer}": f"{figures['rate'] / middle[peer]['rate']:.2f}" for peer in PEERS if peer in runs},
            "server CPU per move, µs": f"{figures['cpu']:,.0f}",
            **_on_postgres(path, middle, "cpu", "database_cpu"),
            "server CPU": f"{figures['server_share']:.0%}",
            "driver CPU per move, µs": f"{figures['driver_cpu']:,.0f}",
            "driver CPU": f"{figures['driver_share']:.0%}",
        }
        for path, figures in middle.items()
    ]
    note = f"{TABLES} tables of {GUESTS} guests, one move in flight at each. A move counts when all have its result."
    print_table("Moves a second", note, rows)


def _print_latencies(runs):
    middle = {path: medians(runs[path]) for path in runs}
    rows = [
        {
            "path": path,
            "p50, ms": f"{figures['p50']:.1f}",
            "p99, ms": f"{figures['p99']:.1f}",
            "worst run's p99, ms": f"{max(run['p99'] for run in runs[path]):.1f}",
            "server CPU per move, µs": f"{figures['steady_cpu']:,.0f}",
            **_on_postgres(path, middle, "steady_cpu", "steady_database_cpu"),
        }
        for path, figures in middle.items()
    ]
    note = "From when a move was due until the last guest has its result. The driver's timer adds up to about 1 ms."
    print_table(f"Latency at {STEADY_RATE} moves a second", note, rows)
