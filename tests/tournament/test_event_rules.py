"""Editing, teams, the open floor, no-shows, silence and moments."""

import pytest
from msgspec.structs import replace

from blackjack.game.rules import rules
from blackjack.text.refusals import Forbidden, Invalid, NotNow
from blackjack.tournament.running import highlights, silence, stages
from blackjack.tournament.state import Entrant
from tests.support.stacking import STACKS
from tests.support.tournament_evening import Evening


@pytest.fixture(autouse=True)
def unstacked_afterwards():
    """Evenings with the same seed have the same secrets."""
    yield
    STACKS.clear()


def floor(guests, **rules):
    return Evening(guests, heats=0, **rules).host("start")


def teams_of(evening):
    return [standing.team for standing in evening.view().standings]


def play_round(evening, cards, **bets):
    """At a table where those who bet are all who sit, in the order of their seats."""
    first = next(iter(bets))
    STACKS[evening.table_of(first).secret] = cards.split()
    for guest, amount in bets.items():
        evening.at_table(guest, "bet", amount=amount)


def test_rules_are_merged_until_a_new_format_or_a_preset_resets_them():
    evening = Evening(2).edit(rules={"decks": 2}).edit(heats=3, rules={"seats": 3})
    assert (evening.view().rules.decks, evening.view().rules.seats, evening.view().stages) == (2, 3, 4)
    usual = replace(rules.preset("casino"), all_at_once=True, min_bet=25, match_minutes=30)
    assert evening.edit(heats=0).view().rules == usual
    evening.edit(rules={"seats": 3}).edit(preset="atlantic_city", rules={"match_minutes": 5})
    assert evening.view().rules == replace(usual, decks=8, match_minutes=5)


@pytest.mark.parametrize(
    "changes",
    [
        {"starts_at": "tonight"},
        {"starts_at": "2030-06-01T19:30:00"},
        {"starts_at": "2030-02-30T19:30:00Z"},
        {"starts_at": "9999-12-31T23:59:59-23:00"},
        {"about": "x" * 501},
        {"about": "a\x00b"},
        {"teams": ["Red"]},
        {"teams": ["Red", "red"]},
        {"teams": ["Red", " "]},
        {"teams": list("ABCDEFGHI")},
        {"rules": {"match_minutes": 10}},
        {"heats": 0, "rules": {"match_minutes": 0}},
        {"heats": 0, "rules": {"match_rounds": 5}},
    ],
)
def test_a_bad_time_team_or_rule_changes_nothing(changes):
    evening = Evening(2)
    before = evening.tournament
    with pytest.raises(Invalid):
        evening.edit(name="Another", **changes)
    assert evening.tournament is before


@pytest.mark.parametrize(
    "changes", [{"heats": 0}, {"preset": "casino"}, {"teams": []}, {"starts_at": None}, {"rules": {"decks": 2}}]
)
def test_after_the_start_only_the_words_and_an_open_floors_minutes_change(changes):
    evening = floor(2)
    with pytest.raises(NotNow, match="too late"):
        evening.edit(**changes)
    view = evening.edit(name="Gala", about="One\r\n\r\n\r\ntwo", rules={"match_minutes": 45}).view()
    assert (view.name, view.about, view.match_seconds_left) == ("Gala", "One\n\ntwo", 45 * 60)
    assert evening.table_of("g0").ends_at == evening.now + 45 * 60


def test_an_entrant_picks_a_team_or_is_put_in_the_smallest_and_can_change_until_the_start():
    evening = Evening(teams=["Red", "Blue"]).enter("a", "Blue").enter("b", None).enter("c", None).enter("a", None)
    assert teams_of(evening) == ["Blue", "Red", "Red"]
    with pytest.raises(Invalid, match="no such team"):
        evening.enter("a", "Green")
    assert teams_of(evening.enter("b", "blue").host("start").enter("b", "Blue")) == ["Blue", "Blue", "Red"]
    with pytest.raises(NotNow, match="stay in your team"):
        evening.enter("b", "Red")


