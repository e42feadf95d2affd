"""Whole evenings by chance, held to the rules by sums that are made here from the rounds' records."""

import math
import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import count
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from blackjack.game.room.commands import Action
from blackjack.game.view.views import Views
from blackjack.text.refusals import Invalid, Refusal
from blackjack.tournament.actions import ActionName
from blackjack.tournament.commands import TOURNAMENT
from blackjack.tournament.seating import table_sizes
from blackjack.tournament.state import Tournament
from tests.support import member_steps
from tests.support.tournament_evening import Evening


class CheckedEvening(Evening):
    """Heats and a final."""

    def __init__(self, guests, seed, **rules):
        chance = random.Random(seed)
        self.heats = self.choose_heats(chance)
        self.inside = [f"g{number}" for number in range(guests)]
        self.left = []
        self.arrivals = count()
        self.checked_stage = 0
        rules |= {"seats": chance.randint(2, 7), "starting_chips": chance.choice([50, 1000]), "turn_seconds": 2}
        teams = ["Red", "Green", "Blue"][: chance.choice([0, 2, 3])]
        super().__init__(guests, self.heats, seed, teams, **rules)
        self.no_shows = {guest for guest in self.inside if chance.random() < 0.15}

    def choose_heats(self, chance):
        return chance.randint(1, 3)

    def member(self, guest):
        return self.tournament.roster.held[guest].id

    def has_bet(self, guest, stage=None):
        return any((one, self.member(guest)) in self.bettors for one in ([stage] if stage else range(1, 7)))

    def score(self, guest, stage):
        return self.nets[stage, self.member(guest)] / 10

    def heat_score(self, guest):
        tenths = 0
        for stage in range(1, self.tournament.stages):
            lowest = min([0, *(net for (one, _), net in self.nets.items() if one == stage)])
            tenths += self.nets[stage, self.member(guest)] if self.has_bet(guest, stage) else lowest
        return tenths / 10

    def may_enter(self):
        return self.tournament.stage < self.tournament.stages and len(self.inside) < 100

    def meddle(self):
        someone = self.chance.choice(self.inside)
        newcomer = f"n{next(self.arrivals)}"
        deeds = ["late", "return", "leave", "leave table", "remove", "reassign", "pause", "away", "idle"]
        deed = self.chance.choice(deeds)
        if deed in ("late", "return") and self.may_enter():
            self.come(self.left.pop() if deed == "return" and self.left else newcomer)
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
        elif deed == "away":
            self.away(*self.chance.sample(self.inside, len(self.inside) // 3))
        else:
            self.wait(2)

    def come(self, guest):
        tables = [self.tables[code] for code in self.tournament.tables_in_play]
        open_ = {table.code: len(table.playing()) for table in tables if self.takes_a_latecomer(table)}
        member = self.tournament.roster.held.get(guest)
        has_played = member and any(table.player(member.id) for table in self.tables.values())
        self.inside.append(guest)
        self.act(guest, "enter")
        self.check_seat_of(guest, open_, has_played)

    def takes_a_latecomer(self, table):
        to_go = table.rules.match_rounds - table.rounds_played - bool(table.live_round)
        return not (table.finished or table.is_full) and to_go >= table.rules.match_rounds / 2

    def check_seat_of(self, guest, open_, has_played):
        code = self.view(guest).you.table
        if open_ and not has_played:
            assert open_[code] == min(open_.values())
            assert guest in self.seated_at(code)
        else:
            assert code is None

    def check_seating(self):
        view = self.view()
        if view.stage == self.checked_stage:
            return
        self.checked_stage = view.stage
        tables = [table for table in view.tables if table.stage == view.stage]
        sizes = [len(table.guests) for table in tables]
        assert sorted(guest for table in tables for guest in table.guests) == sorted(self.inside)
        assert len(tables) == math.ceil(len(self.inside) / (view.rules.seats - view.open_floor))
        assert sizes == sorted(sizes, reverse=True)
        assert sizes[0] - sizes[-1] <= 1
        for table in tables:
            assert tuple(self.seated_at(table.code)) == table.guests
        if view.stage == view.stages:
            merits = [(self.has_bet(guest), self.heat_score(guest)) for table in tables for guest in table.guests]
            assert merits == sorted(merits, reverse=True)

    def is_placed(self, guest):
        return self.has_bet(guest)

    def listed(self):
        return [guest for guest in self.inside if self.is_placed(guest) or self.tournament.phase != "finished"]

    def merit(self, standing, view):
        guest = standing.guest
        finals = [table for table in view.tables if table.stage == view.stages]
        number = next((number for number, table in enumerate(finals, 1) if guest in table.guests), None)
        assert standing.final_table == number
        if not self.has_bet(guest):
            return (False,)
        is_under_way = number and (finals[number - 1].rounds_played or finals[number - 1].finished)
        sat_it_out = is_under_way and not self.has_bet(guest, view.stages)
        return True, not sat_it_out, -(number or 0), standing.final or 0, standing.heats

    def check_places(self):
        view = self.view()
        assert sorted(standing.guest for standing in view.standings) == sorted(self.listed())
        for standing in view.standings:
            assert standing.heats == self.heat_score(standing.guest)
            assert standing.final == (self.score(standing.guest, view.stages) if view.stage == view.stages else None)
            assert standing.placed == self.is_placed(standing.guest)
        merits = [self.merit(standing, view) for standing in view.standings]
        assert merits == sorted(merits, reverse=True)
        assert [standing.place for standing in view.standings] == [merits.index(merit) + 1 for merit in merits]
        tables = [self.tables[code] for code in self.tournament.tables_in_play]
        seated = [member.guest for table in tables for member in table.playing()]
        assert len(seated) == len(set(seated))
        assert all(len(table.seats) <= view.rules.seats for table in tables)
        self.check_teams(view)

    def check_teams(self, view):
        assert {standing.team for standing in view.standings} <= ({team.name for team in view.teams} or {None})
        means = {}
        for team in view.teams:
            placed = [one for one in view.standings if one.team == team.name and one.placed]
            tenths = [round((one.heats + (one.final or 0)) * 10) for one in placed]
            if tenths:
                means[team.name] = Fraction(sum(tenths), 10 * len(tenths))
        for team in view.teams:
            if team.name in means:
                assert team.score == pytest.approx(means[team.name], abs=0.0051)
                assert team.place == 1 + sum(mean > means[team.name] for mean in means.values())
            else:
                assert (team.score, team.place) == (None, None)

    def run(self):
        self.host("start")
        for _ in range(2000):
            self.check_seating()
            self.check_places()
            view = self.view()
            if view.phase == "finished":
                break
            if view.all_away:
                self.away()
            elif self.inside and self.chance.random() < 0.5:
                self.meddle()
            elif view.phase == "break":
                self.wait(30 if view.seconds_left > 26 else 4)
            else:
                self.play_a_little()
        assert view.phase == "finished"
        assert view.winners == tuple(standing.guest for standing in view.standings if standing.place == 1)
        assert not any(Views(table).of(None, 0).winners for table in self.tables.values())
        assert msgspec.json.decode(msgspec.json.encode(self.tournament), type=Tournament) == self.tournament


class CheckedFloor(CheckedEvening):
    def __init__(self, guests, seed):
        super().__init__(guests, seed, match_minutes=1, rebuys=seed % 4 > 0)

    def choose_heats(self, chance):
        return 0

    def may_enter(self):
        return not self.tournament.closing and len(self.inside) + len(self.left) < 100

    def takes_a_latecomer(self, table):
        return not table.is_full

    def check_seat_of(self, guest, open_, has_played):
        code = self.view(guest).you.table
        assert guest in self.seated_at(code)
        if not has_played:
            assert open_[code] == min(open_.values()) if open_ else self.seated_at(code) == [guest]

    def is_placed(self, guest):
        return self.rounds[self.member(guest)] >= 5

    def listed(self):
        return super().listed() + [guest for guest in self.left if self.is_placed(guest)]

    def merit(self, standing, view):
        assert self.has_bet(standing.guest) or not self.rounds[self.member(standing.guest)], "they were bet for"
        return (True, standing.placed, standing.final) if self.has_bet(standing.guest) else (False,)

    def check_places(self):
        super().check_places()
        if self.tournament.phase == "playing" and not self.tournament.closing:
            assert not any(table.finished for table in self.tables.values())
            assert {member.guest for table in self.tables.values() for member in table.playing()} == set(self.inside)


def test_any_number_of_guests_is_seated_by_the_rules():
    for guests in range(2, 101):
        CheckedEvening(guests, seed=guests).host("start").check_seating()


@pytest.mark.parametrize(
    "guests", [*range(2, 23), *(pytest.param(many, marks=pytest.mark.slow) for many in range(23, 100)), 100]
)
def test_seating_and_places_follow_the_rules_with_latecomers_and_leavers(guests):
    evening = CheckedEvening(guests, seed=guests)
    evening.run()
    assert evening.view().stages == (1 if guests <= evening.tournament.rules.seats else evening.heats + 1)


@pytest.mark.parametrize(
    "guests", [*range(2, 9), *(pytest.param(many, marks=pytest.mark.slow) for many in (*range(9, 25), 100))]
)
def test_an_open_floor_follows_the_rules_with_latecomers_and_leavers(guests):
    floor = CheckedFloor(guests, seed=guests)
    floor.run()
    assert floor.now >= 1060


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
        total = sum(sum(entrant.scores.values()) for entrant in evening.tournament.present)
        assert total == sum(evening.nets.values())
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
        names = get_args(ActionName)
        accepted = [name for name in names if not TOURNAMENT.refusal(tournament, guest, evening.now, Action(name))]
        assert sorted(evening.view(guest).you.actions) == sorted(accepted)


@pytest.mark.parametrize(("seed", "heats"), [*((seed, 2) for seed in range(40)), *((seed, 0) for seed in range(20))])
def test_whatever_happens_to_its_members_no_score_is_lost_and_it_ends(seed, heats):
    evening = Evening(6, heats, seed, ["Red", "Blue"], seats=3, turn_seconds=2, match_minutes=0 if heats else 1)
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
