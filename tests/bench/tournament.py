"""A tournament of 100 guests, beside plain tables: uv run --group test python -m tests.bench.tournament

Every guest holds one page's socket, as a phone does. The cost of a move is the server's processor time over a stage,
divided by the bets and moves made, against plain tables of the same sizes and rules on the same server.
"""

import argparse
import asyncio
import json
import re
import time
from contextlib import AsyncExitStack, ExitStack, contextmanager
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import psutil
from websockets.asyncio.client import connect

from tests.bench.measuring import RUNS, print_runs
from tests.support.postgres import Postgres
from tests.support.server import Server
from tests.support.tournament_api import open_tournament

RULES = {"insurance": False, "raise_every": 0, "starting_chips": 100_000}
PRESSES = {"bet": "bet", "turn": "stand"}  # by the prompt's situation
QUIET_SECONDS = 1


class Phone:
    def __init__(self, guest):
        self.guest = guest
        self.waits = []  # for the answer to each bet or move

    def socket(self, path):
        address = self.guest.api.url.replace("http", "ws") + path
        cookie = {"Cookie": f"blackjack_guest={self.guest.token}"}
        return connect(address, additional_headers=cookie, proxy=None, max_queue=None)

    async def told_its_table(self, socket):
        while not (
            found := re.search(r'data-follow="/t/(\w+)"', json.loads(await socket.recv())["parts"].get("status", ""))
        ):
            pass
        self.table = found[1]
        return time.perf_counter()

    async def play(self, socket):
        prompt = decided = sent_at = None
        async for message in socket:
            board = json.loads(message)
            prompt = board["parts"].get("prompt", prompt)
            if board["decision"] == decided:
                continue
            if sent_at:
                self.waits.append(time.perf_counter() - sent_at)
                sent_at = None
            if action := PRESSES.get(re.search(r'data-situation="(\w+)"', prompt)[1]):
                decided = board["decision"]
                sent_at = time.perf_counter()
                await socket.send(urlencode({"action": action, "decision": decided, "amount": 25}))


async def change_stage(host, phones, action):
    """Gives the seconds from the host's press until the last phone is told its table."""
    async with AsyncExitStack() as stack:
        path = f"/tournaments/{host.code}/live"
        sockets = [await stack.enter_async_context(phone.socket(path)) for phone in phones]
        told = asyncio.gather(*(phone.told_its_table(socket) for phone, socket in zip(phones, sockets, strict=True)))
        pressed_at = time.perf_counter()
        await asyncio.to_thread(host.act, action)
        return max(await told) - pressed_at


async def play_match(server, phones, rounds):
    """Gives the server's microseconds for a move, and the median milliseconds until its answer."""
    process = psutil.Process(server.process.pid)
    async with AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(phone.socket(f"/t/{phone.table}/live")) for phone in phones]
        before = sum(process.cpu_times()[:2])
        playing = [asyncio.create_task(phone.play(socket)) for phone, socket in zip(phones, sockets, strict=True)]
        moves = -1
        while moves < (made := sum(len(phone.waits) for phone in phones)):
            moves = made
            await asyncio.sleep(QUIET_SECONDS)
        spent = sum(process.cpu_times()[:2]) - before
        for task in playing:
            if not task.cancel():
                task.result()
    assert all(phone.guest.at(phone.table).view()["rounds_played"] == rounds for phone in phones)
    waits = [phone.waits.pop() for phone in phones for _ in range(len(phone.waits))]
    return spent / moves * 1e6, median(waits) * 1e3


def seat_at_plain_tables(host, phones):
    view = host.view()
    by_guest = {phone.guest.id: phone for phone in phones}
    for table in (table for table in view["tables"] if table["stage"] == 1):
        code = host.at(None).host("casino", **view["rules"]).code
        for guest in table["guests"]:
            by_guest[guest].table = code
            by_guest[guest].guest.at(code).act("sit")


async def run(server, guests, rounds):
    host, entrants = open_tournament(server.api, guests, match_rounds=rounds, **RULES)
    phones = [Phone(entrant) for entrant in entrants]
    changes = [await change_stage(host, phones, "start")]
    heat = await play_match(server, phones, rounds)
    seat_at_plain_tables(host, phones)
    host.act("pause")  # so that the break outlasts the plain tables' match
    plain = await play_match(server, phones, rounds)
    host.act("resume")
    changes.append(await change_stage(host, phones, "next"))
    final = await play_match(server, phones, rounds)
    assert host.view()["phase"] == "finished"
    cost = (heat[0] + final[0]) / 2
    return {
        "ms until the last phone is told of a new stage": max(changes) * 1e3,
        "µs of processor for a move in the tournament": cost,
        "µs of processor for a move at a plain table": plain[0],
        "times the cost of a plain move": cost / plain[0],
        "ms until a move is answered in the tournament, all playing flat out": (heat[1] + final[1]) / 2,
        "ms until a move is answered at a plain table, all playing flat out": plain[1],
    }


def common_options(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--guests", type=int, default=100)
    parser.add_argument("--runs", type=int, default=RUNS)
    parser.add_argument("--postgres", action="store_true")
    return parser


@contextmanager
def fresh_server(on_postgres):
    with TemporaryDirectory() as folder, ExitStack() as stack:
        database = stack.enter_context(Postgres()).new_database() if on_postgres else None
        with Server(folder, database=database) as server:
            yield server
            assert "Traceback" not in server.log, server.log


def main():
    parser = common_options(__doc__)
    parser.add_argument("--rounds", type=int, default=30, help="in each stage")
    chosen = parser.parse_args()
    with fresh_server(chosen.postgres) as server:
        asyncio.run(run(server, 8, 3))  # so that no run pays for loading templates
        print_runs([asyncio.run(run(server, chosen.guests, chosen.rounds)) for _ in range(chosen.runs)])


if __name__ == "__main__":
    main()
