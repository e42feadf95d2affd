"""A tournament's members, in its lobby and once it runs."""

import pytest
from msgspec.structs import replace

from blackjack.text.refusals import Forbidden, Invalid, NotFound, NotNow
from tests.support.tournament_evening import Evening

WEEK = 7 * 24 * 60 * 60


@pytest.fixture(params=["lobby", "playing", "break"])
def evening(request):
    evening = Evening(4, seats=2)
    if request.param != "lobby":
        evening.host("start")
    return evening.play_stage() if request.param == "break" else evening


def labels(evening):
    return {standing.guest: standing.label for standing in evening.view().standings}


def test_a_claim_gives_the_member_whole_and_the_old_phone_is_told(evening):
    before = evening.view("g1").you
    after = evening.give("g1", "new").view("new").you
    assert (after.table, after.place, labels(evening)["new"]) == (before.table, before.place, "G1")
    assert (evening.view("g1").you.news, evening.view("g1").you.table) == ("reassigned", None)


def test_only_the_host_agrees_while_they_are_here(evening):
    evening.act("new", "claim", guest="g1")
    for guest in ("g0", "new", "stranger"):
        with pytest.raises(Forbidden):
            evening.act(guest, "grant", guest="new")


def test_while_the_host_is_away_any_entrant_may_agree_but_never_the_asker():
    evening = Evening(3).act("g2", "claim", guest="g1")
    evening.tournament = replace(evening.tournament, away=(evening.tournament.host,))
    for guest in ("g2", "stranger"):
        with pytest.raises(Forbidden):
            evening.act(guest, "grant", guest="g2")
    assert labels(evening.act("g0", "grant", guest="g2")) == {"g0": "G0", "g2": "G1"}


def test_a_host_who_never_entered_is_asked_for_and_any_entrant_agrees(evening):
    evening.give("host", "new", by="g0").act("new", "ban", guest="g1")
    assert (evening.view().host, evening.standing("new")) == ("new", None)
    with pytest.raises(Forbidden):
        evening.act("host", "ban", guest="g2")


def test_an_entrant_who_gets_a_nameless_hosts_member_keeps_their_name(evening):
    assert labels(evening.give("host", "g1", by="g0"))["g1"] == "G1"


def test_every_entrant_may_have_a_request_waiting():
    evening = Evening(30)
    for number in range(30):
        evening.act(f"new{number}", "claim", guest=f"g{number}")
    assert len(evening.view("host").you.claims) == 30


def test_a_declined_asker_is_told_waits_five_minutes_and_can_be_banned(evening):
    evening.act("new", "claim", guest="g1").host("drop_claim", guest="new")
    assert evening.view("new").you.news == "claim_declined"
    with pytest.raises(NotNow, match="five minutes"):
        evening.act("new", "claim", guest="g2")
    evening.now += 300
    evening.act("new", "claim", guest="g2").host("ban", guest="new")
    assert (evening.view("host").you.claims, evening.view("new").you.actions) == ((), ())
    with pytest.raises(Forbidden, match="banned"):
        evening.act("new", "claim", guest="g2")


@pytest.mark.parametrize("action", ["leave", "remove"])
def test_the_five_minutes_hold_though_the_member_goes(action):
    evening = Evening(2).act("new", "claim", guest="g1").host("drop_claim", guest="new")
    evening.act("g1" if action == "leave" else "host", action, guest="g1")
    with pytest.raises(NotNow, match="five minutes"):
        evening.act("new", "claim", guest="g0")


def test_taking_back_needs_nobody_and_is_final(evening):
    assert evening.give("g1", "new").view("g1").you.take_back.old == "new"
    evening.act("g1", "claim", guest="new").act("new", "claim", guest="g1")
    assert (labels(evening)["g1"], evening.standing("new"), len(evening.view("host").you.claims)) == ("G1", None, 1)


def test_for_seven_days_the_new_host_cannot_delete():
    evening = Evening(2).give("host", "new", by="g0")
    with pytest.raises(NotNow, match="seven days"):
        evening.act("new", "delete")
    evening.wait(WEEK)
    evening.act("new", "delete")


def test_a_recovery_link_works_once_and_starts_no_seven_days(evening):
    evening.act("new", "recover", amount=evening.now).act("new", "delete")
    assert (evening.view().host, evening.view("host").you.take_back) == ("new", None)
    with pytest.raises(NotFound):
        evening.act("other", "recover", amount=evening.now)


def test_a_ban_takes_the_seat_and_holds_until_it_is_lifted(evening):
    evening.host("ban", guest="g1")
    you = evening.view("g1").you
    assert (you.news, you.actions, you.table, evening.standing("g1")) == ("banned", (), None, None)
    assert not any("g1" in evening.seated_at(code) for code in evening.tournament.tables_in_play)
    assert labels(evening.host("lift_ban", guest="g1").act("g1", "enter"))["g1"] == "G1"


def test_only_the_host_bans_and_nobody_bans_the_host(evening):
    for action in ("ban", "lift_ban"):
        with pytest.raises(Forbidden):
            evening.act("g0", action, guest="g1")
    with pytest.raises(Invalid):
        evening.host("ban", guest="host")


@pytest.mark.parametrize("shut_out", ["remove", "ban"])
def test_a_member_who_was_shut_out_keeps_their_name_and_picture(evening, shut_out):
    before = evening.host(shut_out, guest="g1").tournament
    assert evening.act("g1", "rename", text="Insult").act("g1", "set_picture", text="💩").tournament is before


