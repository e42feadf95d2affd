import pytest

from blackjack.game.room.commands import Profile
from blackjack.game.room.people import people
from blackjack.game.view.standings import standings_of
from blackjack.text.refusals import Forbidden, Invalid, NotFound, NotNow
from tests.support.night import Night, dealt, fresh


def asked(night, guest, old):
    return night.do(guest, "claim", guest=old)


def answerers(night):
    return [guest for guest in ("ann", "bo", "cy", "di", "new") if night.view(guest).you.claims]


def totals(night):
    return {row.guest: (row.rounds, row.wins, row.net) for row in standings_of(night.table).guests}


def test_a_friend_gets_the_old_seat_name_looks_and_chips_even_at_a_full_and_locked_table():
    night = fresh("ann", "bo", "cy", seats=3).settle(bo=10).do("ann", "lock")
    before, history = night.seat("bo"), night.stored_rounds
    after = night.give("bo", "new").seat("new")
    kept = ("seat", "label", "chips", "wins", "colour", "picture", "hands")
    assert [getattr(after, field) for field in kept] == [getattr(before, field) for field in kept]
    assert [night.view(guest).you.news for guest in ("new", "bo")] == ["inherited", "reassigned"]
    assert (night.table.roster.claims, night.stored_rounds, night.records[0].guests[0].guest) == ((), history, "new")


def test_a_claimant_who_sat_down_meanwhile_moves_to_the_old_seat():
    night = asked(Night("ann", "bo", "new"), "new", "bo").do("ann", "grant", guest="new")
    assert [(seat.seat, seat.guest, seat.label) for seat in night.view().seats] == [(1, "ann", "Ann"), (2, "new", "Bo")]


@pytest.mark.parametrize(("seats", "seat"), [(3, 3), (2, None)])
def test_the_claimant_of_an_absent_member_takes_a_free_seat_if_there_is_one(seats, seat):
    night = fresh("ann", "bo", seats=seats).settle(bo=10).do("bo", "leave").do("cy", "sit")
    asked(night, "new", "bo").do("ann", "grant", guest="new")
    assert (night.view("new").you.seat, night.player("new").net) == (seat, 100)


def test_only_the_host_sees_and_answers_claims():
    night = asked(Night("ann", "bo"), "new", "bo")
    assert [(claim.name, claim.old_label) for claim in night.view("ann").you.claims] == [("", "Bo")]
    assert (night.view("bo").you.claims, night.view("new").you.claim.old) == ((), "bo")
    with pytest.raises(Forbidden):
        night.do("new", "grant", guest="new")
    with pytest.raises(Forbidden):
        night.do("bo", "drop_claim", guest="new")


def test_a_declined_claimant_is_told_and_cannot_be_agreed_to():
    night = asked(Night("ann", "bo"), "new", "bo")
    you = night.do("ann", "drop_claim", guest="new").view("new").you
    assert (you.news, you.claim, night.view("ann").you.claims) == ("claim_declined", None, ())
    with pytest.raises(NotFound):
        night.do("ann", "grant", guest="new")
    assert night.do("new", "sit").view("new").you.news is None


def test_a_claim_in_mid_hand_gives_the_hand_with_a_full_clock_and_hides_it_from_the_old_phone():
    night = dealt(ann="KC 9D", bo="KD QD", house="KH 7S").do("ann", "stand").wait(25).give("bo", "new")
    assert (night.turn, night.view("new").seconds_left, night.offers("bo")) == (["new"], 30, {"sit"})
    assert (night.cards("new", viewer="new"), night.cards("new", viewer="bo")) == (["KD QD"], ["KD ??"])
    assert night.do("new", "stand").chips == {"ann": 1010, "new": 1010}


def test_an_asker_who_holds_a_hand_too_plays_the_members_and_is_paid_for_both_in_one_round():
    night = dealt(ann="KC 9D", bo="KD QD", new="QC JC", house="KH 7S").give("bo", "new")
    assert (night.view("new").you.seat, [seat.leaving for seat in night.view().seats]) == (2, [False, False, True])
    night.do("ann", "stand").do("new", "stand")
    assert (night.chips, totals(night)["new"]) == ({"ann": 1010, "new": 1020}, (1, 1, 20))


