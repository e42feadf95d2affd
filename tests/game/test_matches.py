import pytest
from msgspec.structs import replace

from blackjack.game.round.verify import Fault, verify
from blackjack.game.rules.rules import Rules
from blackjack.game.view.standings import standings_of
from blackjack.text.refusals import Forbidden, Invalid, NotNow
from tests.support.night import Night, fresh


def places(podium):
    return [(place.place, place.guest, place.score) for place in podium]


def titles(night):
    return {row.guest: (row.matches, row.matches_won) for row in standings_of(night.table).guests}


def test_the_minimum_doubles_up_to_the_maximum_and_says_when():
    rules = Rules(min_bet=25, max_bet=150, raise_every=2)
    assert [rules.minimum(played) for played in (0, 1, 2, 3, 4, 6, 8, 10**9)] == [25, 25, 50, 50, 100, 150, 150, 150]
    assert [rules.rounds_until_raise(played) for played in range(7)] == [2, 1, 2, 1, 2, 1, None]


def test_a_bet_must_meet_the_raised_minimum():
    night = fresh("ann", raise_every=1).settle(ann=5)
    assert (night.view().min_bet, night.view().rounds_until_raise) == (10, 1)
    with pytest.raises(Invalid, match="from 10 to 500"):
        night.do("ann", "bet", amount=5)


def test_the_last_round_of_a_match_raises_nothing_and_a_rematch_starts_low():
    night = fresh("ann", raise_every=1, match_rounds=2).settle(ann=5)
    assert night.view().rounds_until_raise is None
    assert night.settle(ann=10).view().min_bet == 10
    assert night.do("ann", "rematch").view().min_bet == 5


def test_a_guest_rebuys_until_they_cover_the_minimum_as_a_bot_does_by_itself():
    night = fresh("ann", starting_chips=5, raise_every=1).settle(ann=-5).do("ann", "rebuy", "rebuy").settle(ann=-10)
    night.do("ann", "add_bot", *["rebuy"] * 4)
    assert "rebuy" not in night.offers("ann")
    night.stack("9C 7C 9D 7D QH AH").do("ann", "bet", amount=20)
    assert (night.records[-1].guests[1].bet, night.player("bot-ada").rebuys) == (20, 3)


def test_without_rebuys_a_guest_who_cannot_cover_the_minimum_is_out_and_not_awaited():
    night = fresh("ann", "bo", rebuys=False, starting_chips=10).settle(bo=-6)
    assert (night.seat("bo").out, night.turn, night.offers("bo")) == (True, ["ann"], {"sit_out", "leave"})
    with pytest.raises(NotNow, match="you are out"):
        night.do("bo", "bet", amount=5)


def test_a_guest_who_is_all_in_is_not_out():
    night = Night("ann", rebuys=False, starting_chips=10).deal(ann="KC 9D", house="KH 7S")
    assert (night.chips, night.seat("ann").out) == ({"ann": 0}, False)


def test_a_bot_that_is_out_stops_betting():
    night = fresh("ann", rebuys=False, starting_chips=5).do("ann", "add_bot")
    night.stack("KC KD 9D 7D QH 7H").do("ann", "bet", amount=5).do("ann", "stand").do("bot-ada", "stand")
    assert [guest.guest for guest in night.settle(ann=5).records[-1].guests] == ["ann"]


def test_a_match_ends_early_when_the_raise_puts_the_last_person_out_and_keeps_who_is_out():
    night = fresh("ann", rebuys=False, starting_chips=12, raise_every=1).settle(ann=-5)
    assert (night.view().phase, night.view().min_bet, night.seat("ann").out) == ("finished", 10, True)
    assert not night.do("ann", "rematch").seat("ann").out


def test_a_match_ends_early_when_the_last_person_who_is_in_leaves_but_only_if_somebody_is_out():
    assert fresh("ann", rebuys=False).settle(ann=5).do("ann", "leave").view().phase == "betting"
    night = fresh("ann", "bo", rebuys=False, starting_chips=10).settle(bo=-10).do("ann", "leave")
    assert (night.view().phase, len(night.matches)) == ("finished", 1)


