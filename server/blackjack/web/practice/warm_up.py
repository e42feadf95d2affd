"""The warm-up hand. It is played on the lobby's own page, which so still leads to the table at the start."""

import secrets
from collections.abc import Mapping
from typing import NamedTuple

from blackjack.coach import guide
from blackjack.coach.guide import Line, Meanings
from blackjack.coach.practice.warm_up import WarmUp, played
from blackjack.game.rules.rules import Rules
from blackjack.text.refusals import Invalid
from blackjack.web.render.cards import HandPart


class ShownWarmUp(NamedTuple):
    rules: Rules
    hand: WarmUp
    problem: str | None = None

    @classmethod
    def in_address(cls, rules: Rules, query: Mapping[str, str]) -> "ShownWarmUp | None":
        if "warm_up" not in query:
            return None
        if query["warm_up"] == "new":
            return cls(rules, _new_hand(rules))
        try:
            return cls(rules, played(rules, query["warm_up"], query.get("moves", "").split()))
        except Invalid as refusal:
            return cls(rules, _new_hand(rules), refusal.sentence)

    def fields(self, *more_moves: str) -> dict[str, str]:
        return {"warm_up": self.hand.secret, "moves": " ".join([*self.hand.made, *more_moves])}

    @property
    def own_parts(self) -> list[HandPart]:
        hands = self.hand.hands
        return [HandPart.of(hand, len(hands) > 1 and nth == self.hand.active_hand) for nth, hand in enumerate(hands)]

    @property
    def line(self) -> Line:
        hand = self.hand
        if not hand.offered:
            return guide.ending(self.rules, hand.hands, hand.house)
        now = guide.in_play(hand.hands[hand.active_hand or 0], hand.house, hand.offered, is_open=True)
        return now if hand.made else guide.AIM + now

    @property
    def further_moves(self) -> Meanings:
        return guide.further_moves(self.rules, self.hand.offered)


def _new_hand(rules: Rules) -> WarmUp:
    """One that starts with a plain decision: neither a blackjack nor insurance teaches the game."""
    while "hit" not in (hand := played(rules, secrets.token_hex(8), [])).offered:
        pass
    return hand