def test_a_team_that_stays_or_is_renamed_keeps_its_members():
    evening = Evening(4).edit(teams=["Red", "Blue"])
    assert teams_of(evening) == ["Red", "Blue", "Red", "Blue"]
    assert teams_of(evening.edit(teams=["Blue", "Rose"])) == ["Rose", "Blue", "Rose", "Blue"]
    assert teams_of(evening.edit(teams=["Ash", "Oak", "Blue"])) == ["Ash", "Blue", "Oak", "Blue"]
    assert teams_of(evening.edit(teams=[])) == [None] * 4


@pytest.mark.parametrize(("teams", "team"), [(["Ash", "Oak"], "Ash"), (["Green", "Red", "Blue"], "Green"), ([], None)])
def test_a_guest_who_was_shut_out_follows_a_change_of_teams(teams, team):
    evening = Evening(teams=["Red", "Blue", "Green"]).enter("a", "Green").host("ban", guest="a").edit(teams=teams)
    assert evening.view("a").you.news == "banned"
    assert teams_of(evening.host("lift_ban", guest="a").enter("a", None)) == [team]


def test_the_host_drops_all_who_are_away_and_they_may_enter_again():
    evening = Evening(4).away("g1", "g2").host("drop_away")
    assert [standing.guest for standing in evening.view().standings] == ["g0", "g3"]
    assert not evening.act("g1", "enter").standing("g1").away


def test_the_role_is_handed_to_an_entrant_and_goes_back_to_the_opener():
    evening = Evening(3).host("hand_over", guest="g1")
    with pytest.raises(Forbidden):
        evening.act("host", "start")
    assert evening.act("host", "take_over").view().host == "host"
    evening.host("hand_over", guest="g1").host("start").host("announce", text="Dinner").act("g1", "erase")
    assert (evening.view().host, evening.view().announcement) == ("host", None)


def test_the_host_ends_a_stage_after_the_rounds_in_play():
    evening = Evening(4, seats=2, match_rounds=50).host("start")
    first, second = (evening.view().tables[number].guests for number in (0, 1))
    play_round(evening, "KC 9D KD 9C QH 7H", **dict.fromkeys(first, 25))
    evening.at_table(second[0], "bet", amount=100)
    assert [table.finished for table in evening.host("finish").view().tables] == [False, True]
    view = evening.play_stage().view()
    assert (view.phase, view.closing, [table.rounds_played for table in view.tables]) == ("break", False, [1, 0])


def test_a_table_of_no_shows_does_not_hold_up_a_heat_and_they_get_no_place():
    evening = Evening(4, heats=1, seats=2).host("start")
    here, gone = (table.guests for table in evening.view().tables)
    evening.away(*gone).wait(5)
    evening.wait(5)
    assert evening.view().tables[1].finished
    assert [standing.placed for standing in evening.play_stage().view().standings] == [True, True, False, False]
    assert {standing.guest for standing in evening.play_to_the_end().view().standings} == set(here)


def test_an_hour_with_everyone_away_ends_it_as_it_stands_but_a_pause_or_an_outage_does_not_count():
    evening = Evening(4, seats=2).host("start").play_stage().away("g0", "g1", "g2", "g3")
    standings = [(standing.guest, standing.place) for standing in evening.view().standings]
    evening.host("pause").wait(7200)
    evening.host("resume").now += 7200
    evening.tournament = stages.restart_clocks(evening.tournament, evening.moment).state
    evening.wait(3599)
    assert (evening.view().phase, evening.view().seconds_left) == ("break", None)
    evening.wait(1)
    assert evening.view().phase == "finished"
    assert [(standing.guest, standing.place) for standing in evening.view().standings] == standings


