"""Any guest may try anything, under any rules, and time may pass."""

import copy
import random
import re
from collections import Counter
from contextlib import suppress
from typing import get_args

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

from blackjack.game.actions.commands import TABLE, ActionName
from blackjack.game.cards.deck import DECK
from blackjack.game.memo import Memo
from blackjack.game.room.commands import Action, Request
from blackjack.game.room.state import Moment
from blackjack.game.round import verify
from blackjack.game.round.choice import MOVES
from blackjack.game.rules.chips import CHIP, to_tenths
from blackjack.game.table.state import Table
from blackjack.game.view.standings import standings_of
from blackjack.game.view.views import Views
from blackjack.text.refusals import Forbidden, Invalid, NotNow, Refusal
from blackjack.text.sentences import Sentence
from tests.support import member_steps, rulebook
from tests.support.hidden_cards import with_other_hidden_cards
from tests.support.night import Heat, Night
from tests.support.random_play import GUESTS, any_rules, random_step

ACTIONS = get_args(ActionName)
PEOPLE = GUESTS[:5]


def fields_for(table, action, chance):
    """A valid amount or target, if there is one."""
    if action not in ("bet", "remove", "hand_over", "reassign", "set_rules"):
        return {}
    staying = [member.guest for member in table.playing()]
    people = [one.guest for one in table.roster.held.values() if table.has_played(one) and not (one.bot or one.former)]
    options = {
        "bet": [{"amount": table.min_bet}],
        "remove": [{"guest": table.roster[id_].guest} for id_, seat in table.seats.items() if not seat.leaving],
        "hand_over": [{"guest": guest} for guest in staying if not table.is_host(guest)],
        "reassign": [{"guest": old, "to": new} for old in people for new in staying if old != new],
        "set_rules": [{"rules": {"turn_seconds": seconds, "all_at_once": seconds == 2}} for seconds in (0, 2, 30)],
    }
    return chance.choice(options[action] or [{}])


def anyone_offered(night, guests, wanted):
    offered = {guest: TABLE.offered(night.table, guest, night.now) for guest in guests}
    return next(((guest, action) for action in wanted for guest in guests if action in offered[guest]), None)


def refusal_of(table, request, moment):
    """Much quicker than `pytest.raises`."""
    try:
        TABLE.apply(table, request, moment)
    except Refusal as refusal:
        return refusal
    pytest.fail(f"{request} was accepted")


