"""The coach's speed, and the tables' while it works: uv run --group test python -m tests.bench.coach"""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, product
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.bench.measuring import RUNS, get_seconds, print_runs
from tests.bench.speed_driver import STEADY_RATE, TABLES, driving
from tests.bench.speed_servers import install_peer, serving
from tests.support.server import Server

ODDS = "/api/v1/odds"
# The most work for one answer: a small pair can be drawn to in the most ways, and so can the house's 2.
HARDEST = {"preset": "casino", "hit_soft_17": True, "hand": "2,2", "up": "2"}
LOAD_SECONDS = 5


def answers(folder):
    with Server(folder) as server:
        return {
            "first answer, which starts the coach, s (goal: 1)": get_seconds(server, ODDS, decks=8, **HARDEST),
            "first answer under new rules, s (goal: 1)": get_seconds(server, ODDS, decks=7, **HARDEST),
            "overall return, s (goal: 5)": get_seconds(server, ODDS, preset="casino", decks=8, hit_soft_17=True),
            "a repeated answer, ms": get_seconds(server, ODDS, decks=7, **HARDEST) * 1000,
        }


def tables_meanwhile(folder):
    def keep_the_coach_busy(http):
        for decks, hit_soft_17, pays in cycle(product(range(8, 0, -1), (True, False), ("3:2", "6:5", "1:1"))):
            if enough.is_set():
                return
            rules = {"preset": "casino", "decks": decks, "hit_soft_17": hit_soft_17, "blackjack_pays": pays}
            http.get(ODDS, params=rules).raise_for_status()

    enough = threading.Event()
    with serving("pages", folder, TABLES) as running, driving(running) as driver, ThreadPoolExecutor(1) as thread:
        driver.open(running.tables)
        driver.stagger()
        driver.flat_out(2)
        samples = {"idle": driver.steady(LOAD_SECONDS)}
        with httpx.Client(base_url=f"http://127.0.0.1:{running.port}", timeout=60, trust_env=False) as http:
            asking = thread.submit(keep_the_coach_busy, http)
            try:
                samples["busy"] = driver.steady(LOAD_SECONDS)
            finally:
                enough.set()
            asking.result()
    return {
        f"p{percent} at {STEADY_RATE} moves a second with the coach {state}, ms": sample.percentile(percent)
        for percent in (50, 99)
        for state, sample in samples.items()
    }


def main():
    install_peer()
    with TemporaryDirectory() as name:
        print_runs([answers(Path(name, str(run))) | tables_meanwhile(Path(name)) for run in range(RUNS)])


if __name__ == "__main__":
    main()
