"""A full challenge, and a class of bots: uv run --group test python -m tests.bench.challenge [class [ROUNDS]]"""

import asyncio
import re
import subprocess
import sys
import time
from tempfile import TemporaryDirectory, mkdtemp

from blackjack.challenge import terms
from blackjack.game.room.commands import Action
from blackjack.live.challenge_room import AttemptRoom
from blackjack.store.guests.guests import new_token
from tests.bench.measuring import RUNS, print_runs, seconds
from tests.support.challenge_api import Challenger, hit, make_challenge, play
from tests.support.in_process import InProcessServer
from tests.support.server import ROOT, Server

ATTEMPTS = 1000
BOTS = 30
_AT_ONCE = 50


async def fill(lobby, rounds, attempts):
    """Real attempts, played through the rooms. Gives the code, and each guest's id and token."""
    room = await lobby.challenges.open(
        await lobby.guests.register(new_token(), "Host"), "", terms.chosen_rules(rounds=rounds)
    )

    async def finish(number):
        guest = await lobby.guests.register(token := new_token(), f"Guest {number}")
        await room.act(guest, Action("enter"))
        table = await lobby.rooms.get(AttemptRoom, room.state.entrant_for(guest).attempt)
        while offered := (view := table.view(guest)).you.actions:
            is_low = "hit" in offered and view.seats[0].hands[0].score < 12 + number % 7
            await table.act(
                guest, Action("hit" if is_low else next(a for a in ("bet", "decline", "stand") if a in offered))
            )
        return guest, token

    guests = []
    for start in range(0, attempts, _AT_ONCE):
        guests += await asyncio.gather(*map(finish, range(start, min(start + _AT_ONCE, attempts))))
    return room.code, guests


def ms(request):
    return seconds(lambda: request().raise_for_status()) * 1000


def standings(server, code, guests):
    """On a server that has just started, so the first of each finds nothing loaded, compiled or remembered."""
    ann = Challenger(server.api, *guests[0], code)
    figures = {
        "standings by the API, first, ms (goal: 200)": ms(lambda: ann.request("GET")),
        "standings by the API, later, ms (goal: 200)": ms(lambda: ann.request("GET")),
        "the page, first, ms (goal: 200)": ms(ann.page),
        "the page, later, ms (goal: 200)": ms(ann.page),
        "the CSV, ms (goal: 200)": ms(lambda: ann.page("/results.csv")),
    }
    assert ann.view()["finished"] == len(guests)
    return figures


def result(server, rounds):
    """From the last move to the page of the first attempt to finish, which also works par out."""
    ann = make_challenge(server.api, rounds=rounds)
    attempt = ann.enter()
    play(attempt, hit, until=lambda view: view["rounds_played"] == rounds - 1)
    figures = {f"last round and result of {rounds:,}, ms (goal: 1,000)": ms(lambda: play(attempt, hit) and ann.page())}
    assert ann.view()["you"]["finished"]
    return figures | {f"hand by hand of {rounds:,}, ms (goal: 1,000)": ms(lambda: ann.page("/hands"))}


def full_challenge(folder):
    with InProcessServer(folder) as filling:
        work = asyncio.run_coroutine_threadsafe(fill(filling.lobby, terms.FEWEST_ROUNDS, ATTEMPTS), filling._loop)
        code, guests = work.result()
    runs = []
    for _ in range(RUNS):
        with Server(folder) as server:
            runs.append(standings(server, code, guests) | result(server, 20) | result(server, 1000))
    print(f"{ATTEMPTS:,} finished attempts")
    print_runs(runs)


def class_of_bots(folder, rounds):
    """The docs' bot, thirty times from one address, against the limits that a server has by default.

    Each has a folder of its own, as on a student's computer, so none learns the odds from another.
    """
    program = re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)[1]
    with Server(folder, limits=True) as server:
        teacher = make_challenge(server.api, rounds=rounds)
        started = time.perf_counter()
        command = [sys.executable, "-c", program, server.url, teacher.code]
        options = {"env": {"NO_PROXY": "*"}, "stdout": subprocess.DEVNULL}
        bots = [subprocess.Popen([*command, f"Bot {n}"], cwd=mkdtemp(dir=folder), **options) for n in range(BOTS)]
        try:
            failed = sum(bool(bot.wait()) for bot in bots)
        finally:
            for bot in bots:
                bot.kill()
        placed = teacher.view()["standings"]
    print(f"{len(placed)} of {BOTS} bots finished {rounds:,} rounds in {time.perf_counter() - started:.0f} s")
    print(f"{failed} failed, and the highest cost is {max(one['cost'] for one in placed)}")


def main():
    with TemporaryDirectory() as folder:
        if sys.argv[1:2] == ["class"]:
            class_of_bots(folder, int(sys.argv[2]) if sys.argv[2:] else terms.MOST_ROUNDS)
        else:
            full_challenge(folder)


if __name__ == "__main__":
    main()
