import msgspec
import pytest
from msgspec.structs import replace

from blackjack.game import claims, match, moderation, talk
from blackjack.game.errors import Forbidden, Invalid, NotFound, NotNow
from blackjack.game.standings import standings_of
from tests.support.night import Night, dealt, fresh


def said(night, guest, text, key=""):
    return night.take(talk.say(night.table, guest, guest.title(), text, key))


def texts(night):
    return [message.text for message in talk.shown(night.table)]


def everything_shown(night):
    table = night.table
    matches = [match.as_shown(kept, table) for kept in night.matches]
    views = [night.view(viewer) for viewer in (None, "ann")]
    return msgspec.json.encode([views, standings_of(table), talk.shown(table), matches]).decode()


def test_only_the_opener_bans_or_lifts_a_ban():
    night = Night("ann", "bo", "cy").do("ann", "hand_over", guest="bo")
    with pytest.raises(Forbidden):
        night.apply(moderation.ban, "bo", "cy")
    with pytest.raises(Forbidden):
        moderation.lift_ban(night.apply(moderation.ban, "ann", "cy").table, "bo", "cy")


@pytest.mark.parametrize("target", ["ann", "bot-ada", "nobody"])
def test_only_another_person_of_this_table_can_be_banned(target):
    with pytest.raises(Invalid):
        Night("ann").do("ann", "add_bot").apply(moderation.ban, "ann", target)


def test_a_banned_guest_is_removed_and_cannot_sit_talk_claim_or_host():
    night = Night("ann", "bo").do("ann", "hand_over", guest="bo").apply(moderation.ban, "ann", "bo")
    assert (night.offers("bo"), night.view("bo").you.news, night.view().host) == (set(), "banned", "ann")
    with pytest.raises(NotNow, match="banned"):
        night.do("bo", "sit")
    with pytest.raises(Forbidden, match="banned"):
        said(night, "bo", "Hello")
    with pytest.raises(Forbidden, match="banned"):
        claims.ask(night.table, "bo", "Bo", "ann")


def test_a_ban_hides_the_name_everywhere_and_rewrites_nothing():
    night = said(fresh("ann", "bo", match_rounds=1).settle(ann=5, bo=9), "bo", "rude")
    shown = everything_shown(night.apply(moderation.ban, "ann", "bo"))
    assert "Bo" not in shown
    assert "rude" not in shown
    assert [(place.label, place.former) for place in night.view().podium] == [("Former guest", True), ("Ann", False)]
    night.take(moderation.lift_ban(night.table, "ann", "bo")).do("bo", "sit")
    assert (night.seat("bo").label, night.chips["bo"], texts(night)) == ("Bo", 1009, [])


def test_a_guest_who_is_banned_in_mid_round_loses_their_name_at_once_and_is_paid():
    night = dealt(ann="KC 9D", bo="KD QD", house="KH 7S").apply(moderation.ban, "ann", "bo")
    assert "Bo" not in everything_shown(night)
    assert night.do("ann", "stand").table.member("bo").net == 100


def test_a_banned_guest_cannot_win_the_match():
    night = fresh("ann", "bo").settle(ann=5, bo=9).apply(moderation.ban, "ann", "bo").do("ann", "finish")
    assert [place.guest for place in night.matches[0].podium] == ["ann"]


def test_a_claimant_can_be_banned_without_ever_having_sat():
    night = Night("ann")
    night.take(claims.ask(night.table, "bo", "Bo", "ann")).apply(moderation.ban, "ann", "bo")
    assert (night.table.claims, night.offers("bo")) == ((), set())


def test_the_host_or_the_writer_deletes_a_message_and_its_number_never_comes_back():
    night = said(said(Night("ann", "bo", "cy"), "bo", "one"), "bo", "two")
    versions = {night.view().talk_version}
    with pytest.raises(Forbidden):
        talk.unsay(night.table, "cy", 2)
    for by, number in (("bo", 2), ("ann", 1)):
        versions.add(night.take(talk.unsay(night.table, by, number)).view().talk_version)
    with pytest.raises(NotFound):
        talk.unsay(night.table, "ann", 1)
    assert (len(versions), said(night, "bo", "three").view().last_message.number) == (3, 3)


def test_numbers_go_on_from_the_first_releases_messages():
    night = said(said(Night("ann"), "ann", "one"), "ann", "two")
    night.take(talk.unsay(replace(night.table, said=0), "ann", 2))
    assert said(night, "ann", "three").view().last_message.number == 3


def test_with_talk_off_nothing_is_said_or_shown():
    night = said(Night("ann"), "ann", "Hello").do("ann", "set_rules", rules={"talk": False})
    assert (texts(night), night.view().last_message, night.view("ann").you.may_talk) == ([], None, False)
    with pytest.raises(NotNow):
        said(night, "ann", "Hello?")


def test_a_retried_message_posts_once():
    table = said(Night("ann", "bo"), "ann", "Hello", key="k1").table
    assert talk.say_once(table, "ann", "Ann", "Hello", "k1") is None
    for guest, text, key in (
        ("bo", "Hello", "k1"),
        ("ann", "Hello", "k2"),
        ("ann", "Edited", "k1"),
        ("ann", "Hello", ""),
    ):
        assert len(talk.say_once(table, guest, "", text, key).table.talk) == 2
    for key in ("k" * 65, "\x00", "\ud800"):
        with pytest.raises(Invalid):
            talk.say_once(table, "ann", "Ann", "Hello", key)


@pytest.mark.parametrize("phone", ["bo", "new"])
def test_erasing_either_phone_of_a_reassigned_guest_removes_their_messages(phone):
    night = said(Night("ann", "bo", "new"), "bo", "Hello").do("ann", "reassign", guest="bo", to="new")
    assert night.view().last_message.name == "New"
    assert night.apply(moderation.erase, phone).table.talk == ()


def test_erasing_in_mid_round_leaves_no_name_in_the_table_or_the_rounds_record():
    night = said(dealt(ann="KC 9D", bo="KD QD", house="KH 7S"), "bo", "Hello").apply(moderation.erase, "bo")
    assert b"Bo" not in msgspec.json.encode(night.table)
    assert [guest.name for guest in night.do("ann", "stand").records[0].guests] == ["Ann", "Former guest"]
    assert list(night.chips) == ["ann"]


def test_an_erased_hosts_role_goes_to_the_seated_opener_or_else_to_the_first_person():
    night = Night("ann", "bo", "cy", "di").do("ann", "leave").do("ed", "sit").do("ann", "hand_over", guest="cy")
    assert night.apply(moderation.erase, "cy").view().host == "ed"
    assert night.do("ann", "sit").apply(moderation.erase, "ed").view().host == "ann"


def test_a_locked_table_of_bots_whose_opener_was_erased_goes_to_whoever_sits_next():
    night = Night("ann", seats=1).do("ann", "leave", "add_bot", "lock", "pause").apply(moderation.erase, "ann")
    assert night.do("bo", "sit", "resume").view().host == "bo"


@pytest.mark.parametrize(
    ("title", "name", "left"),
    [
        ("Annie's table", "Ann", "Former guest's table"),
        ("ANN and Anna", "Ann", "Former guest and Anna"),
        ("Be my guest", "Guest", "Be my Former guest"),
        ("Friday", "", "Friday"),
    ],
)
def test_a_title_loses_its_givers_name_once(title, name, left):
    assert moderation.title_without(title, name) == moderation.title_without(left, name) == left
