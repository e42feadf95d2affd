"""The seven days after a member went to another guest, and the link from whoever runs the server."""

from copy import copy

import pytest

from blackjack.game.room.commands import Profile
from blackjack.text.refusals import Forbidden, NotFound, NotNow
from tests.support.night import Night, dealt, fresh

WEEK = 7 * 24 * 60 * 60


def taken_back(night, guest, holder):
    return night.wait(1).do(guest, "claim", guest=holder)


def recovered(night, guest, **more):
    return night.wait(1).do(guest, "recover", amount=night.now, **more)


def opener(night):
    return night.table.roster[night.table.opener].guest


def test_the_guest_who_lost_a_member_is_told_and_takes_it_back_without_asking_despite_a_lock():
    night = fresh("ann", "bo", seats=2).settle(bo=10).give("bo", "new").do("ann", "lock").wait(WEEK - 2)
    before = night.view("bo")
    assert (before.you.news, before.you.take_back.old) == ("reassigned", "new")
    assert taken_back(night, "bo", "new").chips == {"ann": 1000, "bo": 1010}
    assert (night.view("new").you.news, night.view().version) == ("reassigned", before.version + 1)


def test_after_seven_days_they_must_ask():
    night = Night("ann", "bo").give("bo", "new").wait(WEEK)
    you = night.do("bo", "claim", guest="new").view("bo").you
    assert (you.take_back, you.seat, you.claim.old) == (None, None, "new")


def test_a_member_is_taken_back_in_mid_hand():
    night = taken_back(dealt(ann="KC 9D", house="KH 7S").give("ann", "new"), "ann", "new")
    assert (night.host, night.do("ann", "stand").chips) == ("ann", {"ann": 1010})


def test_taking_back_is_final_for_all_later_holders():
    night = taken_back(Night("ann", "bo").give("bo", "two").wait(1).give("two", "three"), "bo", "three")
    for guest in ("two", "three"):
        you = taken_back(night, guest, "bo").view(guest).you
        assert (you.take_back, you.seat, you.claim.old) == (None, None, "bo")


def test_an_earlier_holder_may_take_it_back_from_a_later_one_who_did():
    night = taken_back(Night("ann", "bo").give("bo", "two").wait(1).give("two", "three"), "two", "three")
    assert list(taken_back(night, "bo", "two").chips) == ["ann", "bo"]


def test_a_ban_on_the_member_stays():
    night = taken_back(Night("ann", "bo").give("bo", "new").do("ann", "ban", guest="new"), "bo", "new")
    assert (night.view("bo").you.banned, night.offers("bo")) == (True, set())


def test_a_banned_guest_takes_nothing_back_until_the_ban_is_lifted():
    night = Night("ann", "bo").do("ann", "hand_over", guest="bo").give("bo", "new").do("bo", "sit")
    assert night.do("new", "ban", guest="bo").view("bo").you.take_back is None
    with pytest.raises(Forbidden, match="banned"):
        taken_back(night, "bo", "new")
    assert (night.host, list(night.chips), night.offers("bo")) == ("new", ["ann", "new"], set())
    assert taken_back(night.do("new", "lift_ban", guest="bo"), "bo", "new").host == "bo"


def test_a_banned_guest_stays_banned_though_their_member_had_gone_to_the_opener():
    night = Night("ann", "bo").do("ann", "reassign", guest="bo", to="ann").do("bo", "sit").do("ann", "ban", guest="bo")
    with pytest.raises(Forbidden, match="banned"):
        taken_back(night, "bo", "ann")
    assert (night.offers("bo"), night.host) == (set(), "ann")


def test_whoever_took_the_openers_member_cannot_keep_it_by_banning_them():
    night = Night("ann", "bo").give("ann", "new").do("ann", "sit").do("new", "ban", guest="ann")
    assert (opener(taken_back(night, "ann", "new")), night.view("ann").you.banned) == ("ann", False)


def test_during_those_days_the_new_holder_cannot_delete_the_table():
    night = Night("ann", "bo").give("ann", "new").wait(WEEK - 1)
    with pytest.raises(NotNow, match="seven days"):
        night.do("new", "delete")
    night.wait(1).do("new", "delete")


