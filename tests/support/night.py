"""A table of the pure game, in a notation short enough for one rule a test."""

import hashlib
from itertools import count

from msgspec.structs import replace

from blackjack.game.actions.commands import TABLE
from blackjack.game.room.commands import Action, Overlap, Profile, Request
from blackjack.game.room.state import Moment
from blackjack.game.round import record
from blackjack.game.round.record import RoundEnded
from blackjack.game.rules import rules
from blackjack.game.table import clock, match
from blackjack.game.table.match import MatchEnded
from blackjack.game.table.merging import OverlapNeeded
from blackjack.game.table.state import open_table
from blackjack.game.view.views import Views, talk_of
from blackjack.tournament.commands import TOURNAMENT
from blackjack.tournament.opening import open_tournament
from blackjack.tournament.running import orders
from blackjack.tournament.state import Seating
from blackjack.tournament.terms import Terms
from tests.support.stacking import STACKS

_nights = count()


class Night:
    """The guests' names are their ids, and the first is the host."""

    def __init__(self, *guests, preset="classic", secrets=None, **changes):
        self.now = 1_800_000_000.0
        self.stored_rounds = ()
        self.stored_matches = ()
        self._views = None
        self._secrets = (
            hashlib.sha256(f"{key}:{n}".encode()).hexdigest() for key in [secrets or next(_nights)] for n in count()
        )
        self._open(guests, rules.changed(rules.preset(preset), changes))

    def _open(self, guests, chosen):
        self.table = open_table("7KQ2M9XD", "", guests[0], chosen, self._moment())
        for guest in guests:
            self.do(guest, "sit")

    def do(self, actor, *steps, text="", key="", profile=None, **fields):
        for action in steps:
            request = Request(actor, Action(action, **fields), text, key, profile or Profile(actor.title()))
            try:
                change = TABLE.apply(self.table, request, self._moment())
            except OverlapNeeded as needed:
                change = TABLE.apply(self.table, replace(request, overlap=self._overlap(needed)), self._moment())
            if change:
                self.take(change)
        return self

    def give(self, old, to, by=None):
        """A guest says that they are `old`, and the host agrees."""
        return self.do(to, "claim", guest=old).do(by or self.host, "grant", guest=to)

    def apply(self, step, *arguments, **options):
        """For a function of the table, these arguments and the moment."""
        change = step(self.table, *arguments, self._moment(), **options)
        return self.take(change) if change else self

    def wait(self, seconds):
        self.now += seconds
        if change := clock.expire(self.table, self._moment()):
            self.take(change)
        return self

    def away(self, *guests):
        """Just these are away now."""
        return self.apply(clock.with_away, tuple(sorted(self.member(guest).id for guest in guests)))

    def take(self, change):
        self.table = change.state
        self.stored_rounds += tuple(event for event in change.events if isinstance(event, RoundEnded))
        self.stored_matches += tuple(event for event in change.events if isinstance(event, MatchEnded))
        return self

    def settle(self, **results):
        """One round that blackjacks decide. A guest's number is their bet: won if all are positive, else lost."""
        won = min(results.values()) > 0
        hands = [f"A{suit} K{suit}" if won else f"9{suit} 7{suit}" for suit in "CDS"[: len(results)]]
        self.stack(" ".join([*hands, "QH 7H" if won else "QH AH"]))
        for guest, amount in results.items():
            self.do(guest, "bet", amount=abs(amount))
        return self.do(self.host, "deal") if self.table.has_bets and not self.table.tournament else self

    def stack(self, cards):
        STACKS[self.table.secret] = cards.split()
        return self

    def deal(self, house, then="", bet=10, **hands):
        self.stack(" ".join([*hands.values(), house, then]))
        for guest in hands:
            self.do(guest, "bet", amount=bet)
        return self

    def view(self, viewer=None):
        return self.views.of(viewer, self.now)

    def seat(self, guest, viewer=None):
        return next(seat for seat in self.view(viewer).seats if seat.guest == guest)

    def cards(self, guest, viewer=None):
        return [" ".join(card or "??" for card in hand.cards) for hand in self.seat(guest, viewer).hands]

    def offers(self, guest):
        return set(self.view(guest).you.actions)

    def member(self, guest):
        return self.table.roster.held.get(guest)

    def player(self, guest):
        return self.table.player(self.member(guest).id)

    @property
    def views(self):
        if self._views is None or self._views.table is not self.table:
            self._views = Views(self.table)
        return self._views

    @property
    def host(self):
        return self.table.roster[self.table.host].guest

    @property
    def records(self):
        return [record.as_shown(ended.record, self.table.roster) for ended in self.stored_rounds]

    @property
    def results(self):
        roster = self.table.roster
        return [
            tuple(replace(result, guest=roster[result.guest].guest) for result in ended.results)
            for ended in self.stored_rounds
        ]

    @property
    def matches(self):
        return [match.as_shown(kept, self.table) for kept in self.stored_matches]

    @property
    def talk(self):
        table = self.table
        colours = {member: seat.player.colour for member, seat in table.seats.items()}
        return talk_of(table.talk, table.roster, colours, table.absent)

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

    def _overlap(self, needed):
        """As the store reads it from the history."""

        def has_both(members):
            return all(set(members) & set(ids) for ids in needed.ids)

        together = [ended for ended in self.stored_rounds if has_both([one.guest for one in ended.results])]
        won = [ended for ended in together if has_both([one.guest for one in ended.results if one.won])]
        podiums = [kept.podium for kept in self.stored_matches]
        return Overlap(
            rounds=len(together),
            wins=len(won),
            match_rounds=sum(ended.record.number >= needed.table.match_first_round for ended in together),
            match_wins=sum(ended.record.number >= needed.table.match_first_round for ended in won),
            matches=sum(has_both([placing.member for placing in podium]) for podium in podiums),
            matches_won=sum(has_both(match.champions(podium, needed.table)) for podium in podiums),
            as_of=needed.as_of,
        )


