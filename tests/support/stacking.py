"""Stacked cards, which exist only in the tests: the deal is patched to follow the stack listed for its secret.

Run as a module, this is the server with that patch. It takes the stack for each new deal from the file in $STACK.
"""

import os
from contextvars import ContextVar
from pathlib import Path

from blackjack.game.cards.deal import Deal

STACKS = {}
STACK_FILE = ContextVar("stack_file", default=None)  # of a server within the tests' process
fair_pick = Deal.pick


def stacked_pick(deal, shoe):
    if file := STACK_FILE.get():
        take_stack(deal, file)
    stack = STACKS.get(deal.secret, ())
    if len(deal.draws) >= len(stack):
        return fair_pick(deal, shoe)
    card = stack[len(deal.draws)]
    assert "-" not in shoe.without(card).counts, f"the shoe has no {card} left"
    return card


def take_stack(deal, file):
    if deal.secret not in STACKS:
        STACKS[deal.secret] = file.read_text().split() if file.exists() else ()
        file.unlink(missing_ok=True)


def pick_from_file(deal, shoe):
    take_stack(deal, Path(os.environ["STACK"]))
    return stacked_pick(deal, shoe)


if __name__ == "__main__":
    from blackjack.cli import main

    Deal.pick = pick_from_file
    main()