def test_an_opener_who_took_their_member_back_may_delete_at_once():
    taken_back(Night("ann", "bo").give("ann", "new"), "ann", "new").do("ann", "delete")


def test_a_guest_whose_member_went_to_the_opener_takes_back_no_role():
    night = taken_back(Night("ann", "bo").do("ann", "reassign", guest="bo", to="ann"), "bo", "ann")
    assert (night.host, opener(night), list(night.chips)) == ("ann", "ann", ["bo"])


def test_an_opener_who_takes_back_another_member_stays_the_opener():
    night = recovered(Night("ann", "bo").give("bo", "new"), "bo")
    assert (opener(taken_back(night, "bo", "new")), night.host) == ("bo", "bo")


def test_the_openers_seven_days_outlast_being_reassigned_a_second_time():
    night = Night("ann", "bo").give("ann", "new").do("ann", "sit").wait(1).do("new", "reassign", guest="ann", to="new")
    with pytest.raises(NotNow, match="seven days"):
        night.do("new", "delete")
    assert opener(taken_back(night, "ann", "new")) == "ann"


def test_the_openers_seven_days_outlast_another_guests_taking_back():
    night = Night("ann", "bo").give("ann", "new").wait(1).do("new", "reassign", guest="bo", to="new")
    with pytest.raises(NotNow, match="seven days"):
        taken_back(night, "bo", "new").do("new", "delete")
    assert opener(taken_back(night, "ann", "new")) == "ann"


def test_an_earlier_guest_takes_back_an_erased_member_and_names_it_again():
    night = fresh("ann", "bo").settle(bo=10).give("bo", "new").do("new", "erase")
    night.do("bo", "claim", guest="new", profile=Profile("Bodil", "🐌"))
    assert (night.seat("bo").picture, night.chips["bo"], night.records[0].guests[0].name) == ("🐌", 1010, "Bodil")


def test_an_earlier_guest_who_was_erased_can_take_nothing_back():
    assert Night("ann", "bo").give("bo", "new").do("bo", "erase").view("bo").you.take_back is None


def test_a_recovery_link_gives_the_openers_member_whole_and_starts_no_seven_days():
    night = recovered(dealt(ann="KC 9D", house="KH 7S", rules={"seats": 1}).do("ann", "lock"), "new")
    assert (night.host, night.turn, night.view("ann").you.take_back) == ("new", ["new"], None)
    night.do("new", "delete")
    with pytest.raises(Forbidden):
        night.do("ann", "delete")


def test_a_recovery_link_ends_the_seven_days_that_were_running():
    night = recovered(Night("ann").give("ann", "two"), "two").do("two", "delete")
    assert night.view("ann").you.take_back is None


def test_a_recovery_link_works_once():
    night = recovered(Night("ann"), "new")
    with pytest.raises(NotFound, match="used already"):
        night.do("other", "recover", amount=night.now)
    assert recovered(night, "other").host == "other"


def test_a_recovery_link_works_for_a_banned_guest():
    night = recovered(Night("ann", "bo").do("ann", "ban", guest="bo"), "bo")
    assert (night.host, night.view("bo").you.banned, list(night.chips)) == ("bo", False, ["bo"])


def test_a_browser_without_a_name_recovers_an_erased_opener_and_gives_one_to_sit_down():
    night = recovered(fresh("ann").settle(ann=10).do("ann", "erase"), "new", profile=Profile())
    assert (night.host, night.chips, night.records[0].guests[0].name) == ("new", {}, "Former guest")
    assert (night.do("new", "sit").chips, night.records[0].guests[0].name) == ({"new": 1010}, "New")


def test_a_name_that_a_later_holder_gave_the_member_goes_with_them():
    night = Night("ann", "bo", "tom").do("ann", "reassign", guest="bo", to="tom")
    assert taken_back(night, "bo", "tom").seat("bo").label == "Bo"