def test_a_member_has_their_present_name_at_all_its_tables():
    evening = Evening(4, seats=2).host("start").play_stage().host("next").act("g1", "rename", text="Kim")
    assert {table.roster.held["g1"].label for table in evening.tables.values()} == {labels(evening)["g1"]} == {"Kim"}


def test_reassigning_enters_nobody_unasked(evening):
    evening.act("left", "enter").act("left", "leave").act("asker", "claim", guest="g2")
    for guest in ("stranger", "left", "asker", "host"):
        with pytest.raises(Invalid, match="who has entered"):
            evening.host("reassign", guest="g1", to=guest)


def test_reassigning_to_a_latecomer_keeps_their_name_and_gives_the_scores_and_the_seat(evening):
    before = (evening.standing("g1").scores, evening.view("g1").you.table)
    evening.act("late", "enter").host("reassign", guest="g1", to="late")
    assert (evening.standing("late").scores, evening.view("late").you.table) == before
    assert (labels(evening)["late"], len(labels(evening))) == ("LATE", 4)


def test_in_a_break_two_who_both_played_are_summed():
    evening = Evening(4, seats=2).host("start").play_stage()
    both = evening.standing("g1").heats + evening.standing("g2").heats
    assert evening.host("reassign", guest="g1", to="g2").standing("g2").heats == both


def test_erasing_blanks_the_member_and_an_earlier_guest_names_it_again(evening):
    evening.give("g1", "new").act("new", "erase")
    assert "G1" not in repr([evening.tournament, evening.tables])
    assert labels(evening.act("g1", "claim", name="Kim", guest="new").act("g1", "enter"))["g1"] == "Kim"


def test_when_its_opener_is_erased_it_loses_its_name_and_entrants_can_agree(evening):
    assert evening.host("erase").view().name == ""
    assert "Office night" not in repr(evening.tables)
    evening.give("g1", "new", by="g0").act("boss", "recover", amount=evening.now)
    assert evening.host("set_name", text="Friday").view().name == "Friday"


def test_an_asker_who_has_a_seat_in_the_stage_gives_it_up_for_the_members():
    evening = Evening(4, seats=2).host("start")
    table = evening.view("g1").you.table
    asker = next(guest for guest in ("g0", "g2", "g3") if evening.view(guest).you.table != table)
    view = evening.give("g1", asker).view(asker)
    assert view.you.table == table
    assert [one.code for one in view.tables if asker in one.guests] == [table]


def test_the_opener_lifts_a_ban_while_another_guest_is_the_host(evening):
    evening.host("hand_over", guest="g0").act("host", "ban", guest="g1").act("host", "lift_ban", guest="g1")
    assert labels(evening.act("g1", "enter"))["g1"] == "G1"


def test_an_opener_whom_another_host_removed_can_enter_again_once_they_take_over():
    evening = Evening(2).act("host", "enter").host("hand_over", guest="g0").act("g0", "remove", guest="host")
    assert "host" in labels(evening.act("host", "take_over").act("host", "enter"))


def test_a_guest_who_left_the_lobby_takes_up_no_name_by_renaming_themselves():
    evening = Evening(2).act("g1", "leave").act("g1", "rename", text="SAM")
    assert labels(evening.act("sam", "enter"))["sam"] == "SAM"


def test_erasing_and_taking_back_undoes_no_removal(evening):
    evening.give("g1", "new").host("remove", guest="new").act("new", "erase").act("g1", "claim", guest="new")
    with pytest.raises(NotNow, match="removed you"):
        evening.act("g1", "enter")


@pytest.mark.parametrize("way", ["take back", "recover"])
def test_an_opener_whose_two_members_both_have_a_place_gets_the_roles_and_changes_no_result(way):
    evening = Evening(2).act("host", "enter").give("host", "new", by="g0").act("host", "enter")
    results = evening.act("new", "start").play_stage().view().standings
    assert evening.view().phase == "finished"
    if way == "recover":
        evening.act("host", "recover", amount=evening.now)
    else:
        evening.act("host", "claim", guest="new")
    assert (evening.view().host, evening.view().standings) == ("host", results)
    assert evening.view("host").you.take_back is None
    evening.act("host", "delete")


def test_no_taking_back_is_offered_that_would_change_final_results():
    evening = Evening(2).give("g1", "new").act("g1", "enter").host("start").play_stage()
    assert (evening.view().phase, evening.view("g1").you.take_back) == ("finished", None)


def test_the_first_opener_outranks_a_later_one_who_got_the_roles_alone():
    evening = Evening(2).act("host", "enter").give("host", "two", by="g0")
    evening.wait(1)
    evening.give("two", "three", by="g0")
    evening.act("two", "enter").act("three", "start").play_stage().act("two", "claim", guest="three")
    with pytest.raises(NotNow, match="seven days"):
        evening.act("two", "delete")
    assert evening.act("host", "claim", guest="three").view().host == "host"
    evening.act("host", "delete")


def test_a_guest_who_entered_afresh_stays_in_when_they_take_back_a_member_that_was_removed(evening):
    evening.give("g1", "mal").host("remove", guest="mal").act("g1", "enter").act("g1", "claim", guest="mal")
    assert evening.view("g1").you.entered
