"""The cards that a guest has not seen. One that lies face down is as unknown to them as one in the shoe."""

from collections import Counter
from typing import NamedTuple

from blackjack.coach.odds.counts import VALUES, Shoe
from blackjack.game.cards import shoe as table_shoe
from blackjack.game.cards.deck import DECK, Card, counting_rank
from blackjack.game.round import choice
from blackjack.game.round.choice import Choice
from blackjack.game.round.state import Round
from blackjack.game.rules.rules import Rules


class Decision(NamedTuple):
    up: str
    choice: Choice
    shoe: Shoe  # the unseen cards, with the hand and the house's card, as the odds take it


def by_value(shoe: table_shoe.Shoe, *besides: Card) -> Shoe:
    copies = Counter(map(counting_rank, besides))
    for card, digit in zip(DECK, shoe.counts, strict=True):
        copies[counting_rank(card)] += int(digit)
    return tuple(copies[rank] for rank in VALUES)


def about_to_deal(shoe: table_shoe.Shoe) -> table_shoe.Shoe:
    """An empty shoe is refilled at the first draw."""
    return shoe if shoe.left else table_shoe.Shoe.full(shoe.decks)


def shoe_facing(rules: Rules, round_: Round, seat: int) -> Shoe:
    """For the seat's next decision."""
    entry = round_.entries[seat]
    others = [hand for other in round_.entries.values() if other.seat != seat for hand in other.hands]
    face_down = [hand.cards[1] for hand in others if not (rules.face_up or hand.turned_up)]
    return by_value(round_.deal.shoe, *face_down, *round_.house, *entry.hands[entry.open_hand or 0].cards)


def decisions_in(rules: Rules, states: list[Round]) -> list[Decision]:
    """One for each move of a round, from its states after the deal and after each move."""
    return [
        Decision(
            counting_rank(before.house[0]),
            choice.read(after.entries[move.seat].choices[-1]),
            shoe_facing(rules, before, move.seat),
        )
        for move, before, after in zip(states[-1].moves, states, states[1:], strict=False)
    ]
