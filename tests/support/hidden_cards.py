"""Changing what a viewer must not know, to see whether anything that they are sent changes."""

from msgspec.structs import replace

from blackjack.game.cards.deck import DECK
from blackjack.game.cards.hand import score
from blackjack.game.rules.side_bets import SideBet, SideBets


def with_other_hidden_cards(table, viewer):
    """Also changes the seeds, the list of draws and which cards the shoe holds."""
    round_ = table.live_round
    if round_ is None:
        return _with_other_hidden_bets(table, viewer)
    for entry in round_.entries.values():
        if not (table.roster[entry.member].guest == viewer or table.rules.face_up):
            round_ = round_.with_entry(_with_other_second_cards(entry, round_.step))
    deal = round_.deal
    deal = replace(deal, seeds=("x",), draws=deal.draws[::-1], shoe=replace(deal.shoe, counts=deal.shoe.counts[::-1]))
    house = (round_.house[0], *map(_other, round_.house[1:]))
    return replace(table, round=replace(round_, house=house, deal=deal))


def _with_other_second_cards(entry, step):
    for index, hand in enumerate(entry.hands):
        was_split = sum(other.spot == hand.spot for other in entry.hands) > 1
        if was_split or hand.stake > entry.bet or (step == "playing" and score(hand.cards) >= 21):
            continue
        first, second, *rest = hand.cards
        entry = replace(entry.with_hands_at(index, replace(hand, cards=(first, _other(second), *rest))), choices=())
        if hand.spot == 0:
            sides = {name: SideBet(side.bet, "other", 1) for name, side in entry.side_bets.items()}
            entry = replace(entry, side_bets=SideBets(**sides))
    return entry


def _with_other_hidden_bets(table, viewer):
    for member, seat in table.seats.items():
        if table.tournament and table.roster[member].guest != viewer and seat.bet is not None:
            other = SideBets(pair=SideBet(seat.side_bets.staked + 1))
            seat = replace(seat, spots=seat.spots % 3 + 1, last_spots=seat.last_spots % 3 + 1)
            table = table.with_seat(replace(seat, bet=seat.bet + 10, last_bet=1, side_bets=other, last_side_bets=other))
    return table


def _other(card):
    return DECK[(DECK.index(card) + 21) % 52]
