"""Whether a move costs more with more tables, or with history behind it."""

from tests.bench.speed_driver import STEADY_RATE, TABLES, driving
from tests.bench.speed_report import medians, print_table, spread
from tests.bench.speed_servers import OURS, serving

# Long enough for a page's heartbeat to come round, and short enough that no table's clock runs out.
IDLE_SECONDS = 3
# A table's first rounds cost more: its guests see the guide, and each name is drawn for the first time. Every case is
# past them, or a short run would compare the first rounds of many tables with the later rounds of a few.
GUIDED_ROUNDS = 2


def measure(options, folder):
    paths = [path for path in options.paths or ("pages",) if path in OURS]
    if not paths:
        return
    rounds_each = options.history // TABLES
    cases = {
        f"{TABLES} tables": (TABLES, GUIDED_ROUNDS),
        f"{10 * TABLES:,} tables": (10 * TABLES, GUIDED_ROUNDS),
    }
    if rounds_each:
        cases[f"{TABLES} tables, {rounds_each * TABLES:,} rounds"] = (TABLES, rounds_each)
    for path in paths:
        runs = {case: [] for case in cases}
        for _ in range(options.runs):
            for case, size in cases.items():
                runs[case].append(_run(path, size, options, folder))
        _print(path, runs)


def _run(path, size, options, folder):
    with serving(path, folder, *size, options.postgres) as running, driving(running) as driver:
        driver.open(running.tables)
        driver.stagger(rounds=1)
        driver.wait_for_the_coach()
        driver.flat_out(options.warm_up)
        busy = driver.flat_out(options.seconds)
        idle = driver.idle(IDLE_SECONDS) if len(running.tables) > TABLES else None
        steady = driver.steady(options.seconds)
    # At the smaller size every table moves more often than a heartbeat is due, so there are none to take off.
    heartbeat_cpu = idle.server_cpu / idle.heartbeats if idle and idle.heartbeats else 0
    figures = {"p99": steady.percentile(99)}
    for load, sample in (("busy", busy), ("steady", steady)):
        heartbeats = sample.heartbeats / sample.moves
        figures[load] = sample.cpu_per_move * 1e6
        figures[f"{load} heartbeats"] = heartbeats
        figures[f"{load} net"] = (sample.cpu_per_move - heartbeats * heartbeat_cpu) * 1e6
    return figures


def _print(path, runs):
    middle = {case: medians(runs[case]) for case in runs}
    base = next(iter(middle.values()))
    rows = [
        {
            "load": load,
            "case": case,
            "µs": spread(runs[case], load),
            "change": f"{figures[load] / base[load] - 1:+.0%}",
            "heartbeats per move": f"{figures[f'{load} heartbeats']:.1f}",
            "less heartbeats, µs": spread(runs[case], f"{load} net"),
            "its change": f"{figures[f'{load} net'] / base[f'{load} net'] - 1:+.0%}",
            "p99, ms": f"{figures['p99']:.1f}" if load == "steady" else "",
        }
        for load in ("busy", "steady")
        for case, figures in middle.items()
    ]
    note = (
        f"Server CPU per move, with the same load spread over all tables. Busy is {TABLES} moves in flight, and steady "
        f"is {STEADY_RATE} a second. A heartbeat's cost is measured on the same server while its tables idle."
    )
    print_table(f"More tables, and history: {path}", note, rows)
