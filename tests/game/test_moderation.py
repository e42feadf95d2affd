from copy import copy
from itertools import pairwise

import msgspec
import pytest

from blackjack.game.room.people import people
from blackjack.game.view.standings import standings_of
from blackjack.text.refusals import Forbidden, Invalid, NotFound, NotNow
from tests.support.night import Night, dealt, fresh


def said(night, guest, text, key=""):
    return night.do(guest, "say", text=text, key=key)


def texts(night):
    return [message.text for message in night.talk]


def everything_shown(night):
    views = [night.view(viewer) for viewer in (None, "ann")]
    lists = [standings_of(night.table), list(people(night.table)), night.talk, night.matches, night.records]
    return msgspec.json.encode([views, lists], enc_hook=str).decode()


def test_any_host_and_the_opener_may_ban_and_lift_a_ban_and_nobody_else():
    night = Night("ann", "bo", "cy", "di").do("ann", "hand_over", guest="bo")
    for action in ("ban", "lift_ban"):
        with pytest.raises(Forbidden):
            night.do("di", action, guest="cy")
    for by in ("ann", "bo"):
        assert night.do(by, "ban", guest="cy").offers("cy") == set()
        assert night.do(by, "lift_ban", guest="cy").offers("cy") == {"sit"}


def test_the_opener_cannot_be_banned():
    with pytest.raises(Invalid, match="can't be banned"):
        Night("ann", "bo").do("ann", "hand_over", guest="bo").do("bo", "ban", guest="ann")


def test_a_member_is_shown_by_their_present_name_in_past_rounds_too():
    night = said(fresh("ann", "bo", match_rounds=1).settle(ann=5, bo=9), "bo", "Hi").do("bo", "rename", text="Cap")
    assert [guest.name for guest in night.records[0].guests] == ["Ann", "Cap"]
    assert "Bo" not in everything_shown(night)


@pytest.mark.parametrize("shut_out", ["remove", "ban"])
@pytest.mark.parametrize("in_mid_round", [False, True])
def test_a_member_who_was_shut_out_keeps_the_name_and_picture_that_they_had(shut_out, in_mid_round):
    night = fresh("ann", "bo").settle(ann=5, bo=5)
    if in_mid_round:
        night.deal(ann="KC 9D", bo="KD QD", house="KH 7S")
    before = night.do("ann", shut_out, "lock", guest="bo").table
    night.do("bo", "rename", text="Insult").do("bo", "set_picture", text="💩")
    with pytest.raises(NotNow):
        night.do("bo", "sit", text="Insult")
    assert night.table is before


def test_a_guest_who_only_left_is_still_renamed():
    night = fresh("ann", "bo").settle(bo=5).do("bo", "leave").do("bo", "rename", text="Cap")
    assert night.records[0].guests[0].name == "Cap"


def test_erasing_leaves_no_name_however_many_phones_came_before():
    night = said(fresh("ann", "bo").settle(bo=5), "bo", "Hello")
    for old, new in pairwise(["bo", *(f"phone{number}" for number in range(25))]):
        night.give(old, new)
    stored = repr([night.do("phone24", "erase").table, night.stored_rounds])
    assert ("Bo" in stored, "Hello" in stored) == (False, False)


@pytest.mark.parametrize("phone", ["ann", "new"])
def test_a_table_loses_its_name_when_its_opener_is_erased_on_either_phone(phone):
    night = Night("ann", "bo").do("ann", "set_name", text="Annikas Tisch").give("ann", "new")
    assert night.do("bo", "erase").view().name == "Annikas Tisch"
    assert night.do(phone, "erase").view().name == ""


def test_a_host_names_a_table_again_and_that_name_goes_when_they_are_erased():
    night = Night("ann", "bo", "cy").do("ann", "set_name", text="Annikas Tisch").do("ann", "erase")
    with pytest.raises(Forbidden):
        night.do("cy", "set_name", text="Mine")
    assert night.do("bo", "set_name", text="Bo's").view().name == "Bo's"
    assert night.do("bo", "erase").view().name == ""


def test_erasing_a_guest_who_only_asked_leaves_nothing_of_them():
    assert "asker" not in repr(Night("ann").do("asker", "claim", guest="ann").do("asker", "erase").table)


@pytest.mark.parametrize("target", ["ann", "bot-ada", "nobody"])
def test_only_another_person_of_this_table_can_be_banned(target):
    with pytest.raises(Invalid):
        Night("ann").do("ann", "add_bot").do("ann", "ban", guest=target)


def test_a_banned_guest_is_removed_and_cannot_sit_talk_claim_or_host():
    night = Night("ann", "bo").do("ann", "hand_over", guest="bo").do("ann", "ban", guest="bo")
    assert (night.offers("bo"), night.view("bo").you.news, night.view().host) == (set(), "banned", "ann")
    with pytest.raises(NotNow, match="banned"):
        night.do("bo", "sit")
    with pytest.raises(Forbidden, match="banned"):
        said(night, "bo", "Hello")
    with pytest.raises(Forbidden, match="banned"):
        night.do("bo", "claim", guest="ann")


