"""A hand for nothing, which follows from its secret and the moves made so far. So none of it is stored."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from blackjack.game.cards.deal import Deal
from blackjack.game.cards.shoe import Shoe
from blackjack.game.round import play
from blackjack.game.round.choice import MoveName
from blackjack.game.round.record import ShownHand, ShownHouse, shown_hand
from blackjack.game.round.state import Entry, Move
from blackjack.game.rules.chips import CHIP
from blackjack.game.rules.rules import Rules
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import sentence

_SEAT = 1


class WarmUp(NamedTuple):
    secret: str
    made: tuple[MoveName, ...]
    hands: tuple[ShownHand, ...]
    active_hand: int | None
    house: ShownHouse
    offered: tuple[MoveName, ...]  # none once it is over


def played(rules: Rules, secret: str, moves: Sequence[str]) -> WarmUp:
    if not re.fullmatch(r"[0-9a-f]{16}", secret):
        raise _no_such_hand()
    shoe = Shoe.full(rules.decks)
    entry = Entry(_SEAT, "", chips=1000 * CHIP, bet=10 * CHIP if rules.betting else 0)
    round_ = play.deal_round(rules, 1, Deal(secret, (), shoe.counts, shoe), [entry])
    for wanted in moves:
        move = next((move for move in play.offered_moves(rules, round_, _SEAT) if move == wanted), None)
        if move is None:
            raise _no_such_hand()
        round_ = play.make_move(rules, round_, Move(_SEAT, move))
    entry = round_.entries[_SEAT]
    offered = play.offered_moves(rules, round_, _SEAT)
    house = (round_.house[0], None) if offered and rules.hole_card else round_.house
    return WarmUp(
        secret,
        tuple(move.action for move in round_.moves),
        tuple(shown_hand(hand, face_up=True) for hand in entry.hands),
        entry.open_hand,
        ShownHouse.of(*house),
        offered,
    )


def _no_such_hand() -> Invalid:
    return Invalid(sentence("That warm-up hand can't be shown. Deal a new one."))
