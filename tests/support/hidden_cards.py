"""Changing what a viewer must not know, to see whether anything that they are sent changes."""

from msgspec.structs import replace

from blackjack.game.cards import DECK
from blackjack.game.hand import score


def with_other_hidden_cards(table, viewer):
    """Also changes the seeds, the list of draws and which cards the shoe holds."""
    round_ = table.live_round
    if round_ is None:
        return table
    for entry in round_.entries.values():
        first, *rest = entry.hands[0].cards
        moved_openly = any(move.seat == entry.seat and move.action in ("double", "split") for move in round_.moves)
        shown = moved_openly or (round_.step == "playing" and score(entry.hands[0].cards) >= 21)
        if not (entry.guest == viewer or table.rules.face_up or shown):
            hand = replace(entry.hands[0], cards=(first, _other(rest[0]), *rest[1:]))
            round_ = round_.with_entry(replace(entry.with_hands_at(0, hand), choices=()))
    deal = round_.deal
    deal = replace(deal, seeds=("x",), draws=deal.draws[::-1], shoe=replace(deal.shoe, counts=deal.shoe.counts[::-1]))
    return replace(table, round=replace(round_, house=(round_.house[0], _other(round_.house[1])), deal=deal))


def _other(card):
    return DECK[(DECK.index(card) + 21) % 52]
