"""Several hands at once, and how deep the shoe is dealt."""

from itertools import pairwise

import msgspec
import pytest
from msgspec.structs import replace

from blackjack.game.cards.shoe import Shoe
from blackjack.game.round import play, verify
from blackjack.game.round.record import Record
from blackjack.game.round.replay import steps_of
from blackjack.game.rules.rules import PRESETS
from blackjack.text.refusals import Invalid
from tests.support.night import Heat, Night
from tests.support.random_play import GUESTS, random_night


def spread(*hands, house, then="", side_bets=None, **rules):
    """Ann alone, with 10 on each of these hands."""
    night = Night("ann", preset="casino", spots=3, side_bets=bool(side_bets), **rules)
    return night.stack(" ".join([*hands, house, then])).do(
        "ann", "bet", amount=10, spots=len(hands), side_bets=side_bets
    )


def test_each_spot_gets_both_cards_before_the_next_and_they_are_played_in_that_order():
    night = spread("TC 2C", "9D 9H", "5S 6S", house="TH 8H", then="7C KD")
    assert (night.cards("ann"), night.chips["ann"]) == (["TC 2C", "9D 9H", "5S 6S"], 970)
    played = [night.seat("ann").active_hand for move in ("hit", "stand", "stand") if night.do("ann", move)]
    assert played == [0, 1, 2]
    night.do("ann", "double")
    assert (night.outcomes["ann"], night.chips["ann"], night.wins["ann"]) == ("win push win", 1030, 1)
    [guest] = night.records[0].guests
    assert (guest.bet, guest.spots, [hand.spot for hand in guest.hands]) == (10, 3, [0, 1, 2])


def test_a_blackjack_on_any_spot_is_paid_and_the_others_play_on():
    night = spread("AC KC", "TD 6D", "AS QS", house="TH 8H")
    assert (night.outcomes["ann"], night.seat("ann").active_hand) == ("blackjack None blackjack", 1)
    night.do("ann", "surrender")
    assert (night.chips["ann"], night.results[0][0].blackjacks) == (1025, 2)


def test_the_round_is_a_win_only_if_the_hands_together_come_out_ahead():
    night = spread("TC KC", "TD 7D", house="TH 8H").do("ann", "stand", "stand")
    assert (night.outcomes["ann"], night.wins["ann"], night.seat("ann").verdict) == ("win lose", 0, "push")


def test_each_spot_has_its_own_splits_and_its_own_first_move():
    night = spread("8C 8D", "9C 9D", "TC 6C", house="TH 8H", then="8S 2C 3C 4C", split_hands=2).do("ann", "split")
    assert not night.offers("ann") & {"split", "surrender"}
    night.do("ann", "stand", "stand", "split", "stand", "stand", "surrender")
    assert [hand.spot for hand in night.seat("ann").hands] == [0, 0, 1, 1, 2]


def test_insurance_is_one_decision_for_half_of_all_the_opening_stakes():
    night = spread("TC 9C", "TD 9D", "TS 9S", house="AH KH").do("ann", "insure")
    assert (night.records[0].guests[0].insurance, night.chips["ann"]) == (15, 1000)
    assert "insure" not in spread("TC 9C", "TD 9D", "TS 9S", house="AH 5H", starting_chips=44).offers("ann")


def test_side_bets_go_with_the_first_spot():
    night = spread("TC 9C", "8D 8D", house="TH 8H", side_bets={"pair": 5})
    assert (night.seat("ann").side_bets.pair.net, night.chips["ann"]) == (-5, 975)


def test_each_spot_hides_its_own_second_card():
    night = spread("5C 6C", "TD 9D", house="TH 8H", then="2C", face_up=False).do("ann", "double")
    assert night.cards("ann") == ["5C 6C 2C", "TD ??"]


def test_the_clock_stands_on_every_spot():
    assert spread("TC 9C", "TD 9D", "TS 9S", house="TH 8H").wait(30).outcomes["ann"] == "win win win"


@pytest.mark.parametrize(
    ("rules", "bet", "says"),
    [
        ({"spots": 1}, {"spots": 2}, "rules allow one hand"),
        *[({"spots": 2}, {"spots": spots}, "rules allow 1 to 2 hands") for spots in (3, 0, -1, 1.5, 10**30)],
        ({"starting_chips": 29}, {"spots": 3}, "only 29 chips, and these hands need 30"),
        ({"starting_chips": 30, "side_bets": True}, {"spots": 3, "side_bets": {"pair": 1}}, "only 30 chips"),
    ],
)
def test_more_spots_than_the_rules_or_the_chips_allow_are_refused_with_the_reason(rules, bet, says):
    night = Night("ann", **{"spots": 3} | rules)
    with pytest.raises(Invalid, match=says):
        night.do("ann", "bet", amount=10, **bet)


