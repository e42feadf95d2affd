import pytest
from msgspec.structs import replace

from blackjack.game import actions, looks, talk
from blackjack.game.actions import Action
from blackjack.game.errors import Invalid
from blackjack.game.standings import standings_of
from blackjack.game.table import Moment
from tests.support.night import Night, fresh
from tests.support.random_play import GUESTS


def look(shown):
    return shown.colour, shown.picture


def sit(night, guest, name, picture=""):
    return night.take(actions.apply(night.table, guest, Action("sit"), Moment(night.now, "00" * 32), name, picture))


def test_a_guest_looks_the_same_at_their_seat_in_talk_in_standings_and_on_the_podium():
    night = fresh("ann", "bo", match_rounds=1).settle(bo=5)
    night.take(talk.say(night.table, "bo", "Bo", "Hello")).take(looks.set_picture(night.table, "bo", "🐌"))
    shown = [night.seat("bo"), night.view().last_message, standings_of(night.table).guests[0], night.view().podium[0]]
    assert set(map(look, shown)) == {(1, "🐌")}


def test_a_guest_who_comes_back_finds_their_looks_kept_for_them():
    night = Night("ann", "bo")
    before = look(night.seat("bo"))
    assert look(night.do("bo", "leave").do("cy", "sit").do("bo", "sit").seat("bo")) == before


def test_a_picture_that_a_neighbour_has_is_refused_or_replaced():
    night = Night("ann", "bo")
    night.take(looks.set_picture(night.table, "ann", "❤️"))
    with pytest.raises(Invalid, match="has that picture"):
        looks.set_picture(night.table, "bo", "❤")
    assert sit(night, "cy", "Cy", picture="❤️").seat("cy").picture in looks.PICTURES
    assert sit(night, "di", "Di", picture="🐌").seat("di").picture == "🐌"


def test_guests_from_the_first_release_get_looks_that_differ():
    night = Night(*GUESTS[:7]).do("bo", "leave").do("hal", "sit")
    table = night.table
    for member in table.members():
        table = table.with_member(replace(member, colour=0, picture=""))
    dressed = looks.dressed(table)
    assert len({member.colour for member in dressed.members()}) == 8
    assert len({member.picture for member in dressed.members()} - {""}) == 8
    assert looks.dressed(dressed) is dressed


def test_a_returning_guest_who_gives_no_name_keeps_the_one_that_they_had_here():
    night = sit(Night("ann"), "bo", "Captain").do("bo", "leave")
    assert night.view("bo").you.name == sit(night, "bo", "").seat("bo").label == "Captain"


def test_names_that_look_alike_are_numbered():
    night = sit(sit(Night("ann"), "bo", "Ａｎｎ"), "cy", "O'Neil")
    assert [seat.label for seat in sit(night, "di", "o’neil").view().seats] == [
        "Ann",
        "Ａｎｎ (2)",
        "O'Neil",
        "o’neil (2)",
    ]
