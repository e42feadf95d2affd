import pytest

from blackjack.game import claims, match, moderation
from blackjack.game.errors import Forbidden, Invalid, NotFound, NotNow
from blackjack.game.events import Reassigned
from blackjack.game.reassigning import Overlap
from blackjack.game.table import Moment
from tests.support.night import Night, dealt, fresh


def asked(night, guest, old):
    return night.take(claims.ask(night.table, guest, "New phone", old))


def test_a_friend_gets_the_old_seat_name_looks_and_chips_even_at_a_full_and_locked_table():
    night = fresh("ann", "bo", "cy", seats=3).settle(bo=10).do("ann", "lock")
    before = night.seat("bo")
    change = claims.agree(asked(night, "new", "bo").table, "ann", "new", Moment(night.now, "00" * 32))
    after = night.take(change).seat("new")
    assert change.events == (Reassigned("bo", "new"),)
    kept = ("seat", "label", "chips", "wins", "colour", "picture", "hands")
    assert [getattr(after, field) for field in kept] == [getattr(before, field) for field in kept]
    assert [night.view(guest).you.news for guest in ("new", "bo")] == ["inherited", "reassigned"]
    assert night.table.claims == ()


def test_a_claimant_who_sat_down_meanwhile_moves_to_the_old_seat():
    night = asked(Night("ann", "bo", "new"), "new", "bo").apply(claims.agree, "ann", "new")
    assert [(seat.seat, seat.guest, seat.label) for seat in night.view().seats] == [(1, "ann", "Ann"), (2, "new", "Bo")]


@pytest.mark.parametrize(("seats", "seat"), [(3, 3), (2, None)])
def test_the_claimant_of_an_absent_member_takes_a_free_seat_if_there_is_one(seats, seat):
    night = fresh("ann", "bo", seats=seats).settle(bo=10).do("bo", "leave").do("cy", "sit")
    asked(night, "new", "bo").apply(claims.agree, "ann", "new")
    assert (night.view("new").you.seat, night.table.member("new").net) == (seat, 100)


def test_only_the_host_sees_and_answers_claims():
    night = asked(Night("ann", "bo"), "new", "bo")
    assert [(claim.name, claim.old_label) for claim in night.view("ann").you.claims] == [("New phone", "Bo")]
    assert (night.view("bo").you.claims, night.view("new").you.claim.old) == ((), "bo")
    with pytest.raises(Forbidden):
        night.apply(claims.agree, "new", "new")
    with pytest.raises(Forbidden):
        claims.decline(night.table, "bo", "new")


def test_a_declined_claimant_is_told_and_cannot_be_agreed_to():
    night = asked(Night("ann", "bo"), "new", "bo")
    you = night.take(claims.decline(night.table, "ann", "new")).view("new").you
    assert (you.news, you.claim, night.view("ann").you.claims) == ("claim_declined", None, ())
    with pytest.raises(NotFound):
        night.apply(claims.agree, "ann", "new")
    assert night.do("new", "sit").view("new").you.news is None


def test_a_claim_may_be_made_in_mid_round_but_agreed_only_between_rounds():
    night = asked(dealt(ann="KC 9D", house="KH 7S"), "new", "ann")
    with pytest.raises(NotNow):
        night.apply(claims.agree, "ann", "new")


def test_the_openers_rights_never_move():
    night = Night("ann", "bo").do("ann", "hand_over", guest="bo")
    asked(night, "new", "ann").apply(claims.agree, "bo", "new")
    assert [night.view(guest).you.is_opener for guest in ("ann", "new")] == [True, False]
    with pytest.raises(Forbidden):
        moderation.check_may_delete(night.table, "new")


def test_asking_twice_is_harmless_and_only_ten_may_wait():
    night = Night("ann")
    for number in range(10):
        asked(night, f"new{number}", "ann")
    assert claims.ask(night.table, "new0", "New phone", "ann") is None
    with pytest.raises(NotNow, match="Too many"):
        asked(night, "late", "ann")
    asked(night.take(claims.decline(night.table, "ann", "new5")), "late", "ann")
    assert len(night.table.claims) == len(night.view("ann").you.claims) == 10
    assert len(claims.withdraw(night.table, "late").table.claims) == 9


def test_other_claims_to_a_member_end_when_one_is_agreed():
    night = asked(asked(Night("ann", "bo"), "one", "bo"), "two", "bo").apply(claims.agree, "ann", "one")
    assert night.table.claims == ()


@pytest.mark.parametrize("old", ["bot-ada", "cy", "nobody", "bo"])
def test_a_bot_a_banned_guest_a_stranger_and_oneself_cannot_be_claimed(old):
    night = Night("ann", "bo", "cy").do("ann", "add_bot").apply(moderation.ban, "ann", "cy")
    assert [row.guest for row in claims.claimable(night.table, "bo")] == ["ann"]
    with pytest.raises(Invalid):
        asked(night, "bo", old)


def test_what_two_members_shared_counts_once():
    night = fresh("ann", "bo", "cy", betting=False).settle(bo=1, cy=1).settle(bo=1).settle(ann=1, cy=1)
    night.settle(ann=1).do("ann", "finish")
    shared = Overlap(rounds=1, wins=1, match_rounds=1, match_wins=1, matches=1, matches_won=1)
    member = asked(night, "cy", "bo").apply(claims.agree, "ann", "cy", overlap=shared).table.member("cy")
    assert (member.rounds, member.wins, member.match_rounds, member.match_score) == (3, 3, 3, 30)
    assert (member.matches, member.matches_won) == (1, 1)
    assert [place.guest for place in night.view().podium] == ["ann", "cy"]
    assert match.as_shown(night.matches[0], night.table).podium == night.view().podium


def test_nobody_has_played_more_rounds_than_the_table():
    night = fresh("ann", "bo").settle(ann=5, bo=5).settle(ann=5, bo=5).do("ann", "reassign", guest="bo", to="ann")
    assert (night.table.member("ann").rounds, night.chips) == (2, {"ann": 1020})


def test_without_rebuys_reassigning_a_debt_brings_no_chips():
    night = fresh("ann", "bo", "cy", rebuys=False, starting_chips=10).settle(bo=-10, cy=-10)
    assert night.do("ann", "reassign", guest="bo", to="cy").chips == {"ann": 10, "cy": 0}


def test_a_claimant_who_finds_no_seat_is_welcomed_and_has_left_only_after_sitting():
    night = fresh("ann", "bo", seats=2).do("bo", "leave").do("cy", "sit")
    assert asked(night, "new", "bo").apply(claims.agree, "ann", "new").view("new").you.news == "inherited"
    assert night.do("cy", "leave").do("new", "sit", "leave").view("new").you.news == "left"


def test_a_nameless_claimant_whose_ban_is_lifted_has_a_name():
    night = Night("ann", "bo")
    night.take(claims.ask(night.table, "new", "", "bo")).apply(moderation.ban, "ann", "new")
    assert night.take(moderation.lift_ban(night.table, "ann", "new")).table.member("new").label == "Bo (2)"
