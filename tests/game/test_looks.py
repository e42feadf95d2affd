from blackjack.game.room.commands import Profile
from blackjack.game.table import avatars
from blackjack.game.view.standings import standings_of
from tests.support.night import Night, fresh


def look(shown):
    return shown.colour, shown.picture


def sit(night, guest, name, picture=""):
    return night.do(guest, "sit", text=name, profile=Profile(guest.title(), picture))


def test_a_guest_looks_the_same_at_their_seat_in_talk_in_standings_and_on_the_podium():
    night = fresh("ann", "bo", match_rounds=1).settle(bo=5)
    night.do("bo", "say", text="Hello").do("bo", "set_picture", text="🐌")
    shown = [night.seat("bo"), night.view().last_message, standings_of(night.table).guests[0], night.view().podium[0]]
    assert set(map(look, shown)) == {(1, "🐌")}


def test_a_guest_who_comes_back_finds_their_looks_kept_for_them():
    night = Night("ann", "bo")
    before = look(night.seat("bo"))
    assert look(night.do("bo", "leave").do("cy", "sit").do("bo", "sit").seat("bo")) == before


def test_a_picture_that_a_neighbour_has_is_passed_over():
    night = Night("ann", "bo")
    night.do("ann", "set_picture", text="❤️")
    assert night.table is night.do("bo", "set_picture", text="❤").table
    assert sit(night, "cy", "Cy", picture="❤️").seat("cy").picture in avatars.PICTURES
    assert sit(night, "di", "Di", picture="🐌").seat("di").picture == "🐌"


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