class AnyTable(RuleBasedStateMachine):
    def begin(self, night, seed):
        self.night = night
        self.chance = random.Random(seed)
        self.done = set()
        self.decisions = {}
        self.people = list(PEOPLE)
        self.memo = Memo()
        self.refusals = set()

    @precondition(lambda self: anyone_offered(self.night, self.people, ACTIONS))
    @rule(pick=st.integers(0, 999))
    def someone_does_something_that_is_offered(self, pick):
        offered = [(guest, action) for guest in self.people for action in sorted(self.night.offers(guest))]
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
        chance = random.Random(0)
        fields = {name: fields_for(table, name, chance) for name in ACTIONS}
        host = self.night.host
        for guest in {*self.people, host}:
            allowed = rulebook.allowed(table, guest, self.night.now)
            assert self.night.offers(guest) == allowed
            for name in ACTIONS:
                if name in allowed:
                    assert copy.copy(self.night).do(guest, name, **fields[name]).table.version == table.version + 1
                else:
                    refusal = refusal_of(table, Request(guest, Action(name, **fields[name])), moment)
                    assert isinstance(refusal.sentence, Sentence)
                    assert type(refusal) is (Forbidden if name in rulebook.HOSTS and guest != host else NotNow)
                    self.refusals.add(refusal.sentence)

    @invariant()
    def a_bet_is_accepted_for_exactly_as_many_spots_as_the_rules_the_chips_and_the_cards_allow(self):
        table = self.night.table
        if found := anyone_offered(self.night, self.people, ["bet"]):
            guest, most = found[0], rulebook.most_spots(table, found[0])
            copy.copy(self.night).do(guest, "bet", amount=table.min_bet, spots=most)
            too_many = Request(guest, Action("bet", amount=table.min_bet, spots=most + 1))
            assert type(refusal_of(table, too_many, Moment(self.night.now, "00" * 32))) is Invalid

    @invariant()
    def the_shoe_is_refilled_exactly_when_the_rules_say(self):
        table = self.night.table
        if table.live_round and table.match_played:
            assert table.round.deal.opening_counts == rulebook.next_shoe(table.rules, table.shoe.counts)

    @invariant()
    def views_that_are_built_on_earlier_ones_are_the_same_as_fresh_ones(self):
        views = Views(self.night.table, self.memo)
        for viewer in (None, *self.people):
            assert views.of(viewer, self.night.now) == self.night.view(viewer)

    @invariant()
    def the_table_is_the_same_after_it_is_stored(self):
        assert msgspec.json.decode(msgspec.json.encode(self.night.table), type=Table) == self.night.table

    @invariant()
    def those_who_sit_together_differ_in_colour_and_picture(self):
        seats = [seat for seat in self.night.view().seats if not seat.former]
        assert len({seat.colour for seat in seats}) == len(seats)
        assert len({seat.picture for seat in seats}) == len({seat.guest for seat in seats})

    @invariant()
    def every_match_with_a_round_is_kept_once(self):
        table = self.night.table
        covered = [n for kept in self.night.matches for n in range(kept.first_round, kept.last_round + 1)]
        assert covered == list(range(1, table.rounds_played + 1 - (0 if table.finished else table.match_played)))
        assert [kept.number for kept in self.night.matches] == list(range(1, table.matches_played + 1))

    @invariant()
    def chips_and_wins_are_the_sum_of_the_records(self):
        table = self.night.table
        members = table.players()
        played = [guest for record in self.night.records for guest in record.guests]
        assert sum(member.net for member in members) == sum(to_tenths(guest.net) for guest in played)
        merged = any(member.alias_of for member in table.roster.members.values())
        assert all(seat.chips >= 0 for seat in self.night.view().seats)
        debt_forgiven = merged and not table.rules.rebuys
        for member in () if "rematch" in self.done or debt_forgiven else members:
            assert member.chips == table.rules.starting_chips * CHIP * (1 + member.rebuys) + member.net

    @invariant()
    def the_standings_are_the_sum_of_the_shown_records_with_shared_rounds_counted_once(self):
        results = [result for of_round in self.night.results for result in of_round]
        played = [guest for record in self.night.records for guest in record.guests]
        rows = standings_of(self.night.table).guests
        assert {guest.guest for guest in played} <= {row.guest for row in rows}
        for row in rows:
            own = [result for result in results if result.guest == row.guest]
            assert to_tenths(row.net) == sum(to_tenths(guest.net) for guest in played if guest.guest == row.guest)
            assert {guest.name for guest in played if guest.guest == row.guest} <= {row.name}
            if not self.night.table.tournament:
                assert row.rounds == len({result.number for result in own})
                assert row.wins == len({result.number for result in own if result.won})
                podiums = [[place.guest for place in kept.podium] for kept in self.night.matches]
                assert row.matches == sum(row.guest in podium for podium in podiums)

    @invariant()
    def a_guest_holds_one_member_and_one_staying_seat_at_most(self):
        member_steps.check_roster(self.night.table)
        staying = [seat for seat in self.night.view().seats if not seat.leaving]
        is_history = self.night.table.tournament and self.night.table.finished
        assert is_history or len({seat.guest for seat in staying}) == len(staying)
        assert all(seat.label for seat in staying)
        assert self.night.table.finished or not any(self.night.member(seat.guest).removed for seat in staying)

    @invariant()
    def no_name_is_stored_but_in_the_roster(self):
        stored = [replace(self.night.table, roster=None), self.night.stored_rounds, self.night.stored_matches]
        names = [member.name for member in self.night.table.roster.members.values() if member.name]
        text = msgspec.json.encode(stored).decode()
        assert not any(f'"{name}' in text for name in names)

    @invariant()
    def cards_are_conserved(self):
        if round_ := self.night.table.round:
            hands = [hand.cards for entry in round_.entries.values() for hand in entry.hands]
            held = Counter(card for cards in [round_.house, *hands] for card in cards)
            assert held == Counter(round_.deal.draws)
            played_under = self.night.table.last_rules or self.night.table.rules  # a rematch may have changed them
            for card, opening, left in zip(DECK, round_.deal.opening_counts, round_.deal.shoe.counts, strict=True):
                ran_out = len(round_.deal.draws) > sum(map(int, round_.deal.opening_counts))
                assert held[card] + int(left) == (played_under.decks if ran_out else int(opening))

    @invariant()
    def hidden_cards_change_no_byte_of_a_view(self):
        for viewer in (None, *self.people):
            altered = Views(with_other_hidden_cards(self.night.table, viewer)).of(viewer, self.night.now)
            assert msgspec.json.encode(altered) == msgspec.json.encode(self.night.view(viewer))

    @invariant()
    def a_decision_never_comes_back(self):
        for guest in filter(self.night.member, self.people):
            seen = self.decisions.setdefault((guest, self.night.member(guest).id), [])
            decision = self.night.view(guest).you.decision
            assert decision not in seen[:-1]
            seen[:] = dict.fromkeys([*seen, decision])

    def teardown(self):
        if hasattr(self, "night"):
            verify.verify(self.night.records)
            assert all(re.fullmatch(r"[A-Z].*\.", str(sentence)) for sentence in self.refusals)


