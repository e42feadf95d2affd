"""A table of the pure game, in a notation short enough for one rule a test."""

import hashlib
from itertools import count

from blackjack.game import actions, clock, rules, self_running
from blackjack.game.actions import Action
from blackjack.game.events import MatchEnded, RoundEnded
from blackjack.game.table import Entrant, Moment, open_table
from blackjack.game.view import Views
from tests.support.stacking import STACKS

_nights = count()


class Night:
    """The guests' names are their ids, and the first is the host."""

    def __init__(self, *guests, preset="classic", secrets=None, **changes):
        self.now = 1_800_000_000.0
        self.records = []
        self.results = []
        self.matches = []
        self._secrets = (
            hashlib.sha256(f"{key}:{n}".encode()).hexdigest() for key in [secrets or next(_nights)] for n in count()
        )
        self._open(guests, rules.changed(rules.preset(preset), changes))

    def _open(self, guests, chosen):
        self.table = open_table("7KQ2M9XD", "", guests[0], chosen, self._moment())
        for guest in guests:
            self.do(guest, "sit")

    def do(self, actor, *steps, **fields):
        for action in steps:
            self.take(actions.apply(self.table, actor, Action(action, **fields), self._moment(), actor.title()))
        return self

    def apply(self, step, *arguments, **options):
        """For a function of the table, these arguments and the moment."""
        change = step(self.table, *arguments, self._moment(), **options)
        return self.take(change) if change else self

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
            elif isinstance(event, MatchEnded):
                self.matches.append(event.match)
        return self

    def settle(self, **results):
        """One round that blackjacks decide. A guest's number is their bet: won if all are positive, else lost."""
        won = min(results.values()) > 0
        hands = [f"A{suit} K{suit}" if won else f"9{suit} 7{suit}" for suit in "CDS"[: len(results)]]
        self.stack(" ".join([*hands, "QH 7H" if won else "QH AH"]))
        for guest, amount in results.items():
            self.do(guest, "bet", amount=abs(amount))
        return self.do(self.table.host, "deal") if self.table.has_bets and not self.table.tournament else self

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


class Heat(Night):
    """A table that runs itself, for a tournament whose host is `boss`."""

    def __init__(self, *guests, **changes):
        super().__init__(*guests, **{"reshuffle": "every_round", "rebuys": False, "match_rounds": 10, **changes})

    def _open(self, guests, chosen):
        entrants = [Entrant(guest, guest.title()) for guest in guests]
        self.table = self_running.open_seated("7KQ2M9XD", "", "M4T9QX2B", "boss", chosen, entrants, self._moment())


def fresh(*guests, **rules):
    """With a full shoe for each round, so that the same cards can be stacked again."""
    return Night(*guests, reshuffle="every_round", **rules)


def dealt(house, then="", bet=10, preset="classic", rules=None, **hands):
    return Night(*hands, preset=preset, **rules or {}).deal(house, then, bet, **hands)


def casino(house, then="", bet=10, rules=None, **hands):
    return dealt(house, then, bet, "casino", rules, **hands)
