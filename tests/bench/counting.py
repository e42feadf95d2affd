"""Verdicts by the count, and the moves made meanwhile: uv run --group test python -m tests.bench.counting"""

import argparse
import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from blackjack.coach.odds import odds
from blackjack.coach.odds.counts import VALUES
from blackjack.coach.odds.terms import Terms
from blackjack.coach.shoe import verdicts
from blackjack.coach.shoe.unseen import Decision
from blackjack.game.round.choice import MOVES, Choice
from blackjack.game.table.own_table import RULES
from tests.bench.measuring import seconds
from tests.support.api import answer
from tests.support.server import Server

JSON = {"Accept": "application/json"}
FIRST_ROUND_SECONDS = 3  # for a person to bet, watch the deal and play
HALF_A_SHOE = (13, 11, 12, 10, 11, 12, 13, 12, 11, 51)


def every_first_decision():
    """The worst move each time, since a wrong one is also looked up by Hi-Lo."""
    terms = Terms.of(RULES)
    for up in VALUES:
        for ranks, _ in odds.dealt_hands(terms, up):
            values = odds.values(terms, ranks, up, odds.allowed_moves(terms, ranks))
            made = Choice(ranks, tuple(values), min(values, key=values.get))
            yield seconds(partial(verdicts.verdict, terms, Decision(up, made, HALF_A_SHOE)))


def rounds_of(api, rounds, counting):
    """Three hands, played at random. Gives the waits for the marks, and for the bet made right after asking."""
    chance = random.Random(1)
    guest = api.guest("Ann")
    guest = replace(guest, code=answer(api.http.post("/api/v1/me/table", json={}, headers=guest.headers))["code"])
    guest.act("set_rules", rules={"starting_chips": 10**5})
    answer(guest.page("/count", "POST", JSON, data={"counting": "on" if counting else "off"}))
    time.sleep(FIRST_ROUND_SECONDS)
    marks, bets = [], []
    with ThreadPoolExecutor(1) as page:
        for _ in range(rounds + 1):
            if "rebuy" in (view := guest.view())["you"]["actions"] or view["seats"][0]["chips"] < 15:
                guest.act("finish")
                guest.act("rematch")
            asked = page.submit(seconds, lambda: answer(guest.page("/count", headers=JSON)))
            bets.append(seconds(partial(guest.act, "bet", amount=5, spots=3)))
            marks.append(asked.result())
            while moves := [move for move in guest.view()["you"]["actions"] if move in MOVES]:
                guest.act(chance.choice(moves))
    return marks[1:], bets[1:]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    rounds = parser.parse_args().rounds
    with TemporaryDirectory() as folder, Server(folder) as server:
        (first, *marks), bets = rounds_of(server.api, rounds, counting=True)
        _, plain_bets = rounds_of(server.api, rounds, counting=False)
    print(f"{'median':>9} {'worst':>9}  ms (goal for a verdict: 500)")
    for name, times in {
        "one verdict, over every first decision": list(every_first_decision()),
        "the first round's marks, on a new server": [first],
        "all the marks of a round of three hands": marks,
        "the next bet, while those are worked out": bets,
        "the same bet with the switch off": plain_bets,
    }.items():
        print(f"{1000 * median(times):9.1f} {1000 * max(times):9.1f}  {name}")


if __name__ == "__main__":
    main()