def test_a_guest_who_is_out_keeps_a_place_however_few_rounds_they_played():
    night = fresh("ann", "bo", "cy", rebuys=False, starting_chips=10).settle(bo=-10)
    night.settle(ann=5, cy=5).settle(ann=5).settle(ann=5).do("ann", "finish")
    assert places(night.view().podium) == [(1, "ann", 15), (2, "bo", -10)]


def test_every_match_with_a_round_is_kept_with_its_rounds_and_podium():
    night = fresh("ann", "bo", match_rounds=2).settle(ann=5, bo=9).settle(ann=5).do("bo", "rematch")
    night.do("ann", "finish", "rematch").settle(ann=7, bo=7).do("ann", "finish")
    assert [(kept.number, kept.first_round, kept.last_round) for kept in night.matches] == [(1, 1, 2), (2, 3, 3)]
    assert places(night.matches[0].podium) == [(1, "ann", 10), (2, "bo", 9)]
    assert (night.matches[1].finished_at, night.view().match_number) == ("2027-01-15T08:00:00Z", 2)
    assert titles(night) == {"ann": (2, 2), "bo": (2, 1)}


def test_a_win_is_no_title_unless_two_people_were_ranked():
    night = fresh("ann", match_rounds=1).do("ann", "add_bot").stack("AC KC AD KD QH 7H").do("ann", "bet", amount=9)
    assert (night.view().winners, titles(night)) == (("ann",), {"ann": (1, 0), "bot-ada": (1, 0)})


def test_only_the_host_changes_rules_with_a_rematch_and_the_new_starting_chips_count():
    night = fresh("ann", "bo", match_rounds=1).settle(ann=5)
    with pytest.raises(Forbidden):
        night.do("bo", "rematch", rules={"starting_chips": 50})
    assert night.do("ann", "rematch", rules={"starting_chips": 50}).chips == {"ann": 50, "bo": 50}


def test_seats_cannot_go_below_a_taken_seats_number():
    night = Night("ann", "bo", "cy").do("bo", "leave").do("ann", "finish")
    with pytest.raises(Invalid, match="Seat 3 is taken"):
        night.do("ann", "rematch", rules={"seats": 2})


def test_the_last_round_is_never_shown_by_the_next_matchs_rules():
    night = fresh("ann", match_rounds=1).settle(ann=10).do("ann", "rematch", rules={"blackjack_pays": "3:2"})
    assert (night.seat("ann").net, night.settle(ann=10).seat("ann").net) == (None, 15)


@pytest.mark.parametrize(
    ("rematches", "cards"),
    [
        ([{"face_up": True}], 100),
        ([{"decks": 1}], 52),
        ([{"decks": 3}], 156),
        ([{"reshuffle": "cut_card"}], 104),
        ([{"decks": 3}, {"decks": 2}], 100),
    ],
)
def test_the_shoe_carries_on_unless_decks_or_reshuffle_differ_from_the_last_round(rematches, cards):
    night = Night("ann", decks=2, secrets="shoe2").do("ann", "bet", amount=5).wait(30)
    assert night.view().shoe.left == 100
    for changes in rematches:
        night.do("ann", "finish").do("ann", "rematch", rules=changes)
    assert night.view().shoe.left == cards
    night.do("ann", "bet", amount=5).wait(30)
    assert sum(map(int, night.records[1].deal.shoe)) == cards
    verify(night.records)


def test_a_shoe_that_carried_on_under_a_new_rule_for_reshuffling_does_not_verify():
    first, second = Night("ann").do("ann", "bet", amount=5).wait(30).do("ann", "bet", amount=5).wait(30).records
    with pytest.raises(Fault, match="Round 2: the shoe does not follow"):
        verify([first, replace(second, rules=replace(second.rules, reshuffle="cut_card"))])


def test_new_decks_count_before_any_round_was_played():
    night = Night("ann").do("ann", "finish").do("ann", "rematch", rules={"decks": 4}).do("ann", "bet", amount=5)
    assert night.table.round.deal.opening_counts == "4" * 52
