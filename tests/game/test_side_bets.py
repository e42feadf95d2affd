from collections import Counter
from fractions import Fraction
from itertools import product

import msgspec
import pytest

from blackjack.game.cards.deck import DECK
from blackjack.game.rules import side_bets
from blackjack.text.refusals import Invalid
from tests.support.night import Night


def table(*guests, **rules):
    return Night(*guests, **{"preset": "casino", "side_bets": True, **rules})


def shown(night, guest, viewer=None):
    return msgspec.to_builtins(night.seat(guest, viewer).side_bets)


@pytest.mark.parametrize(
    ("cards", "pair", "trio"),
    [
        ("8H 8H 8H", ("suited", 25), ("suited_trips", 100)),
        ("8H 8D 8C", ("coloured", 12), ("trips", 30)),
        ("8C 8S 2C", ("coloured", 12), (None, -1)),
        ("8H 8S 9H", ("mixed", 6), (None, -1)),
        ("8H 8H 2H", ("suited", 25), ("flush", 5)),
        ("KH QH JH", (None, -1), ("straight_flush", 40)),
        ("3C AD 2H", (None, -1), ("straight", 10)),
        ("AC QD KH", (None, -1), ("straight", 10)),
        ("KC AD 2H", (None, -1), (None, -1)),
        ("KH AH 2H", (None, -1), ("flush", 5)),
    ],
)
def test_only_the_best_line_pays(cards, pair, trio):
    night = table("ann").stack(f"{cards} 7S").do("ann", "bet", amount=10, side_bets={"pair": 1, "trio": 1})
    assert [(side.hit, side.net) for _, side in night.seat("ann").side_bets.items()] == [pair, trio]


@pytest.mark.parametrize("decks", [1, 6])
def test_the_exact_returns_agree_with_dealing_every_three_cards(decks):
    ways = {"pair": Counter(), "trio": Counter()}
    for first, second, up in product(DECK, repeat=3):
        count = decks * (decks - (second == first)) * max(decks - (up == first) - (up == second), 0)
        ways["pair"][side_bets.pair_line(first, second)] += count
        ways["trio"][side_bets.trio_line(first, second, up)] += count
    for name, counts in ways.items():
        won = sum(count * side_bets.PAYS[name].get(line, -1) for line, count in counts.items())
        assert side_bets.exact_return(name, decks) == Fraction(won, counts.total())


def test_side_bets_are_paid_when_the_round_ends_and_count_for_the_match_but_not_for_a_win():
    night = table("ann").stack("8H 8S KD QD").do("ann", "bet", amount=10, side_bets={"pair": 5, "trio": 2})
    assert night.chips == {"ann": 983}
    night.do("ann", "stand")
    assert (night.chips, night.wins, night.seat("ann").match_score) == ({"ann": 1018}, {"ann": 0}, 18)
    assert msgspec.to_builtins(night.records[0].guests[0].side_bets) == {
        "pair": {"bet": 5, "hit": "mixed", "net": 30},
        "trio": {"bet": 2, "hit": None, "net": -2},
    }
    (result,) = night.results[0]
    assert (result.stake, result.result, result.side_stake, result.side_result) == (100, 180, 70, 280)
    assert (night.seat("ann").net, night.seat("ann").verdict) == (18, "lose")


def test_a_split_leaves_the_side_bet_on_the_cards_as_first_dealt():
    night = table("ann").stack("8H 8S KD QD 2C 3C").do("ann", "bet", amount=10, side_bets={"pair": 1})
    assert night.do("ann", "split", "stand", "stand").records[0].guests[0].net == -14


def test_others_see_a_side_bets_result_only_once_they_see_both_cards():
    night = table("ann", face_up=False).stack("8H 8S KD QD 2C").do("ann", "bet", amount=10, side_bets={"pair": 1})
    assert shown(night, "ann") == {"pair": {"bet": 1, "hit": None, "net": None}}
    won = {"pair": {"bet": 1, "hit": "mixed", "net": 6}}
    assert shown(night, "ann", viewer="ann") == won
    assert shown(night.do("ann", "split"), "ann") == won


def test_a_seat_shows_the_side_bets_that_are_down_else_the_last_rounds_and_keeps_them_for_repeat():
    night = table("ann", "bo").stack("KH 9S KD QD").do("ann", "bet", amount=10, side_bets={"trio": 3})
    night.do("ann", "deal", "stand")
    assert shown(night, "ann") == {"trio": {"bet": 3, "hit": None, "net": -3}}
    assert night.view("ann").you.last_side_bets.amounts == {"trio": 3}
    assert shown(night.do("ann", "bet", amount=10), "ann") == {}


@pytest.mark.parametrize("action", ["withdraw", "finish"])
def test_side_bets_come_back_with_the_bet(action):
    night = table("ann", "bo").do("ann", "bet", amount=10, side_bets={"pair": 5})
    assert (night.chips["ann"], night.do("ann", action).chips["ann"], shown(night, "ann")) == (985, 1000, {})


def test_chips_on_a_side_bet_cannot_cover_a_double():
    night = table("ann", starting_chips=20).stack("5H 6S KD QD").do("ann", "bet", amount=10, side_bets={"pair": 1})
    assert "double" not in night.offers("ann")


@pytest.mark.parametrize(
    ("rules", "placed", "cause"),
    [
        *(({}, {"pair": amount}, "from 1 up to your bet of 10") for amount in (11, 0, -1, 1.5, 10**400, float("nan"))),
        ({}, {"lucky": 1}, "no such side bet. Choose pair or trio"),
        ({"starting_chips": 15}, {"pair": 3, "trio": 3}, "only 15 chips"),
        ({"side_bets": False}, {"pair": 1}, "no side bets"),
        ({"betting": False}, {"pair": 1}, "no side bets"),
    ],
)
def test_a_bad_side_bet_is_refused_with_its_cause(rules, placed, cause):
    with pytest.raises(Invalid, match=cause):
        table("ann", **rules).do("ann", "bet", amount=10, side_bets=placed)
