import pytest
from msgspec.structs import replace

from blackjack.game.rules import rules
from blackjack.text.refusals import Forbidden, Invalid, NotNow
from blackjack.tournament import terms
from tests.support.tournament_evening import Evening


def deal(evening, guest):
    """Bets until a round is in play at this guest's table."""
    while not (table := evening.table_of(guest)).live_round:
        for member, seat in table.seats.items():
            if seat.bet is None:
                evening.at_table(table.roster[member].guest, "bet", amount=table.min_bet)


def test_its_rules_are_casino_with_five_changes_and_a_preset_replaces_only_casino():
    changes = {"all_at_once": True, "match_rounds": 10, "min_bet": 25, "raise_every": 4, "rebuys": False}
    assert terms.chosen(terms.Changes()).rules == replace(rules.preset("casino"), **changes)
    classic = terms.chosen(terms.Changes(preset="classic", rules={"seats": 3}))
    assert classic.rules == replace(rules.preset("classic"), seats=3, **changes)


@pytest.mark.parametrize(
    "changes", [{"betting": False}, {"turn_seconds": 0}, {"match_rounds": 0}, {"seats": 1}, {"rebuys": True}]
)
def test_it_always_has_bets_a_clock_an_end_two_seats_and_no_rebuys(changes):
    with pytest.raises(Invalid):
        terms.chosen(terms.Changes(rules=changes))


def test_it_starts_with_two_guests_and_only_for_its_host():
    evening = Evening(1)
    with pytest.raises(NotNow):
        evening.host("start")
    evening.act("g1", "enter")
    with pytest.raises(Forbidden):
        evening.act("g1", "start")
    assert evening.view().stages == 3
    assert (evening.host("start").view().stage, evening.view().stages) == (1, 1)


def test_entering_twice_changes_nothing_and_the_101st_is_refused():
    evening = Evening(100)
    before = evening.tournament
    evening.act("g7", "enter")
    with pytest.raises(NotNow, match="full"):
        evening.act("late", "enter")
    assert evening.tournament is before


def test_namesakes_are_numbered():
    evening = Evening()
    evening.act("g1", "enter", name="Ana")
    evening.act("g2", "enter", name="ana")
    assert [standing.label for standing in evening.view().standings] == ["Ana", "ana (2)"]
    assert evening.host("start").table_of("g2").roster.held["g2"].label == "ana (2)"


def test_a_latecomer_has_the_lowest_score_for_a_missed_heat_and_cannot_enter_the_final():
    evening = Evening(8, heats=1, seats=4).host("start")
    evening.act("late", "enter")
    evening.play_stage().host("next")
    lowest = min(evening.nets.values()) / 10
    assert lowest < 0
    assert (evening.standing("late").heats, evening.standing("late").scores) == (lowest, (lowest, 0))
    with pytest.raises(NotNow, match="final"):
        evening.act("later", "enter")


def test_a_leaver_comes_back_with_their_score_and_the_removed_do_not():
    evening = Evening(8).host("start").play_stage()
    score = evening.standing("g1").heats
    evening.act("g1", "leave")
    evening.host("remove", guest="g2")
    assert evening.standing("g1") is None
    evening.act("g1", "enter")
    assert evening.standing("g1").heats == score
    with pytest.raises(NotNow, match="removed"):
        evening.act("g2", "enter")


def test_the_break_lasts_thirty_seconds_and_starts_again_after_a_pause():
    evening = Evening(8).host("start").play_stage()
    evening.wait(20)
    evening.host("pause").wait(100)
    assert (evening.view().phase, evening.view().seconds_left) == ("break", None)
    evening.host("resume").wait(29)
    assert evening.view().seconds_left == 1
    evening.wait(1)
    assert (evening.view().phase, evening.view().stage) == ("playing", 2)


def test_a_break_that_ran_out_while_the_server_was_away_starts_again():
    evening = Evening(8).host("start").play_stage()
    evening.wait(36)
    assert (evening.view().phase, evening.view().seconds_left) == ("break", 30)


def test_any_entrant_may_resume_after_five_minutes():
    evening = Evening(8).host("start").host("pause")
    evening.wait(299)
    assert evening.view("g1").you.actions == ("leave",)
    evening.wait(1)
    assert "resume" not in evening.view("stranger").you.actions
    evening.act("g1", "resume")
    assert not any(table.paused for table in evening.tables.values())


def test_it_ends_though_everyone_walks_away():
    evening = Evening(18, match_rounds=10).host("start")
    evening.play_a_little()
    for _ in range(2000):
        evening.wait(1)
    assert evening.view().phase == "finished"
    assert len(evening.view().standings) == 18
    assert evening.view().winners


@pytest.mark.parametrize("paused", [False, True])
def test_it_ends_with_no_winner_when_everyone_leaves(paused):
    evening = Evening(8).host("start")
    deal(evening, "g0")
    if paused:
        evening.host("pause")
    for number in range(8):
        evening.act(f"g{number}", "leave")
    view = evening.view()
    assert (view.phase, view.paused, view.winners, view.standings) == ("finished", False, (), ())


def test_a_new_phone_gets_the_scores_the_seat_and_the_hand_at_once():
    evening = Evening(8, match_rounds=20).host("start").play_stage().host("next")
    deal(evening, "g1")
    score, seat = evening.standing("g1").heats, evening.table_of("g1").seat_of("g1")
    table = evening.give("g1", "phone").table_of("phone")
    assert (evening.standing("g1"), evening.standing("phone").heats) == (None, score)
    assert (table.seat_of("phone"), table.seat_of("g1")) == (seat, None)


def test_a_phone_that_says_who_it_is_keeps_that_name():
    evening = Evening(2).host("start")
    evening.act("phone", "claim", guest="g1")
    assert evening.view("host").you.claims == evening.view("phone").you.claims != ()
    assert evening.view("g0").you.claims == ()
    evening.host("reassign", guest="g1", to="phone")
    assert (evening.standing("phone").label, evening.view("host").you.claims) == ("G1", ())


def test_two_seated_guests_cannot_be_made_one():
    evening = Evening(8).host("start")
    with pytest.raises(Invalid, match="seat"):
        evening.host("reassign", guest="g1", to="g2")


def test_an_erased_winner_keeps_the_place_without_the_name():
    evening = Evening(2).host("start").play_to_the_end()
    winner = evening.view().winners[0]
    evening.act(winner, "erase")
    assert (evening.standing(winner).place, evening.standing(winner).name) == (1, "Former guest")
    assert winner.upper() not in repr(evening.tournament)
    assert evening.tournament is evening.act(winner, "erase").tournament