class Heat(Night):
    """A table that runs itself, for a tournament whose host is `boss`."""

    def __init__(self, *guests, **changes):
        super().__init__(*guests, **{"reshuffle": "every_round", "rebuys": False, "match_rounds": 10, **changes})

    def _open(self, guests, chosen):
        self.tournament = open_tournament("M4T9QX2B", "boss", Terms(heats=1, rules=chosen), self.now)
        for guest in guests:
            self._tell_tournament(guest, Action("enter"))
        seating = Seating("7KQ2M9XD", 1, tuple(self.tournament.entrants))
        self.tournament = replace(self.tournament, phase="playing", stage=1, seatings=(seating,))
        self.table = orders.opened_table(self.tournament, seating, self._moment())

    def order(self, actor, action, text="", **fields):
        """A command to the tournament, which the table then follows."""
        self._tell_tournament(actor, Action(action, **fields), text)
        self.table = replace(self.table, roster=self.tournament.roster)
        return self.follow()

    def away(self, *guests):
        self.tournament = replace(self.tournament, away=tuple(self.member(guest).id for guest in guests))
        return self.follow()

    def follow(self):
        change = orders.bring_into_line(self.tournament, self.table, self._moment())
        return self.take(change) if change else self

    def give(self, old, to, by="boss"):
        return self.order(to, "claim", guest=old).order(by, "grant", guest=to)

    def _tell_tournament(self, actor, action, text=""):
        if change := TOURNAMENT.apply(
            self.tournament, Request(actor, action, text, profile=Profile(actor.title())), self._moment()
        ):
            self.tournament = change.state


def fresh(*guests, **rules):
    """With a full shoe for each round, so that the same cards can be stacked again."""
    return Night(*guests, reshuffle="every_round", **rules)


def dealt(house, then="", bet=10, preset="classic", rules=None, **hands):
    return Night(*hands, preset=preset, **rules or {}).deal(house, then, bet, **hands)


def casino(house, then="", bet=10, rules=None, **hands):
    return dealt(house, then, bet, "casino", rules, **hands)