def test_an_asker_plays_their_own_hand_on_if_the_member_has_no_seat():
    night = fresh("ann", "bo", "new").settle(bo=5).do("bo", "leave").deal(ann="KC 9D", new="QC JC", house="KH 7S")
    night.give("bo", "new").do("ann", "stand").do("new", "stand")
    assert (night.seat("new").label, night.chips["new"], totals(night)["new"]) == ("Bo", 1015, (2, 2, 15))


def test_a_round_is_paid_before_the_merge_though_a_declined_asker_ends_it():
    night = dealt(bo="KD QD", new="QC JC", ann="KC 9D", house="KH 7S").give("bo", "new", by="ann")
    asked(night, "ann", "new").do("new", "drop_claim", guest="ann").do("new", "stand").do("ann", "stand")
    assert night.chips == {"new": 1020, "ann": 1010}


def test_two_claims_in_one_round_leave_the_asker_one_seat():
    night = fresh("ann", "bo", "cy", "new").settle(bo=5, cy=5, new=5).do("bo", "leave")
    night.deal(ann="KC 9D", cy="KD QD", new="QC JC", house="KH 7S").give("bo", "new").give("cy", "new")
    assert [seat.guest for seat in night.view().seats if not seat.leaving] == ["ann", "new"]
    night.do("ann", "stand").do("new", "stand")
    assert (night.chips["new"], totals(night)["new"]) == (1035, (2, 2, 35))


def test_for_the_hosts_own_member_any_other_seated_guest_may_agree():
    night = asked(Night("ann", "bo", "cy", "di", "new").do("cy", "leave").do("di", "sit_out"), "new", "ann")
    assert answerers(night) == ["ann", "bo", "di"]
    for guest in ("cy", "new", "stranger"):
        with pytest.raises(Forbidden):
            night.do(guest, "grant", guest="new")


def test_while_the_host_is_away_any_other_seated_guest_may_agree_to_one_after_the_other():
    night = asked(asked(Night("ann", "bo", "cy", "new"), "new", "bo"), "other", "cy")
    assert answerers(night.wait(120)) == ["ann"]
    with pytest.raises(Forbidden):
        night.away("ann").do("new", "grant", guest="new")
    night.do("cy", "grant", guest="new").do("new", "grant", guest="other")
    assert list(night.chips) == ["ann", "new", "other"]


def test_the_host_never_agrees_to_their_own_request():
    with pytest.raises(Forbidden):
        Night("ann", "bo").give("bo", "ann")


def test_a_host_whose_phone_died_in_mid_hand_at_a_full_and_locked_table_gets_everything_back():
    night = dealt(ann="KC 9D", bo="KD QD", house="KH 7S", rules={"seats": 2, "turn_seconds": 0}).do("ann", "lock")
    night.give("ann", "new", by="bo").do("new", "stand", "ban", guest="bo")
    assert (night.host, night.chips) == ("new", {"new": 1010})


def test_a_host_who_never_sat_down_can_be_asked_for():
    night = Night("ann", "bo").do("ann", "leave").give("ann", "new", by="bo")
    assert (night.host, night.view("new").you.is_opener) == ("new", True)


def test_every_member_may_have_a_request_waiting():
    night = Night("ann")
    for number in range(30):
        asked(night.do(f"g{number}", "sit", "leave"), f"new{number}", f"g{number}")
    assert len(night.view("ann").you.claims) == 30


def test_a_request_shows_no_words_of_somebody_who_has_no_seat():
    night = Night("ann", "bo", "cy").do("cy", "leave").do("cy", "rename", text="Rude")
    for guest in ("cy", "new"):
        night.do(guest, "claim", guest="bo", text="Rude", profile=Profile("Rude"))
    assert "Rude" not in repr(night.view("ann"))
    assert [claim.name for claim in asked(night, "bo", "cy").view("ann").you.claims] == ["", "", "Bo"]


def test_a_declined_asker_cannot_ask_for_anyone_for_five_minutes():
    night = asked(Night("ann", "bo"), "new", "bo").do("ann", "drop_claim", guest="new")
    night.wait(299).do("new", "drop_claim", guest="new")
    for old in ("ann", "bo"):
        with pytest.raises(NotNow, match="five minutes"):
            asked(night, "new", old)
    assert asked(night.wait(1), "new", "bo").view("new").you.claim.old == "bo"


