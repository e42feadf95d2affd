"""Whole evenings by chance, held to the rules by sums that are made here from the rounds' records."""

import math
import random
from collections import Counter
from contextlib import suppress
from itertools import count

import msgspec
import pytest
from msgspec.structs import replace

from blackjack.game.room.commands import Action
from blackjack.text.refusals import Invalid, Refusal
from blackjack.tournament.commands import TOURNAMENT
from blackjack.tournament.seating import table_sizes
from blackjack.tournament.state import Tournament
from tests.support import member_steps
from tests.support.tournament_evening import Evening


class CheckedEvening(Evening):
    def __init__(self, guests, seed):
        chance = random.Random(seed)
        self.heats = chance.randint(1, 3)
        self.inside = [f"g{number}" for number in range(guests)]
        self.left = []
        self.arrivals = count()
        self.checked_stage = 0
        rules = {"seats": chance.randint(2, 7), "starting_chips": chance.choice([50, 1000]), "turn_seconds": 2}
        super().__init__(guests, self.heats, seed, **rules)

    def score(self, guest, stages):
        return sum(self.nets[stage, self.tournament.roster.held[guest].id] for stage in stages) / 10

    def heat_score(self, guest):
        return self.score(guest, range(1, self.tournament.stages))

    def meddle(self):
        view = self.view()
        someone = self.chance.choice(self.inside)
        newcomer = f"n{next(self.arrivals)}"
        may_enter = view.stage < view.stages and len(self.inside) < 100
        deed = self.chance.choice(["late", "return", "leave", "leave table", "remove", "reassign", "pause", "idle"])
        if deed in ("late", "return") and may_enter:
            guest = self.left.pop() if deed == "return" and self.left else newcomer
            self.inside.append(guest)
            self.act(guest, "enter")
            assert self.view(guest).you.table is None
        elif deed in ("leave", "leave table"):
            self.inside.remove(someone)
            self.left.append(someone)
            at_table = deed == "leave table" and self.view(someone).you.table and not self.table_of(someone).finished
            (self.at_table if at_table else self.act)(someone, "leave")
        elif deed == "remove":
            self.inside.remove(someone)
            self.host("remove", guest=someone)
        elif deed == "reassign":
            self.inside[self.inside.index(someone)] = newcomer
            self.act(newcomer, "claim", guest=someone).host("reassign", guest=someone, to=newcomer)
        elif deed == "pause":
            self.host("pause")
            assert all(table.paused or table.finished for table in self.tables.values())
            self.host("resume")
        else:
            self.wait(2)

    def check_seating(self):
        view = self.view()
        if view.stage == self.checked_stage:
            return
        self.checked_stage = view.stage
        tables = [table for table in view.tables if table.stage == view.stage]
        sizes = [len(table.guests) for table in tables]
        assert sorted(guest for table in tables for guest in table.guests) == sorted(self.inside)
        assert len(tables) == math.ceil(len(self.inside) / view.rules.seats)
        assert sizes == sorted(sizes, reverse=True)
        assert sizes[0] - sizes[-1] <= 1
        for table in tables:
            assert tuple(self.seated_at(table.code)) == table.guests
        if view.stage == view.stages:
            scores = [self.heat_score(guest) for table in tables for guest in table.guests]
            assert scores == sorted(scores, reverse=True)

    def check_places(self):
        view = self.view()
        assert sorted(standing.guest for standing in view.standings) == sorted(self.inside)
        in_final = view.stage == view.stages
        finals = [table for table in view.tables if table.stage == view.stages]
        merits = []
        for standing in view.standings:
            assert standing.heats == self.heat_score(standing.guest)
            assert standing.final == (self.score(standing.guest, [view.stages]) if in_final else None)
            table = next((rank for rank, table in enumerate(finals) if standing.guest in table.guests), 0)
            merits.append((-table, standing.final or 0, standing.heats))
        assert merits == sorted(merits, reverse=True)
        assert [standing.place for standing in view.standings] == [merits.index(merit) + 1 for merit in merits]
        seated = [guest for code in self.tournament.tables_in_play for guest in self.seated_at(code)]
        assert len(seated) == len(set(seated))


def test_any_number_of_guests_is_seated_by_the_rules():
    for guests in range(2, 101):
        CheckedEvening(guests, seed=guests).host("start").check_seating()