def test_an_open_floor_waits_for_a_first_bet_and_bets_for_nobody():
    evening = floor(2)
    evening.wait(100)
    assert evening.table_of("g0").due is None
    play_round(evening, "AC KC QH 7H", g0=100)
    evening.wait(30)
    assert [(standing.guest, standing.rounds) for standing in evening.view().standings] == [("g0", 1), ("g1", 0)]


def test_an_open_floor_ends_by_its_clock_which_a_pause_stops():
    evening = floor(2, match_minutes=1)
    evening.host("pause").wait(500)
    assert (evening.view().ends_at, evening.view().match_seconds_left) == (None, 60)
    evening.host("resume").wait(59)
    evening.at_table("g0", "bet", amount=100)
    evening.wait(1)
    assert (evening.view().phase, evening.view().winners) == ("finished", ())
    assert evening.table_of("g0").seat_of("g0").bet is None


def test_who_leaves_an_open_floor_keeps_their_place_and_chips_unless_they_are_removed():
    evening = floor(2, seats=2)
    for _ in range(5):
        play_round(evening, "AC KC QH 7H", g0=100)
    evening.act("g0", "leave").act("a", "enter").act("b", "enter").act("c", "enter")
    assert (evening.standing("g0").place, evening.standing("g0").left) == (1, True)
    evening.act("g0", "enter")
    assert (len(evening.view("g0").you.tables), evening.table_of("g0").seat_of("g0").player.chips) == (2, 17500)
    assert evening.act("g0", "leave").host("remove", guest="g0").standing("g0") is None


def test_a_moment_is_told_once_its_table_has_shown_it_and_the_feed_is_bounded():
    evening = floor(2, seats=2, reshuffle="every_round")
    play_round(evening, "6C 5C QH 7H KD", g0=50)
    evening.at_table("g0", "double")
    assert evening.view().moments == ()
    evening.wait(highlights.SHOWING_SECONDS)
    assert [(one.kind, one.label, one.amount) for one in evening.view().moments] == [("double", "G0", 100)]
    for _ in range(4):
        play_round(evening, "AC KC QH 7H", g0=100)
    evening.wait(highlights.SHOWING_SECONDS)
    assert [(one.kind, one.amount) for one in evening.view().moments[:2]] == [("leader", 700), ("blackjack", 150)]
    for _ in range(highlights.KEPT):
        play_round(evening, "AC KC QH 7H", g0=25)
    evening.wait(highlights.SHOWING_SECONDS)
    assert len(evening.view().moments) == highlights.KEPT
    assert evening.host("ban", guest="g0").view().moments == ()


@pytest.mark.parametrize(
    ("guests", "seconds_ago", "pauses"),
    [
        (7, [5, 10, 15, 20], True),
        (8, [5, 10, 15, 20], False),
        (3, [5, 5, 5], False),
        (7, [5, 10, 15, 40], False),
        (7, [1, 1, 1, 1], False),
    ],
)
def test_it_pauses_when_over_half_and_four_at_least_fall_silent_within_twenty_seconds(guests, seconds_ago, pauses):
    evening = Evening(guests).host("start")
    cut_off = {f"g{number}": evening.now - seconds for number, seconds in enumerate(seconds_ago)}
    connected = [f"g{number}" for number in range(len(cut_off), guests)]
    assert bool(silence.pause_for(evening.tournament, evening.moment, connected, cut_off)) == pauses


def test_everyone_counts_as_having_bet_in_a_heat_that_version_1_1_began():
    evening = Evening(4, heats=1, seats=2).host("start")
    for entrant in evening.tournament.present:
        evening.tournament = evening.tournament.with_entrant(Entrant(entrant.member, scores={1: 0}))
    evening.tables = {code: replace(table, idle=()) for code, table in evening.tables.items()}
    evening.no_shows = {"g0", "g1", "g2", "g3"}
    standings = evening.play_to_the_end().view().standings
    assert sorted(standing.heats * 10 for standing in standings) == sorted(
        net for (stage, _), net in evening.nets.items() if stage == 1
    )