def test_every_seat_is_sure_of_one_hand_and_a_bet_taken_back_frees_the_rest():
    night = Night("ann", "bo", "cy", spots=3).do("ann", "bet", amount=5, spots=3)
    with pytest.raises(Invalid, match="cards for only 2 hands"):
        night.do("bo", "bet", amount=5, spots=3)
    night.do("ann", "withdraw").do("bo", "bet", amount=5, spots=3)
    assert (night.seat("ann").spots, night.view("ann").you.last_spots, night.chips["bo"]) == (1, 3, 985)


def test_bots_and_absent_guests_play_one_spot():
    night = Night("ann", spots=3).do("ann", "add_bot").stack("TC 9C TD 9D TS 9S TH 8H")
    assert [seat.spots for seat in night.do("ann", "bet", amount=5, spots=2).view().seats] == [2, 1]
    heat = Heat("ann", "bo", spots=3).do("ann", "bet", amount=5, spots=3)
    assert (heat.seat("ann", viewer="bo").spots, heat.seat("ann", viewer="ann").spots) == (1, 3)
    heat.do("ann", "withdraw").stack("TC 9C TD 9D TH 8H").wait(30)
    assert [len(seat.hands) for seat in heat.view().seats] == [1, 1]


@pytest.mark.parametrize(("penetration", "fewest_left"), [(50, 156), (75, 78), (83, 54), (90, 32)])
def test_the_shoe_is_refilled_when_less_than_the_rest_of_the_penetration_is_left(penetration, fewest_left):
    rules = replace(PRESETS["casino"], penetration=penetration)
    for left, then in ((fewest_left, fewest_left), (fewest_left - 1, 312)):
        shoe = Shoe(6, ("6" * (left // 6) + str(left % 6)).ljust(52, "0"))
        assert play.shoe_for_deal(rules, shoe).left == then


@pytest.mark.parametrize("preset", ["classic", "casino", "european"])
def test_a_replay_adds_one_drawn_card_a_step_to_the_hand_that_it_names(preset):
    night = random_night(1, 40, preset=preset, spots=3, penetration=60, resplit_aces=True, starting_chips=10**5)
    verify.verify(night.records)
    for record in night.records:
        steps = steps_of(record)
        for before, step in pairwise(steps):
            if step.kind == "card" and step.seat:
                assert step.hands[step.seat][step.hand].cards[-1] == step.card
                held = [sum(len(hand.cards) for hand in one.hands[step.seat]) for one in (before, step)]
                assert held[1] == held[0] + 1


def fault_in(record):
    with pytest.raises(verify.Fault) as found:
        verify.verify([record])
    return str(found.value)


def test_verify_finds_forged_spots():
    [record] = spread("TC 9C", "TD 9D", house="TH 8H").do("ann", "stand", "stand").records
    [guest] = record.guests
    moved = (guest.hands[0], replace(guest.hands[1], spot=0))
    assert verify.checks_out(record)
    assert "does not allow" in fault_in(replace(record, rules=replace(record.rules, spots=1)))
    assert "does not allow" in fault_in(replace(record, guests=(replace(guest, spots=10**9),)))
    assert "guest's chips" in fault_in(replace(record, guests=(replace(guest, chips=15),)))
    assert "the play of seat 1" in fault_in(replace(record, guests=(replace(guest, hands=moved),)))
    [full] = random_night(1, 1, guests=len(GUESTS) - 1, spots=3).records
    crowded = tuple(replace(one, spots=2) for one in full.guests)
    assert "has cards for" in fault_in(replace(full, guests=crowded))


def test_a_record_from_before_there_were_spots_verifies():
    for record in random_night(2, 20, preset="casino").records:
        old = msgspec.to_builtins(record)
        del old["rules"]["spots"], old["rules"]["penetration"]
        for guest in old["guests"]:
            del guest["spots"]
            for hand in guest["hands"]:
                del hand["spot"]
        assert verify.checks_out(msgspec.convert(old, Record))