def test_taking_back_restores_the_name_at_that_table_and_not_the_guests_usual_one():
    night = Night("ann").do("bo", "sit", text="Ace").give("bo", "new")
    for name in ("Fool", "Worse"):
        night.do("new", "rename", text=name)
    assert taken_back(night, "bo", "new").seat("bo").label == "Ace"


@pytest.mark.parametrize("ending", ["new is erased", "bo is erased", "bo takes it back"])
def test_the_name_that_is_kept_for_taking_back_goes_when_it_has_served(ending):
    night = Night("ann").do("bo", "sit", text="Ace").give("bo", "new").do("new", "rename", text="Kim")
    if ending == "bo takes it back":
        taken_back(night, "bo", "new").do("bo", "rename", text="Sam")
    else:
        night.do(ending.split()[0], "erase")
    assert "Ace" not in repr(night.table)


def test_erasing_and_taking_back_undoes_no_removal():
    night = Night("ann", "bo").give("bo", "new").do("ann", "remove", guest="new").do("ann", "lock").do("new", "erase")
    night.do("bo", "claim", guest="new", profile=Profile("Insult"))
    assert (list(night.chips), night.offers("bo"), "Insult" in repr(night.table)) == (["ann"], set(), False)
    assert list(night.do("ann", "unlock").do("bo", "sit").chips) == ["ann", "bo"]


def test_a_host_who_was_merged_with_a_member_keeps_the_role_and_their_words_when_it_is_taken_back():
    night = Night("ann", "bo", "tom").do("tom", "say", text="My number").do("ann", "hand_over", guest="tom")
    taken_back(night.do("tom", "reassign", guest="bo", to="tom"), "bo", "tom")
    assert (night.host, night.view().last_message.guest, night.view().last_message.name) == ("tom", "tom", "Guest")
    assert night.do("tom", "erase").table.talk == ()


def test_a_role_that_was_given_to_the_member_comes_back_with_it():
    night = Night("ann", "bo").give("bo", "new").do("ann", "hand_over", guest="new")
    assert taken_back(night, "bo", "new").host == "bo"


def test_one_who_had_the_openers_member_until_it_was_taken_back_cannot_wipe_the_tables_name():
    night = taken_back(Night("ann", "bo").give("ann", "new"), "ann", "new").do("ann", "set_name", text="Friday")
    assert night.do("new", "erase").view().name == "Friday"


def test_words_from_a_merge_before_the_loss_stay_with_the_member():
    night = Night("ann", "bo", "two").do("two", "say", text="Mine").give("bo", "two").wait(1).give("two", "mal")
    assert taken_back(night, "two", "mal").view().last_message.guest == "two"


def test_a_name_that_a_merged_host_gave_the_table_goes_when_they_are_erased():
    night = Night("ann", "bo", "tom").do("ann", "hand_over", guest="tom").do("tom", "set_name", text="Tom's night")
    night.do("tom", "reassign", guest="bo", to="tom")
    assert copy(night).do("tom", "erase").view().name == ""
    assert taken_back(night, "bo", "tom").do("tom", "erase").view().name == ""


@pytest.mark.parametrize("shut_out", ["remove", "ban"])
def test_the_name_for_which_a_later_holder_was_shut_out_goes_with_them(shut_out):
    night = Night("ann", "bo").give("bo", "mal").do("mal", "rename", text="Fool").do("ann", shut_out, guest="mal")
    member = taken_back(night, "bo", "mal").member("bo")
    assert (member.name, member.removed) == ("Bo", True)


def test_a_guest_who_has_sat_down_afresh_is_not_offered_a_ban_to_take_back():
    night = Night("ann", "bo").give("bo", "mal").do("ann", "ban", guest="mal").do("bo", "sit")
    assert night.view("bo").you.take_back is None
    assert list(taken_back(night.do("ann", "lift_ban", guest="mal"), "bo", "mal").chips) == ["ann", "bo"]


def test_a_member_that_was_merged_into_another_comes_back_under_its_own_name():
    night = Night("ann", "bo", "cy").give("bo", "mal").wait(1).give("cy", "mal")
    assert taken_back(night, "bo", "mal").seat("bo").name == "Bo"
