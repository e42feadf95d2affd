"""The coach's speed, and the tables' while it works: uv run --group test python -m tests.bench.coach"""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, product
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.bench.measuring import RUNS, get_seconds, print_runs, seconds
from tests.bench.speed_driver import STEADY_RATE, TABLES, driving
from tests.bench.speed_servers import install_peer, serving
from tests.support.api import deal_live_round, play_round
from tests.support.server import Server

ODDS = "/api/v1/odds"
# The most work for one answer: a small pair can be drawn to in the most ways, and so can the house's 2.
HARDEST = {"preset": "casino", "hit_soft_17": True, "hand": "2,2", "up": "2"}
LOAD_SECONDS = 5
RECAP_ROUNDS = 100
ROUND_SECONDS = 5
CROWD = 48


def answers(folder):
    with Server(folder) as server:
        return {
            "first answer, which starts the coach, s (goal: 1)": get_seconds(server, ODDS, decks=8, **HARDEST),
            "first answer under new rules, s (goal: 1)": get_seconds(server, ODDS, decks=7, **HARDEST),
            "overall return, s (goal: 5)": get_seconds(server, ODDS, preset="casino", decks=8, hit_soft_17=True),
            "a repeated answer, ms": get_seconds(server, ODDS, decks=7, **HARDEST) * 1000,
        }


def cold_hands(folder):
    with Server(folder) as server:
        return {
            "first answer from a partly dealt shoe, which starts the coach, s (goal: 1)": get_seconds(
                server, ODDS, **HARDEST, hole_card=False, shoe="14,9,8,10,7,9,13,12,14,60"
            )
        }


def first_recap(folder):
    """The table plays far faster than people do, so the coach is given the time of one real round."""
    with Server(folder) as server:
        guests = server.api.table("Ann", "Bo", "Cy", preset="casino", starting_chips=100_000)
        for _ in range(RECAP_ROUNDS):
            play_round(guests)
        time.sleep(ROUND_SECONDS)
        return {
            f"first recap of {RECAP_ROUNDS} rounds, s (goal: 0.5)": get_seconds(server, f"/t/{guests[0].code}/recap")
        }


def hint_in_a_crowd(folder):
    with Server(folder) as server, ThreadPoolExecutor(CROWD) as threads:
        (ann,) = server.api.table("Ann", preset="casino", hints=True)
        deal_live_round([ann])
        get_seconds(server, ODDS, hand="T,6", up="9")
        for decks, hit_soft_17, up in product(range(1, 9), (True, False), "234"):
            query = HARDEST | {"decks": decks, "hit_soft_17": hit_soft_17, "up": up}
            threads.submit(get_seconds, server, ODDS, **query)
        time.sleep(0.2)
        return {f"a hint behind {CROWD} requests for odds, s": seconds(lambda: ann.get("/hint"))}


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
        with httpx.Client(base_url=f"http://127.0.0.1:{running.ports[0]}", timeout=60, trust_env=False) as http:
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


def one_run():
    figures = {}
    for measure in (answers, cold_hands, first_recap, hint_in_a_crowd, tables_meanwhile):
        with TemporaryDirectory() as name:
            figures |= measure(Path(name))
    return figures


def main():
    install_peer()
    print_runs([one_run() for _ in range(RUNS)])


if __name__ == "__main__":
    main()
