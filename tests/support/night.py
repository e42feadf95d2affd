"""A table of the pure game, in a notation short enough for one rule a test."""

import hashlib
from itertools import count

from blackjack.game import actions, clock, rules
from blackjack.game.actions import Action
from blackjack.game.events import RoundEnded
from blackjack.game.table import Moment, open_table
from blackjack.game.view import Views
from tests.support.stacking import STACKS

_nights = count()


class Night:
    """The guests' names are their ids, and the first is the host."""

    def __init__(self, *guests, preset="classic", secrets=None, **changes):
        self.now, self.records, self.results = 1_800_000_000.0, [], []
        self._secrets = (
            hashlib.sha256(f"{key}:{n}".encode()).hexdigest() for key in [secrets or next(_nights)] for n in count()
        )
        self.table = open_table("7KQ2M9XD", "", guests[0], rules.changed(rules.preset(preset), changes), self._moment())
        for guest in guests:
            self.do(guest, "sit")

    def do(self, actor, *steps, **fields):
        for action in steps:
            self.take(actions.apply(self.table, actor, Action(action, **fields), self._moment(), actor.title()))
        return self

    def wait(self, seconds):
        self.now += seconds
        if change := clock.expire(self.table, self._moment()):
            self.take(change)
        return self

    def take(self, change):
        self.table = change.table
        for event in change.events:
            if isinstance(event, RoundEnded):
                self.records.append(event.record)
                self.results.append(event.results)

    def stack(self, cards):
        STACKS[self.table.secret] = cards.split()
        return self

    def deal(self, house, then="", bet=10, **hands):
        self.stack(" ".join([*hands.values(), house, then]))
        for guest in hands:
            self.do(guest, "bet", amount=bet)
        return self

    def view(self, viewer=None):
        return Views(self.table).of(viewer, self.now)

    def seat(self, guest, viewer=None):
        return next(seat for seat in self.view(viewer).seats if seat.guest == guest)

    def cards(self, guest, viewer=None):
        return [" ".join(card or "??" for card in hand.cards) for hand in self.seat(guest, viewer).hands]

    def offers(self, guest):
        return set(self.view(guest).you.actions)

    @property
    def house(self):
        return " ".join(card or "??" for card in self.view().house.cards)

    @property
    def turn(self):
        return [seat.guest for seat in self.view().seats if seat.seat in self.view().turn]

    @property
    def outcomes(self):
        return {seat.guest: " ".join(str(hand.outcome) for hand in seat.hands) for seat in self.view().seats}

    @property
    def chips(self):
        return {seat.guest: seat.chips for seat in self.view().seats}

    @property
    def wins(self):
        return {seat.guest: seat.wins for seat in self.view().seats}

    def _moment(self):
        return Moment(self.now, next(self._secrets))


def dealt(house, then="", bet=10, preset="classic", rules=None, **hands):
    return Night(*hands, preset=preset, **rules or {}).deal(house, then, bet, **hands)


def casino(house, then="", bet=10, rules=None, **hands):
    return dealt(house, then, bet, "casino", rules, **hands)
