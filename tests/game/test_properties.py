"""Any guest may try anything, under any rules, and time may pass."""

import copy
import random
from collections import Counter
from typing import get_args

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from blackjack.game import actions, claims, moderation, offers, self_running, verify
from blackjack.game.actions import Action, ActionName
from blackjack.game.cards import DECK
from blackjack.game.chips import CHIP, to_tenths
from blackjack.game.choice import MOVES
from blackjack.game.errors import Forbidden, NotNow
from blackjack.game.sentences import Sentence
from blackjack.game.table import Entrant, Moment, Table
from blackjack.game.view import Views
from tests.support import rulebook
from tests.support.hidden_cards import with_other_hidden_cards
from tests.support.night import Heat, Night
from tests.support.random_play import GUESTS, any_rules, random_step

ACTIONS = get_args(ActionName)
PEOPLE = GUESTS[:5]


def fields_for(table, action, chance):
    """A valid amount or target, if there is one."""
    staying = [seat.member.guest for seat in table.seats.values() if seat.is_person_staying]
    people = [member.guest for member in table.members() if not (member.bot or member.former)]
    options = {
        "bet": [{"amount": table.min_bet}],
        "remove": [{"guest": guest} for guest, seat in table.seats.items() if not seat.leaving],
        "hand_over": [{"guest": guest} for guest in staying if guest != table.host],
        "reassign": [{"guest": old, "to": new} for old in people for new in staying if old != new],
        "set_rules": [{"rules": {"turn_seconds": seconds, "all_at_once": seconds == 2}} for seconds in (0, 2, 30)],
    }
    return chance.choice(options.get(action) or [{}])


def anyone_offered(night, guests, wanted):
    offered = {guest: offers.offered(night.table, guest, night.now) for guest in guests}
    return next(((guest, action) for action in wanted for guest in guests if action in offered[guest]), None)


def rehearsal(night):
    copied = copy.copy(night)
    copied.records = []
    copied.results = []
    copied.matches = []
    return copied


class AnyTable(RuleBasedStateMachine):
    def begin(self, night, seed):
        self.night = night
        self.chance = random.Random(seed)
        self.done = set()
        self.decisions = {guest: [] for guest in PEOPLE}
        self.views = None

    @precondition(lambda self: anyone_offered(self.night, PEOPLE, ACTIONS))
    @rule(pick=st.integers(0, 999))
    def someone_does_something_that_is_offered(self, pick):
        offered = [(guest, action) for guest in PEOPLE for action in sorted(self.night.offers(guest))]
        guest, action = offered[pick % len(offered)]
        self.night.do(guest, action, **fields_for(self.night.table, action, self.chance))
        self.done.add(action)

    @rule(steps=st.integers(1, 6))
    def the_game_goes_on(self, steps):
        for _ in range(steps):
            if self.night.turn and not self.night.table.paused:
                random_step(self.night, self.chance)

    @rule(seconds=st.sampled_from([1, 2, 5, 30, 33, 125]))
    def time_passes(self, seconds):
        self.night.wait(seconds)

    @invariant()
    def an_action_is_offered_and_accepted_exactly_when_the_rules_allow_it(self):
        table = self.night.table
        moment = Moment(self.night.now, "00" * 32)
        views = Views(table)
        fields = {name: fields_for(table, name, random.Random(0)) for name in ACTIONS}
        for guest in {*PEOPLE, table.host}:
            allowed = rulebook.allowed(table, guest, self.night.now)
            assert set(views.of(guest, self.night.now).you.actions) == allowed
            for name in ACTIONS:
                action = Action(name, **fields[name])
                if name in allowed:
                    assert actions.apply(table, guest, action, moment, "Name").table.version == table.version + 1
                else:
                    with pytest.raises((NotNow, Forbidden), match=r"^[A-Z].*\.$") as refused:
                        actions.apply(table, guest, action, moment)
                    assert isinstance(refused.value.sentence, Sentence)
                    assert (refused.type is Forbidden) == (name in rulebook.HOSTS and guest != table.host)

    @invariant()
    def views_that_are_built_on_earlier_ones_are_the_same_as_fresh_ones(self):
        self.views = Views(self.night.table, self.views)
        fresh = Views(self.night.table)
        for viewer in (None, *PEOPLE):
            assert self.views.of(viewer, self.night.now) == fresh.of(viewer, self.night.now)

    @invariant()
    def the_table_is_the_same_after_it_is_stored(self):
        assert msgspec.json.decode(msgspec.json.encode(self.night.table), type=Table) == self.night.table

    @invariant()
    def those_who_sit_together_differ_in_colour_and_picture(self):
        members = [seat.member for seat in self.night.table.seats.values() if not seat.member.erased]
        assert len({member.colour for member in members}) == len({member.picture for member in members}) == len(members)

    @invariant()
    def every_match_with_a_round_is_kept_once(self):
        table = self.night.table
        covered = [n for kept in self.night.matches for n in range(kept.first_round, kept.last_round + 1)]
        assert covered == list(range(1, table.rounds_played + 1 - (0 if table.finished else table.match_played)))
        assert [kept.number for kept in self.night.matches] == list(range(1, table.matches_played + 1))

    @invariant()
    def chips_and_wins_are_the_sum_of_the_records(self):
        table = self.night.table
        members = table.members()
        played = [guest for record in self.night.records for guest in record.guests]
        assert sum(member.net for member in members) == sum(to_tenths(guest.net) for guest in played)
        assert all(member.rounds <= table.rounds_played for member in members)
        assert "reassign" in self.done or sum(member.rounds for member in members) == len(played)
        assert sum(member.wins for member in members) == sum(r.won for results in self.night.results for r in results)
        assert all(seat.chips >= 0 for seat in self.night.view().seats)
        debt_forgiven = "reassign" in self.done and not table.rules.rebuys
        for member in () if "rematch" in self.done or debt_forgiven else members:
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

    def teardown(self):
        if hasattr(self, "night"):
            verify.verify(self.night.records)


