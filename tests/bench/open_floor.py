"""The end of an open floor with 100 guests: uv run --group test python -m tests.bench.open_floor [--postgres]

Every guest holds the socket of their table's page, as a phone does, and plays flat out until the minute is over. The
time runs from the later of the floor's end and the last move, until the last phone is told that the tournament is over.
"""

import asyncio
import json
import re
import time
from contextlib import AsyncExitStack
from urllib.parse import urlencode

from tests.bench.measuring import print_runs
from tests.bench.tournament import PRESSES, RULES, Phone, common_options, fresh_server
from tests.support.tournament_api import open_tournament

OVER = "Results"  # in the line above the felt


async def play_until_over(socket, from_time):
    """Gives when its last move was sent, and when it heard of the end."""
    prompt = decided = None
    moved_at = 0
    async for message in socket:
        board = json.loads(message)
        if "error" in board:  # a bet that came after the end
            continue
        if OVER in board["parts"].get("tournament-strip", ""):
            return moved_at, time.perf_counter()
        prompt = board["parts"].get("prompt", prompt)
        action = PRESSES.get(re.search(r'data-situation="(\w+)"', prompt)[1])
        if action and board["decision"] != decided and time.perf_counter() >= from_time:
            decided = board["decision"]
            moved_at = time.perf_counter() if action == "stand" else moved_at
            await socket.send(urlencode({"action": action, "decision": decided, "amount": 25}))
    raise AssertionError("the socket closed before the end")


async def run(server, guests, seconds):
    host, entrants = open_tournament(server.api, guests, heats=0, match_rounds=0, match_minutes=1, **RULES)
    view = host.act("start")
    ends = time.perf_counter() + view["match_seconds_left"]
    tables = {guest: table["code"] for table in view["tables"] for guest in table["guests"]}
    async with AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(Phone(one).socket(f"/t/{tables[one.id]}/live")) for one in entrants]
        times = await asyncio.gather(*(play_until_over(socket, ends - seconds) for socket in sockets))
    view = host.view()
    assert (view["phase"], len(view["standings"])) == ("finished", guests)
    last_round_ended = max(ends, *(moved_at for moved_at, _ in times))
    return {
        "ms from the last round until the last phone is told": (max(at for _, at in times) - last_round_ended) * 1e3,
        "rounds at all tables": sum(table["rounds_played"] for table in view["tables"]),
    }


def main():
    parser = common_options(__doc__)
    parser.add_argument("--seconds", type=int, default=15, help="of play, at the end of the floor's minute")
    chosen = parser.parse_args()
    with fresh_server(chosen.postgres) as server:
        print_runs([asyncio.run(run(server, chosen.guests, chosen.seconds)) for _ in range(chosen.runs)])


if __name__ == "__main__":
    main()
