import msgspec

from tests.support.night import Night, casino, dealt


def test_a_guests_second_card_is_theirs_alone():
    night = dealt(ann="3C 9D", bo="KS 6D", house="8H 7S", then="4D").do("ann", "hit")
    assert night.cards("ann", viewer="ann") == ["3C 9D 4D"]
    assert night.cards("ann", viewer="bo") == night.cards("ann", viewer=None) == ["3C ?? 4D"]
    assert [night.seat("ann", viewer).hands[0].score for viewer in ("ann", "bo")] == [16, 7]


def test_a_hit_does_not_reveal_the_houses_card_even_to_the_host():
    view = dealt(ann="3C 9D", house="8H 7S", then="4D").do("ann", "hit").view("ann")
    assert (view.house.cards, view.house.score) == (("8H", None), 8)


def test_standing_keeps_the_second_card_hidden():
    assert dealt(ann="KC 9D", bo="KS 6D", house="8H 7S").do("ann", "stand").cards("ann") == ["KC ??"]


def test_a_hand_is_turned_up_at_21_or_more():
    night = dealt(ann="AC KD", bo="KS 6D", cy="QS 6H", di="2C 2D", house="8H 7S", then="5C 9C")
    night.do("bo", "hit").do("cy", "hit")
    assert [night.cards(guest) for guest in ("ann", "bo", "cy")] == [["AC KD"], ["KS 6D 5C"], ["QS 6H 9C"]]


def test_a_blackjack_stays_hidden_until_the_house_has_checked():
    night = casino(ann="AC KD", bo="2C 2D", house="AH 7S", rules={"face_up": False})
    assert (night.cards("ann"), night.turn) == (["AC ??"], ["ann", "bo"])
    assert night.do("ann", "decline").do("bo", "decline").cards("ann") == ["AC KD"]


def test_a_double_or_split_turns_the_hand_up():
    night = casino(ann="5C 6D", bo="8C 8D", house="9H 7S", then="2C 3C", rules={"face_up": False})
    night.do("ann", "double").do("bo", "split")
    assert (night.cards("ann"), night.cards("bo")) == (["5C 6D 2C"], ["8C 3C", "8D"])


def test_face_up_shows_guests_cards_but_never_the_houses():
    night = casino(ann="5C 6D", house="9H 7S")
    assert (night.cards("ann"), night.house) == (["5C 6D"], "9H ??")


def test_when_the_round_ends_every_card_is_public():
    night = dealt(ann="KC 9D", house="KH 7S").do("ann", "stand")
    assert (night.cards("ann"), night.house) == (["KC 9D"], "KH 7S")


def test_the_secret_and_seeds_are_published_when_the_round_ends_and_not_before():
    night = Night("ann").stack("KC 9D KH 7S").do("ann", "bet", amount=5, seed="myseed")
    secret, sent = night.table.secret, msgspec.json.encode(night.view("ann")).decode()
    assert secret not in sent
    assert "myseed" not in sent
    deal = night.do("ann", "stand").records[0].deal
    assert (deal.secret, deal.seeds) == (secret, ("myseed",))


def test_a_newcomer_does_not_inherit_the_hands_left_at_their_seat():
    night = dealt(ann="KC 9D", house="KH 7S").do("ann", "stand", "leave").do("bo", "sit")
    assert (night.seat("bo").seat, night.cards("bo")) == (1, [])


def test_you_is_null_for_a_watcher_and_has_no_seat_for_a_stranger():
    night = Night("ann")
    assert night.view().you is None
    assert (night.view("bo").you.seat, night.offers("bo")) == (None, {"sit"})
