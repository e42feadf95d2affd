"""Best play through the real game, beside the coach's return: uv run --group test python -m tests.bench.simulation"""

import argparse
import math
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from statistics import fmean, stdev

from blackjack.coach import odds
from blackjack.coach.odds import Terms
from blackjack.game import actions, choice, rules
from blackjack.game.actions import Action
from blackjack.game.cards import counting_rank
from blackjack.game.table import Moment, open_table
from blackjack.game.view import Views

BET = 10
MOST_STANDARD_ERRORS = 3


def results(preset, rounds, seed):
    """Each round's result per chip bet. The guest is too rich ever to miss a double or a split."""
    chosen = rules.changed(rules.preset(preset), {"reshuffle": "every_round", "starting_chips": 1_000_000})
    chance, terms = random.Random(seed), Terms.of(chosen)

    @cache
    def best_move(ranks, up, moves):
        return odds.best(odds.values(terms, ranks, up, moves))

    def act(table, action):
        return actions.apply(table, "ann", action, Moment(0, chance.randbytes(32).hex()), "Ann").table

    table = act(open_table("7KQ2M9XD", "", "ann", chosen, Moment(0, chance.randbytes(32).hex())), Action("sit"))
    for _ in range(rounds):
        table = act(table, Action("bet", amount=BET))
        while (view := Views(table).of("ann", 0)).in_play:
            cards = view.own_seat.hands[view.own_seat.active_hand or 0].cards
            moves = tuple(move for move in choice.MOVES if move in view.you.actions)
            table = act(table, Action(best_move(choice.ranks_of(cards), counting_rank(view.house.cards[0]), moves)))
        yield view.own_seat.net / BET


def compare(preset, rounds, seed):
    played = list(results(preset, rounds, seed))
    return odds.overall_return(Terms.of(rules.preset(preset))), fmean(played), stdev(played) / math.sqrt(rounds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=21)
    chosen = parser.parse_args()
    print(f"{chosen.rounds:,} rounds, seed {chosen.seed}\npreset    computed  simulated  standard error  apart")
    with ProcessPoolExecutor() as processes:
        compared = processes.map(partial(compare, rounds=chosen.rounds, seed=chosen.seed), rules.PRESETS)
    gaps = []
    for preset, (computed, simulated, error) in zip(rules.PRESETS, compared, strict=True):
        gaps.append(abs(simulated - computed) / error)
        print(f"{preset:8} {computed:+9.5f} {simulated:+10.5f} {error:15.5f} {gaps[-1]:6.2f}")
    if max(gaps) > MOST_STANDARD_ERRORS:
        sys.exit(f"The game and the coach are more than {MOST_STANDARD_ERRORS} standard errors apart.")


if __name__ == "__main__":
    main()
