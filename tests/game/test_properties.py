"""Any guest may try anything, under any rules, and time may pass."""

import copy
import random
from collections import Counter
from typing import get_args

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from blackjack.game import actions, verify
from blackjack.game.actions import Action, ActionName
from blackjack.game.cards import DECK
from blackjack.game.chips import CHIP, to_tenths
from blackjack.game.choice import MOVES
from blackjack.game.errors import Forbidden, NotNow
from blackjack.game.table import Moment
from blackjack.game.view import Views
from tests.support.hidden_cards import with_other_hidden_cards
from tests.support.night import Night
from tests.support.random_play import GUESTS, any_rules, random_step

ACTIONS = get_args(ActionName)
PEOPLE = GUESTS[:5]


def fields_for(table, action, chance):
    """A valid amount or target, if there is one."""
    staying = [seat.member.guest for seat in table.seats.values() if seat.is_person_staying]
    people = [member.guest for member in table.members() if not member.bot]
    options = {
        "bet": [{"amount": table.rules.min_bet}],
        "remove": [{"guest": guest} for guest, seat in table.seats.items() if not seat.leaving],
        "hand_over": [{"guest": guest} for guest in staying if guest != table.host],
        "reassign": [{"guest": old, "to": new} for old in people for new in staying if old != new],
        "set_rules": [{"rules": {"turn_seconds": seconds, "all_at_once": seconds == 2}} for seconds in (0, 2, 30)],
    }
    return chance.choice(options.get(action) or [{}])


def anyone_offered(night, guests, wanted):
    return next(((guest, action) for action in wanted for guest in guests if action in night.offers(guest)), None)


class AnyNight(RuleBasedStateMachine):
    @initialize(rules=any_rules(), seed=st.integers(0, 10**6))
    def open_a_table(self, rules, seed):
        self.night = Night(*PEOPLE[: min(rules["seats"], 3)], secrets=f"any{seed}", **rules)
        self.chance = random.Random(seed)
        self.rematched = False
        self.decisions = {guest: [] for guest in PEOPLE}

    @rule(pick=st.integers(0, 999))
    def someone_does_something_that_is_offered(self, pick):
        offered = [(guest, action) for guest in PEOPLE for action in sorted(self.night.offers(guest))]
        guest, action = offered[pick % len(offered)]
        self.night.do(guest, action, **fields_for(self.night.table, action, self.chance))
        self.rematched |= action == "rematch"

    @rule(steps=st.integers(1, 6))
    def the_game_goes_on(self, steps):
        for _ in range(steps):
            if self.night.turn and not self.night.table.paused:
                random_step(self.night, self.chance)

    @rule(seconds=st.sampled_from([1, 2, 30, 33, 125]))
    def time_passes(self, seconds):
        self.night.wait(seconds)

    @invariant()
    def an_action_is_accepted_exactly_when_it_is_offered(self):
        table, moment = self.night.table, Moment(self.night.now, "00" * 32)
        for guest in PEOPLE:
            offered = self.night.offers(guest)
            for name in ACTIONS:
                action = Action(name, **fields_for(table, name, random.Random(0)))
                if name in offered:
                    assert actions.apply(table, guest, action, moment, "Name").table.version == table.version + 1
                else:
                    with pytest.raises((NotNow, Forbidden), match=r"^[A-Z].*\.$"):
                        actions.apply(table, guest, action, moment)

    @invariant()
    def chips_and_wins_are_the_sum_of_the_records(self):
        table = self.night.table
        members, played = table.members(), [guest for record in self.night.records for guest in record.guests]
        assert sum(member.net for member in members) == sum(to_tenths(guest.net) for guest in played)
        assert sum(member.rounds for member in members) == len(played)
        assert sum(member.wins for member in members) == sum(r.won for results in self.night.results for r in results)
        assert all(seat.chips >= 0 for seat in self.night.view().seats)
        for member in members if not self.rematched else ():
            assert member.chips == table.rules.starting_chips * CHIP * (1 + member.rebuys) + member.net

    @invariant()
    def cards_are_conserved(self):
        if round_ := self.night.table.round:
            hands = [hand.cards for entry in round_.entries.values() for hand in entry.hands]
            held = Counter(card for cards in [round_.house, *hands] for card in cards)
            assert held == Counter(round_.deal.draws)
            for card, opening, left in zip(DECK, round_.deal.opening_counts, round_.deal.shoe.counts, strict=True):
                ran_out = len(round_.deal.draws) > sum(map(int, round_.deal.opening_counts))
                assert held[card] + int(left) == (self.night.table.rules.decks if ran_out else int(opening))

    @invariant()
    def hidden_cards_change_no_byte_of_a_view(self):
        for viewer in (None, *PEOPLE):
            altered = Views(with_other_hidden_cards(self.night.table, viewer)).of(viewer, self.night.now)
            assert msgspec.json.encode(altered) == msgspec.json.encode(self.night.view(viewer))

    @invariant()
    def a_decision_never_comes_back(self):
        for guest, seen in self.decisions.items():
            decision = self.night.view(guest).you.decision
            assert decision not in seen[:-1]
            seen[:] = dict.fromkeys([*seen, decision])

    @invariant()
    def the_seated_guests_can_get_to_the_next_round(self):
        night = copy.copy(self.night)
        night.records, night.results = [], []
        for _ in range(200):
            people = [guest for guest, seat in night.table.seats.items() if seat.is_person_staying]
            bots = [guest for guest, seat in night.table.seats.items() if seat.member.bot]
            if night.records or not people:
                return
            found = anyone_offered(night, people, ("resume", "rematch", "decline", "stand", "rebuy", "bet"))
            night.do(*found or anyone_offered(night, bots, ("decline", "stand")), amount=night.table.rules.min_bet)
        pytest.fail("no round was finished")

    @invariant()
    def one_person_can_get_there_though_all_the_others_are_gone(self):
        night = copy.copy(self.night)
        night.records, night.results = [], []
        me = next((guest for guest, seat in night.table.seats.items() if seat.is_person_staying), None)
        for _ in range(100 if me else 0):
            if night.records:
                return
            if found := anyone_offered(night, [me], ("resume", "rematch", "decline", "stand", "rebuy", "bet", "deal")):
                night.do(*found, amount=night.table.rules.min_bet)
            elif night.table.host != me:
                night.now += 120
                night.do(me, "take_over")
            else:
                assert set(MOVES) & night.offers(night.turn[0])
                night.do(me, "remove", guest=night.turn[0])
        assert me is None, "no round was finished"

    def teardown(self):
        if hasattr(self, "night"):
            verify.verify(self.night.records)


TestAnyNight = AnyNight.TestCase
TestAnyNight.settings = settings(max_examples=120, stateful_step_count=30)
