"""Best play through the real game, beside the coach's return: uv run --group test python -m tests.bench.simulation"""

import argparse
import math
import random
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import chain
from statistics import fmean, stdev

from blackjack.coach.odds import odds
from blackjack.coach.odds.terms import Terms
from blackjack.game.actions.commands import TABLE
from blackjack.game.cards.deck import counting_rank
from blackjack.game.room.commands import Action, Profile, Request
from blackjack.game.room.state import Moment
from blackjack.game.round import choice
from blackjack.game.rules import rules, side_bets
from blackjack.game.table.state import open_table
from blackjack.game.view.views import Views

BET = 10
SIDE_BETS = {"pair": 1, "trio": 1}
GAMES = {"classic": {}, "casino": {}, "european": {"side_bets": True}}
MOST_STANDARD_ERRORS = 3


def results(chosen, rounds, seed):
    """Each bet's result per chip, round by round. The guest is too rich ever to miss a double or a split."""
    chance = random.Random(seed)
    terms = Terms.of(chosen)
    bet = Action("bet", amount=BET, side_bets=SIDE_BETS if chosen.side_bets else None)
    played = defaultdict(list)

    @cache
    def best_move(ranks, up, moves):
        return odds.best(odds.values(terms, ranks, up, moves))

    def act(table, action):
        return TABLE.apply(
            table, Request("ann", action, profile=Profile("Ann")), Moment(0, chance.randbytes(32).hex())
        ).state

    table = act(open_table("7KQ2M9XD", "", "ann", chosen, Moment(0, chance.randbytes(32).hex())), Action("sit"))
    for _ in range(rounds):
        table = act(table, bet)
        while (view := Views(table).of("ann", 0)).in_play:
            cards = view.own_seat.hands[view.own_seat.active_hand or 0].cards
            moves = tuple(move for move in choice.MOVES if move in view.you.actions)
            table = act(table, Action(best_move(choice.ranks_of(cards), counting_rank(view.house.cards[0]), moves)))
        seat = view.own_seat
        played["hands"].append((seat.net - seat.side_bets.net) / BET)
        for name, side in seat.side_bets.items():
            played[name].append(side.net / side.bet)
        if seat.chips < 1000:
            raise SystemExit("The guest has run out of chips. Play fewer rounds.")
    return played


def compare(preset, rounds, seed):
    changes = {"reshuffle": "every_round", "starting_chips": 1_000_000, **GAMES[preset]}
    chosen = rules.changed(rules.preset(preset), changes)
    computed = {"hands": odds.overall_return(Terms.of(chosen)), **side_bets.returns(chosen.decks)}
    return [
        (f"{preset}, {bet}", computed[bet], fmean(played), stdev(played) / math.sqrt(rounds))
        for bet, played in results(chosen, rounds, seed).items()
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=21)
    chosen = parser.parse_args()
    print(f"{chosen.rounds:,} rounds, seed {chosen.seed}\n{'':16}  computed  simulated  standard error  apart")
    with ProcessPoolExecutor() as processes:
        compared = processes.map(partial(compare, rounds=chosen.rounds, seed=chosen.seed), GAMES)
    gaps = []
    for name, computed, simulated, error in chain.from_iterable(compared):
        gaps.append(abs(simulated - computed) / error)
        print(f"{name:16} {computed:+9.5f} {simulated:+10.5f} {error:15.5f} {gaps[-1]:6.2f}")
    if max(gaps) > MOST_STANDARD_ERRORS:
        sys.exit(f"The game and the coach are more than {MOST_STANDARD_ERRORS} standard errors apart.")


if __name__ == "__main__":
    main()
