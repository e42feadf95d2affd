"""A finished round, a card or a decision at a time, with every card face up."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from blackjack.game.cards.deck import Card
from blackjack.game.cards.hand import may_become_blackjack, score
from blackjack.game.round import choice
from blackjack.game.round.choice import Choice
from blackjack.game.round.record import Record, ShownHand, ShownHouse, shown_hand
from blackjack.game.round.state import Move, Round
from blackjack.game.round.verify import replay

Hands = dict[int, tuple[ShownHand, ...]]


class ReplayStep(NamedTuple):
    kind: Literal["bets", "card", "move", "house_turns", "showdown"]
    house: ShownHouse
    hands: Hands
    seat: int | None = None  # None for the house
    card: Card | None = None
    move: Move | None = None
    choice: Choice | None = None
    hand: int | None = None  # which of the seat's hands is played or gets the card; insurance is for all


def steps_of(record: Record) -> list[ReplayStep]:
    states = replay(record)
    dealt = states[0]
    last = states[-1]
    hands: Hands = dict.fromkeys(dealt.entries, ())
    steps = [ReplayStep("bets", ShownHouse.of(), hands)]
    for seat, entry in dealt.entries.items():
        for spot, hand in enumerate(entry.hands):
            for count, card in enumerate(hand.cards, 1):
                so_far = shown_hand(replace(hand, cards=hand.cards[:count], outcome=None), face_up=True)
                hands = {**hands, seat: (*hands[seat][:spot], so_far)}
                steps.append(ReplayStep("card", ShownHouse.of(), hands, seat, card, hand=spot))
    up = dealt.house[0]
    house = ShownHouse.of(up)
    steps.append(ReplayStep("card", house, hands, card=up))
    if record.rules.hole_card:
        house = ShownHouse.of(up, None)
        steps.append(ReplayStep("card", house, hands))
    for move, before, after in zip(record.moves, states, states[1:], strict=False):
        steps += _steps_of_move(move, before, after, house)
    hands = _undecided(last, house)
    for count, card in enumerate(last.house[1:], 2):
        is_hole_card = count == len(house.cards)
        turned_up = ShownHouse.of(*last.house[:count])
        steps.append(ReplayStep("house_turns" if is_hole_card else "card", turned_up, hands, card=card))
    return [*steps, ReplayStep("showdown", record.house, {guest.seat: guest.hands for guest in record.guests})]


def _steps_of_move(move: Move, before: Round, after: Round, house: ShownHouse) -> Iterator[ReplayStep]:
    """The decision, and then each card that it brings."""
    entry = after.entries[move.seat]
    hands = _undecided(after, house)
    first_draw = len(before.deal.draws)
    drawn = after.deal.draws[first_draw : len(after.deal.draws) - (len(after.house) - len(house.cards))]
    played = None if before.step == "insurance" else before.entries[move.seat].open_hand
    spot = entry.hands[played or 0].spot
    # A move gives at most one card each to a run of its spot's hands, which ends at the last that has two or more.
    last = max(index for index, hand in enumerate(entry.hands) if hand.spot == spot and len(hand.cards) > 1)

    def with_cards_to_come(count: int) -> Hands:
        own = list(hands[move.seat])
        for index in range(last - count + 1, last + 1):
            own[index] = replace(
                own[index], cards=own[index].cards[:-1], score=score(own[index].cards[:-1]), outcome=None
            )
        return {**hands, move.seat: tuple(own)}

    made = choice.read(entry.choices[-1])
    yield ReplayStep("move", house, with_cards_to_come(len(drawn)), move.seat, move=move, choice=made, hand=played)
    for count, card in enumerate(drawn, 1):
        to_come = len(drawn) - count
        yield ReplayStep("card", house, with_cards_to_come(to_come), move.seat, card, hand=last - to_come)


def _undecided(round_: Round, house: ShownHouse) -> Hands:
    """The hands, less the outcomes that only the house's later cards settle."""
    to_come = {"win", "push", "lose"}
    if may_become_blackjack(house.cards):
        to_come.add("blackjack")
    return {
        seat: tuple(
            shown_hand(replace(hand, outcome=None) if hand.outcome in to_come else hand, face_up=True)
            for hand in entry.hands
        )
        for seat, entry in round_.entries.items()
    }