class AnyNight(AnyTable):
    @initialize(rules=any_rules(), seed=st.integers(0, 10**6))
    def open_a_table(self, rules, seed):
        self.begin(Night(*PEOPLE[: min(rules["seats"], 3)], secrets=f"any{seed}", **rules), seed)

    @precondition(lambda self: self.night.table.finished)
    @rule(rules=any_rules())
    def the_host_starts_a_rematch_with_other_rules(self, rules):
        self.night.do(self.night.host, "rematch", rules=rules | {"seats": 7})
        self.done.add("rematch")

    @rule(steps=st.integers(1, 4))
    def members_change_hands_names_and_standing(self, steps):
        for _ in range(steps):
            self.night.now += 0.01
            member_steps.take_one(self.night.do, self.night.table, self.people, self.chance, self.night.now)

    @rule()
    def anyone_can_be_erased_without_a_trace(self):
        for guest in self.people:
            night = copy.copy(self.night).do(guest, "erase")
            if member := night.member(guest):
                assert (member.name, member.label, member.picture) == ("", "", "")
            assert guest not in [message.guest for message in night.talk]
            assert night.host != guest or not night.table.playing()
            assert night.table is night.do(guest, "erase").table

    @invariant()
    def the_seated_guests_can_get_to_the_next_round(self):
        night = copy.copy(self.night)
        for _ in range(200):
            people = [member.guest for member in night.table.playing()]
            bots = [member.guest for member in night.table.roster.held.values() if member.bot]
            if night.table.rounds_played > self.night.table.rounds_played or not people:
                return
            found = anyone_offered(night, people, ("resume", "rematch", "decline", "stand", "rebuy", "bet"))
            night.do(*found or anyone_offered(night, bots, ("decline", "stand")), amount=night.table.min_bet)
        pytest.fail("no round was finished")

    @invariant()
    def one_person_can_get_there_though_all_the_others_are_gone(self):
        night = copy.copy(self.night)
        me = next((member.guest for member in night.table.playing()), None)
        for _ in range(100 if me else 0):
            if night.table.rounds_played > self.night.table.rounds_played:
                return
            wanted = ("resume", "rematch", "decline", "stand", "rebuy", "bet", "deal", "finish")
            if found := anyone_offered(night, [me], wanted):
                night.do(*found, amount=night.table.min_bet)
            elif night.host != me:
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
        self.night.order(self.boss, "resume" if self.night.tournament.paused else "pause")

    @rule(steps=st.integers(1, 3))
    def members_change_hands_names_and_standing(self, steps):
        for _ in range(steps):
            self.night.now += 0.01
            member_steps.take_one(self.night.order, self.night.tournament, self.people, self.chance, self.night.now)

    @rule(guest=st.sampled_from(PEOPLE))
    def the_tournament_removes(self, guest):
        with suppress(Refusal):
            self.night.order(self.boss, "remove", guest=guest)

    @property
    def boss(self):
        return self.night.tournament.roster[self.night.tournament.host].guest

    @invariant()
    def the_scores_are_the_sum_of_the_records(self):
        nets = [to_tenths(guest.net) for record in self.night.records for guest in record.guests]
        assert sum(member.match_score for member in self.night.table.players()) == sum(nets)

    @rule()
    def it_ends_though_everyone_walks_away(self):
        night = copy.copy(self.night)
        if night.tournament.paused:
            night.order(self.boss, "resume")
        for _ in range(40):
            if not night.table.finished:
                night.wait(max(night.table.due - night.now, 0))
        assert night.table.finished


@pytest.mark.parametrize("seed", range(60))
def test_members_may_change_between_any_two_moves(seed):
    """Far more changes than above, under fewer checks."""
    chance = random.Random(seed)
    rules = {"seats": chance.choice([4, 7]), "match_rounds": chance.choice([0, 2]), "rebuys": chance.random() < 0.7}
    machine = AnyNight()
    machine.begin(Night(*PEOPLE[:4], secrets=f"busy{seed}", starting_chips=chance.choice([10, 1000]), **rules), seed)
    for _ in range(40):
        machine.the_game_goes_on(chance.randint(1, 3))
        machine.members_change_hands_names_and_standing(chance.randint(1, 2))
        for guest in chance.sample(machine.people, 2):
            with suppress(NotNow):
                machine.night.do(guest, "sit")
        machine.a_guest_holds_one_member_and_one_staying_seat_at_most()
    machine.chips_and_wins_are_the_sum_of_the_records()
    machine.the_standings_are_the_sum_of_the_shown_records_with_shared_rounds_counted_once()
    machine.the_seated_guests_can_get_to_the_next_round()


def test_a_finished_heat_keeps_both_seats_of_two_who_are_made_one_and_lists_them_once():
    heat = Heat("ann", "bo", "cy", match_rounds=1, turn_seconds=30)
    while not heat.table.finished:
        heat.wait(30)
    heat.give("ann", to="cy")
    assert [seat.guest for seat in heat.view().seats] == ["cy", "bo", "cy"]
    assert sorted((one.guest, one.rounds) for one in standings_of(heat.table).guests) == [("bo", 1), ("cy", 1)]


TestAnyNight = AnyNight.TestCase
TestAnyNight.settings = settings(max_examples=120, stateful_step_count=30)
TestAnyHeat = AnyHeat.TestCase
TestAnyHeat.settings = settings(max_examples=40, stateful_step_count=25)