@pytest.mark.parametrize(
    "guests", [*range(2, 23), *(pytest.param(many, marks=pytest.mark.slow) for many in range(23, 100)), 100]
)
def test_seating_and_places_follow_the_rules_with_latecomers_and_leavers(guests):
    evening = CheckedEvening(guests, seed=guests)
    evening.host("start")
    assert evening.view().stages == (1 if guests <= evening.tournament.rules.seats else evening.heats + 1)
    for _ in range(2000):
        evening.check_seating()
        evening.check_places()
        if evening.view().phase == "finished":
            break
        if evening.inside and evening.chance.random() < 0.5:
            evening.meddle()
        elif evening.view().phase == "break":
            evening.wait(30 if evening.view().seconds_left > 26 else 4)
        else:
            evening.play_a_little()
    view = evening.view()
    assert view.phase == "finished"
    assert view.winners == tuple(standing.guest for standing in view.standings if standing.place == 1)
    assert msgspec.json.decode(msgspec.json.encode(evening.tournament), type=Tournament) == evening.tournament


@pytest.mark.parametrize("seed", range(40))
def test_reassigning_among_few_phones_seats_nobody_twice_and_loses_no_chip(seed):
    evening = Evening(5, heats=2, seed=seed, seats=3).host("start")
    phones = [f"g{number}" for number in range(7)]
    while (view := evening.view()).phase != "finished":
        old = evening.chance.choice(view.standings).guest
        new = evening.chance.choice(phones)
        if evening.standing(new) is None and not evening.view(new).you.take_back:
            view = evening.act(new, "claim", guest=old).view()
        try:
            evening.host("reassign", guest=old, to=new)
        except Invalid:
            assert evening.view() == view
        seated = [guest for code in evening.tournament.tables_in_play for guest in evening.seated_at(code)]
        assert len(seated) == len(set(seated))
        total = sum(standing.heats + (standing.final or 0) for standing in evening.view().standings)
        assert total * 10 == sum(evening.nets.values())
        if evening.view().phase == "break":
            evening.wait(4)
        elif evening.chance.random() < 0.7:
            evening.play_a_little()


def check_members(evening, guests):
    tournament = evening.tournament
    roster = tournament.roster
    member_steps.check_roster(tournament)
    tables = [evening.tables[code] for code in tournament.tables_in_play]
    staying = [member.guest for table in tables if not table.finished for member in table.playing()]
    assert len(set(staying)) == len(staying)
    assert set(staying) <= {standing.guest for standing in evening.view().standings}
    scores = Counter()
    for (stage, member), net in evening.nets.items():
        scores[stage, roster[member].id] += net
    entrants = tournament.entrants.values()
    assert Counter({(stage, one.member): score for one in entrants for stage, score in one.scores.items()}) == scores
    assert tournament.phase == "finished" or all(one.label and not one.removed for one in tournament.playing())
    stored = repr([replace(room, roster=None) for room in (tournament, *evening.tables.values())])
    assert not any(f"'{member.name}'" in stored for member in roster.members.values() if member.name)
    for guest in guests:
        names = ("enter", "leave", "resume", "start", "next", "pause", "remove", "reassign")
        accepted = [name for name in names if not TOURNAMENT.refusal(tournament, guest, evening.now, Action(name))]
        assert list(evening.view(guest).you.actions) == accepted


@pytest.mark.parametrize("seed", range(40))
def test_whatever_happens_to_its_members_no_score_is_lost_and_it_ends(seed):
    evening = Evening(6, heats=2, seed=seed, seats=3, turn_seconds=2)
    chance = evening.chance
    guests = ["host", *(f"g{number}" for number in range(8))]
    for step in range(40):
        evening.now += 0.01
        member_steps.take_one(evening.act, evening.tournament, guests, chance, evening.now)
        with suppress(Refusal):
            evening.act(chance.choice(guests), chance.choice(["enter", "enter", "leave"]))
        if step > 3 and (due := {"start", "next"} & set(evening.view(evening.view().host).you.actions)):
            evening.host(*due)
        if chance.random() < 0.5:
            evening.play_a_little()
        check_members(evening, chance.sample(guests, 2))
    assert evening.play_to_the_end().view().phase in ("lobby", "finished")
    check_members(evening, guests)


def test_tables_are_as_few_and_as_even_as_can_be():
    assert table_sizes(18, 7) == [6, 6, 6]
    assert table_sizes(8, 7) == [4, 4]
    assert table_sizes(100, 7) == [7] * 10 + [6] * 5
    assert table_sizes(3, 2) == [2, 1]


def test_the_lot_favours_nobody():
    firsts = [Evening(8, seed=seed).host("start").view().tables[0].guests for seed in range(400)]
    for guest in (f"g{number}" for number in range(8)):
        assert 160 < sum(guest in table for table in firsts) < 240