def test_a_ban_hides_the_name_everywhere_and_rewrites_nothing():
    night = said(fresh("ann", "bo", match_rounds=1).settle(ann=5, bo=9), "bo", "rude")
    shown = everything_shown(night.do("ann", "ban", guest="bo"))
    assert "Bo" not in shown
    assert "rude" not in shown
    assert [(place.label, place.former) for place in night.view().podium] == [("Former guest", True), ("Ann", False)]
    night.do("ann", "lift_ban", guest="bo").do("bo", "sit")
    assert (night.seat("bo").label, night.chips["bo"], texts(night)) == ("Bo", 1009, [])


def test_a_guest_who_is_banned_in_mid_round_loses_their_name_at_once_and_is_paid():
    night = dealt(ann="KC 9D", bo="KD QD", house="KH 7S").do("ann", "ban", guest="bo")
    assert "Bo" not in everything_shown(night)
    assert night.do("ann", "stand").player("bo").net == 100


def test_a_banned_guest_cannot_win_the_match():
    night = fresh("ann", "bo").settle(ann=5, bo=9).do("ann", "ban", guest="bo").do("ann", "finish")
    assert [place.guest for place in night.matches[0].podium] == ["ann"]


def test_a_claimant_can_be_banned_without_ever_having_sat():
    night = Night("ann")
    night.do("bo", "claim", guest="ann").do("ann", "ban", guest="bo")
    assert (night.table.roster.claims, night.offers("bo")) == ((), set())


def test_the_host_or_the_writer_deletes_a_message_and_its_number_never_comes_back():
    night = said(said(Night("ann", "bo", "cy"), "bo", "one"), "bo", "two")
    versions = {night.view().talk_version}
    with pytest.raises(Forbidden):
        night.do("cy", "unsay", amount=2)
    for by, number in (("bo", 2), ("ann", 1)):
        versions.add(night.do(by, "unsay", amount=number).view().talk_version)
    with pytest.raises(NotFound):
        night.do("ann", "unsay", amount=1)
    assert (len(versions), said(night, "bo", "three").view().last_message.number) == (3, 3)


def test_with_talk_off_nothing_is_said_or_shown():
    night = said(Night("ann"), "ann", "Hello").do("ann", "set_rules", rules={"talk": False})
    assert (night.view().talk_version, night.view().last_message, night.view("ann").you.may_talk) == (0, None, False)
    with pytest.raises(NotNow):
        said(night, "ann", "Hello?")


def test_a_retried_message_posts_once():
    night = said(Night("ann", "bo"), "ann", "Hello", key="k1")
    assert night.table is said(night, "ann", "Hello", "k1").table
    for guest, text, key in (
        ("bo", "Hello", "k1"),
        ("ann", "Hello", "k2"),
        ("ann", "Edited", "k1"),
        ("ann", "Hello", ""),
    ):
        assert len(said(copy(night), guest, text, key).talk) == 2
    for key in ("k" * 65, "\x00", "\ud800"):
        with pytest.raises(Invalid):
            said(night, "ann", "Hello", key)


def test_messages_go_with_the_member_and_are_erased_by_whoever_holds_it():
    night = said(Night("ann", "bo", "new"), "bo", "Hello").do("ann", "reassign", guest="bo", to="new")
    assert night.view().last_message.name == "New"
    assert texts(night.do("bo", "erase")) == ["Hello"]
    assert night.do("new", "erase").table.talk == ()


def test_erasing_in_mid_round_leaves_no_name_in_the_table_or_the_rounds_record():
    night = said(dealt(ann="KC 9D", bo="KD QD", house="KH 7S"), "bo", "Hello").do("bo", "erase")
    assert b"Bo" not in msgspec.json.encode(night.table)
    assert [guest.name for guest in night.do("ann", "stand").records[0].guests] == ["Ann", "Former guest"]
    assert list(night.chips) == ["ann"]


def test_an_erased_hosts_role_goes_to_the_seated_opener_or_else_to_the_first_person():
    night = Night("ann", "bo", "cy", "di").do("ann", "leave").do("ed", "sit").do("ann", "hand_over", guest="cy")
    assert night.do("cy", "erase").view().host == "ed"
    assert night.do("ann", "sit").do("ed", "erase").view().host == "ann"


def test_a_locked_table_of_bots_whose_opener_was_erased_goes_to_whoever_sits_next():
    night = Night("ann", seats=1).do("ann", "leave", "add_bot", "lock", "pause").do("ann", "erase")
    assert night.do("bo", "sit", "resume").view().host == "bo"


@pytest.mark.parametrize("way", ["hand_over", "leave", "erase"])
def test_a_guest_who_is_made_the_host_is_told(way):
    night = Night("ann", "bo").do("ann", way, guest="bo")
    assert night.view("bo").you.news == "made_host"
    assert night.do("bo", "lock").view("bo").you.news is None
