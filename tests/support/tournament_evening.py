"""A tournament with real tables and no server, in guests' verbs."""

import random
from collections import Counter

from msgspec.structs import replace

from blackjack.game.actions.commands import TABLE
from blackjack.game.room.commands import Action, Profile, Request
from blackjack.game.room.state import Moment
from blackjack.game.round.record import RoundEnded
from blackjack.game.table import clock
from blackjack.tournament import terms
from blackjack.tournament.actions import DetailedAction
from blackjack.tournament.commands import TOURNAMENT
from blackjack.tournament.opening import open_tournament
from blackjack.tournament.running import orders, stages
from blackjack.tournament.view import TournamentViews


class Evening:
    def __init__(self, guests=0, heats=2, seed=0, teams=(), **rules):
        self.chance = random.Random(seed)
        self.now = 1000.0
        self.tables = {}
        self._viewed = None
        self.nets = Counter()  # by stage and member, from the rounds' records
        self.rounds = Counter()  # by member, likewise
        self.bettors = set()  # the stages and members of the bets that `play_a_little` placed
        self.no_shows = set()  # the guests who play nothing, though they are not away
        rules = {"match_rounds": 2 if heats else 0, **rules}
        chosen = terms.chosen(terms.Changes("Office night", heats=heats, rules=rules, teams=list(teams)))
        self.tournament = open_tournament("M4T9QX2B", "host", chosen, self.now)
        for number in range(guests):
            self.act(f"g{number}", "enter")

    @property
    def moment(self):
        return Moment(self.now, self.chance.randbytes(32).hex())

    def view(self, guest=None):
        if self._viewed is not self.tournament:
            self._viewed, self._views = self.tournament, TournamentViews(self.tournament)
        return self._views.of(guest, self.now)

    def standing(self, guest):
        return next((standing for standing in self.view().standings if standing.guest == guest), None)

    def table_of(self, guest):
        return self.tables[self.view(guest).you.table]

    def seated_at(self, code):
        return [self.tournament.roster[member].guest for member in self.tables[code].seats]

    def act(self, by, action, name=None, text="", **fields):
        action = Action(action, **fields) if isinstance(action, str) else action
        request = Request(by, action, text, profile=Profile(name or by.upper()))
        self._keep(TOURNAMENT.apply(self.tournament, request, self.moment))
        self.settle()
        return self

    def enter(self, guest, team):
        return self.act(guest, DetailedAction("enter", team=team))

    def edit(self, **changes):
        return self.host(DetailedAction("edit", changes=terms.Changes(**changes)))

    def away(self, *guests):
        """Just these are away now. They play no more until they are back."""
        away = tuple(self.tournament.roster.held[guest].id for guest in guests)
        self.tournament = replace(self.tournament, away=away)
        self.settle()
        return self

    def give(self, old, to, by=None):
        """A guest says that they are `old`, and the host agrees."""
        return self.act(to, "claim", guest=old).act(by or self.view().host, "grant", guest=to)

    def host(self, action, **fields):
        return self.act(self.tournament.roster[self.tournament.host].guest, action, **fields)

    def at_table(self, guest, action, text="", **fields):
        self._store(TABLE.apply(self.table_of(guest), Request(guest, Action(action, **fields), text), self.moment))
        self.settle()

    def wait(self, seconds):
        self.now += seconds
        for code in self.tournament.tables_in_play:
            self._store(clock.expire(self.tables[code], self.moment))
        self.settle()

    def play_a_little(self):
        """One bet or move by everyone who has one to make."""
        for code in self.tournament.tables_in_play:
            for guest in self.seated_at(code):
                member = self.tournament.roster.held[guest].id
                is_there = guest not in self.no_shows and member not in self.tournament.away
                if is_there and (action := self._choice(self.tables[code], guest)):
                    if action.action == "bet":
                        self.bettors.add((self.tournament.stage, member))
                    self._store(TABLE.apply(self.tables[code], Request(guest, action), self.moment))
        self.wait(1)

    def play_stage(self):
        for _ in range(5000):
            if self.tournament.phase != "playing":
                return self
            self.play_a_little()
        raise AssertionError("the stage never ended")

    def play_to_the_end(self):
        while self.play_stage().tournament.phase == "break":
            self.host("next")
        return self

    def settle(self):
        while True:
            self._keep(stages.advance(self.tournament, self.tables, self.moment))
            playing = [self.tables[code] for code in self.tournament.tables_in_play]
            owed = [
                order for table in playing if (order := orders.bring_into_line(self.tournament, table, self.moment))
            ]
            if not owed:
                return
            for order in owed:
                self._store(order)

    def _choice(self, table, guest):
        offered = TABLE.offered(table, guest, self.now)
        if "bet" in offered:
            most = min(table.seat_of(guest).player.chips // 10, table.rules.max_bet)
            return Action("bet", amount=self.chance.choice([table.min_bet, table.min_bet, most]))
        moves = [move for move in offered if move not in ("leave", "withdraw", "sit_out")]
        return Action(self.chance.choice(moves)) if moves else None

    def _keep(self, change):
        if change is None:
            return
        after = change.state
        assert after.version == self.tournament.version + 1
        for seating in after.seatings[len(self.tournament.seatings) :]:
            self.tables[seating.code] = orders.opened_table(after, seating, self.moment)
        if (after.name, after.roster) != (self.tournament.name, self.tournament.roster):
            for code, table in self.tables.items():
                self.tables[code] = replace(table, name=after.name, roster=after.roster)
        self.tournament = after

    def _store(self, change):
        if change is not None:
            self.tables[change.state.code] = change.state
            for event in change.events:
                if isinstance(event, RoundEnded):
                    for played in event.record.guests:
                        self.nets[self.tournament.stage, played.guest] += round(played.net * 10)
                        self.rounds[played.guest] += 1