class AnyNight(AnyTable):
    @initialize(rules=any_rules(), seed=st.integers(0, 10**6))
    def open_a_table(self, rules, seed):
        self.begin(Night(*PEOPLE[: min(rules["seats"], 3)], secrets=f"any{seed}", **rules), seed)

    @precondition(lambda self: self.night.table.finished)
    @rule(rules=any_rules())
    def the_host_starts_a_rematch_with_other_rules(self, rules):
        self.night.do(self.night.table.host, "rematch", rules=rules | {"seats": 7})
        self.done.add("rematch")

    @rule(guest=st.sampled_from(PEOPLE), agreed=st.booleans())
    def someone_claims_a_seat(self, guest, agreed):
        night = self.night
        if olds := claims.claimable(night.table, guest):
            if change := claims.ask(night.table, guest, "", self.chance.choice(olds).guest):
                night.take(change)
            if agreed and not night.table.live_round:
                night.apply(claims.agree, night.table.host, guest)
                self.done.add("reassign")

    @rule(guest=st.sampled_from(PEOPLE[1:]))
    def the_opener_bans_someone_or_relents(self, guest):
        if member := self.night.table.member(guest):
            if member.banned:
                self.night.take(moderation.lift_ban(self.night.table, "ann", guest))
            else:
                self.night.apply(moderation.ban, "ann", guest)

    @rule()
    def anyone_can_be_erased_without_a_trace(self):
        for guest in PEOPLE:
            table = rehearsal(self.night).apply(moderation.erase, guest).table
            namesakes = [member for member in table.members() if member.name == guest.title()]
            assert all(member.guest != guest for member in namesakes)
            assert "reassign" in self.done or f'"{guest.title()}"' not in msgspec.json.encode(table).decode()
            assert table.host != guest or table.has_no_host
            assert moderation.erase(table, guest, Moment(self.night.now, "00" * 32)) is None

    @invariant()
    def the_seated_guests_can_get_to_the_next_round(self):
        night = rehearsal(self.night)
        for _ in range(200):
            people = [guest for guest, seat in night.table.seats.items() if seat.is_person_staying]
            bots = [guest for guest, seat in night.table.seats.items() if seat.member.bot]
            if night.records or not people:
                return
            found = anyone_offered(night, people, ("resume", "rematch", "decline", "stand", "rebuy", "bet"))
            night.do(*found or anyone_offered(night, bots, ("decline", "stand")), amount=night.table.min_bet)
        pytest.fail("no round was finished")

    @invariant()
    def one_person_can_get_there_though_all_the_others_are_gone(self):
        night = rehearsal(self.night)
        me = next((guest for guest, seat in night.table.seats.items() if seat.is_person_staying), None)
        for _ in range(100 if me else 0):
            if night.records:
                return
            wanted = ("resume", "rematch", "decline", "stand", "rebuy", "bet", "deal", "finish")
            if found := anyone_offered(night, [me], wanted):
                night.do(*found, amount=night.table.min_bet)
            elif night.table.host != me:
                night.now += 120
                night.do(me, "take_over")
            else:
                assert set(MOVES) & night.offers(night.turn[0])
                night.do(me, "remove", guest=night.turn[0])
        assert me is None, "no round was finished"


class AnyHeat(AnyTable):
    @initialize(rules=any_rules(), seed=st.integers(0, 10**6))
    def open_a_table(self, rules, seed):
        fixed = {"betting": True, "rebuys": False, "seats": 7, "match_rounds": 6}
        clock = {"turn_seconds": rules["turn_seconds"] or 30}
        self.begin(Heat(*PEOPLE[:3], secrets=f"heat{seed}", **rules | fixed | clock), seed)

    @rule()
    def the_tournament_pauses_or_resumes(self):
        self.night.apply(self_running.resume if self.night.table.paused else self_running.pause)

    @rule(old=st.sampled_from(PEOPLE), new=st.sampled_from(PEOPLE))
    def the_tournament_reassigns(self, old, new):
        self.night.apply(self_running.reassign, old, Entrant(new, new.title()))
        self.done.add("reassign")

    @rule(guest=st.sampled_from(PEOPLE))
    def the_tournament_removes(self, guest):
        self.night.apply(self_running.remove, guest)

    @invariant()
    def the_scores_are_the_sum_of_the_records(self):
        nets = [to_tenths(guest.net) for record in self.night.records for guest in record.guests]
        assert sum(member.match_score for member in self.night.table.members()) == sum(nets)

    @rule()
    def it_ends_though_everyone_walks_away(self):
        night = rehearsal(self.night).apply(self_running.resume)
        for _ in range(40):
            if not night.table.finished:
                night.wait(max(night.table.due - night.now, 0))
        assert night.table.finished


TestAnyNight = AnyNight.TestCase
TestAnyNight.settings = settings(max_examples=120, stateful_step_count=30)
TestAnyHeat = AnyHeat.TestCase
TestAnyHeat.settings = settings(max_examples=40, stateful_step_count=25)
