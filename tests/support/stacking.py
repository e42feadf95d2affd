"""Stacked cards, which exist only in the tests: the deal is patched to follow the stack listed for its secret.

Run as a module, this is the server with that patch. It takes the stack for each new deal from the file in $STACK.
"""

import os
from contextvars import ContextVar
from pathlib import Path

from blackjack.game.cards.deal import Deal
from blackjack.game.table import flow
from blackjack.store.rooms.store import RoomStore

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


def keep_stacks_from_earlier_tests():
    """A table that was left with a bet down deals by itself later, and would take the cards of the test by then."""
    create, deal, opened_by = RoomStore.create, flow.deal, {}

    def present_test():
        file = Path(os.environ["STACK"]).with_name("test")
        return file.read_text() if file.exists() else ""

    async def create_and_note(store, room):
        opened_by[room.code] = present_test()
        await create(store, room)

    def deal_fairly_if_left_over(table):
        if opened_by.get(table.parent or table.code) not in (None, present_test()):
            STACKS.setdefault(table.secret, ())
        return deal(table)

    RoomStore.create, flow.deal = create_and_note, deal_fairly_if_left_over


if __name__ == "__main__":
    from blackjack.cli import main

    Deal.pick = pick_from_file
    keep_stacks_from_earlier_tests()
    main()