@pytest.mark.parametrize("then", [lambda night: night.give("bo", "real"), lambda night: night.do("bo", "erase")])
def test_the_five_minutes_hold_whatever_becomes_of_the_member(then):
    night = then(asked(Night("ann", "bo"), "new", "bo").do("ann", "drop_claim", guest="new"))
    assert night.view("new").you.news == "claim_declined"
    with pytest.raises(NotNow, match="five minutes"):
        asked(night, "new", "ann")


def test_a_declined_asker_can_still_be_banned_from_the_request():
    night = asked(Night("ann", "bo"), "new", "bo").do("ann", "drop_claim", "ban", guest="new")
    with pytest.raises(Forbidden, match="banned"):
        asked(night.wait(300), "new", "bo")


def test_the_roles_of_host_and_opener_go_with_their_members():
    night = Night("ann", "bo", "cy").do("ann", "hand_over", guest="bo").give("ann", "new").give("bo", "other")
    assert ([night.view(guest).you.is_opener for guest in ("ann", "new")], night.host) == ([False, True], "other")
    for guest, action in (("ann", "delete"), ("ann", "ban"), ("bo", "ban")):
        with pytest.raises(Forbidden):
            night.do(guest, action, guest="cy")


def test_asking_twice_is_harmless_and_only_ten_may_wait_for_one_member():
    night = Night("ann")
    for number in range(10):
        asked(night, f"new{number}", "ann")
    assert night.table is asked(night, "new0", "ann").table
    with pytest.raises(NotNow, match="Too many"):
        asked(night, "late", "ann")
    asked(night.do("ann", "drop_claim", guest="new5"), "late", "ann")
    assert len(night.view("ann").you.claims) == 10
    assert len(night.do("late", "drop_claim", guest="late").view("ann").you.claims) == 9


def test_other_claims_to_a_member_end_when_one_is_agreed():
    night = asked(asked(Night("ann", "bo"), "one", "bo"), "two", "bo").do("ann", "grant", guest="one")
    assert night.table.roster.claims == ()


@pytest.mark.parametrize("old", ["bot-ada", "cy", "nobody", "bo"])
def test_a_bot_a_banned_guest_a_stranger_and_oneself_cannot_be_claimed(old):
    night = Night("ann", "bo", "cy").do("ann", "add_bot").do("ann", "ban", guest="cy")
    assert [one.guest for one in people(night.table) if one.may_be_asked_for] == ["ann", "bo"]
    with pytest.raises(Invalid):
        asked(night, "bo", old)


def test_what_two_members_shared_counts_once():
    night = fresh("ann", "bo", "cy", betting=False).settle(bo=1, cy=1).settle(bo=1).settle(ann=1, cy=1)
    night.settle(ann=1).do("ann", "finish")
    member = asked(night, "cy", "bo").do("ann", "grant", guest="cy").player("cy")
    assert (member.rounds, member.wins, member.match_rounds, member.match_score) == (3, 3, 3, 30)
    assert (member.matches, member.matches_won) == (1, 1)
    assert [place.guest for place in night.view().podium] == ["ann", "cy"]
    assert night.matches[0].podium == night.view().podium


def test_nobody_has_played_more_rounds_than_the_table():
    night = fresh("ann", "bo").settle(ann=5, bo=5).settle(ann=5, bo=5).do("ann", "reassign", guest="bo", to="ann")
    assert (night.player("ann").rounds, night.chips) == (2, {"ann": 1020})


def test_without_rebuys_reassigning_a_debt_brings_no_chips():
    night = fresh("ann", "bo", "cy", rebuys=False, starting_chips=10).settle(bo=-10, cy=-10)
    assert night.do("ann", "reassign", guest="bo", to="cy").chips == {"ann": 10, "cy": 0}


def test_a_claimant_who_finds_no_seat_is_welcomed_and_has_left_only_after_sitting():
    night = fresh("ann", "bo", seats=2).do("bo", "leave").do("cy", "sit")
    assert asked(night, "new", "bo").do("ann", "grant", guest="new").view("new").you.news == "inherited"
    assert night.do("cy", "leave").do("new", "sit", "leave").view("new").you.news == "left"


def test_a_claimant_whose_ban_is_lifted_sits_down_under_their_own_name():
    night = asked(Night("ann", "bo"), "new", "bo").do("ann", "ban", "lift_ban", guest="new")
    assert night.do("new", "sit").seat("new").label == "New"
