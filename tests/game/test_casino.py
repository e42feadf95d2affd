import pytest

from blackjack.text.refusals import NotNow
from tests.support.night import Night, casino, dealt

EXTRAS = {"double", "split", "surrender", "insure"}


@pytest.mark.parametrize(("pays", "bet", "won"), [("3:2", 5, 7.5), ("6:5", 1, 1.2), ("1:1", 5, 5), ("6:5", 7, 8.4)])
def test_a_blackjack_pays_exact_chips(pays, bet, won):
    night = casino(ann="AS KD", house="9H 7S", bet=bet, rules={"blackjack_pays": pays, "min_bet": 1})
    assert (night.records[0].guests[0].net, night.chips["ann"]) == (won, 1000 + won)


def test_classic_offers_none_of_the_casinos_moves():
    assert not dealt(ann="8C 8D", house="AH 7S").offers("ann") & EXTRAS


def test_the_house_hits_soft_17_but_not_hard_17():
    night = casino(ann="KH 9C", house="6H AS", then="KD", rules={"hit_soft_17": True}).do("ann", "stand")
    assert night.house == "6H AS KD"


def test_a_double_doubles_the_stake_takes_one_card_and_stands():
    night = casino(ann="5C 4D", house="KH 6S", then="2C KD").do("ann", "double")
    assert (night.cards("ann"), night.chips, night.seat("ann").hands[0].bet) == (["5C 4D 2C"], {"ann": 1020}, 20)


def test_after_a_hit_there_is_no_double_split_or_surrender():
    assert not casino(ann="2C 2D", house="KH 6S", then="2H").do("ann", "hit").offers("ann") & EXTRAS


def test_one_split_hand_wins_while_the_other_loses():
    night = casino(ann="8C 8D", house="KH 8S", then="AC 9C").do("ann", "split", "stand", "stand")
    assert (night.cards("ann"), night.outcomes) == (["8C AC", "8D 9C"], {"ann": "win lose"})
    assert (night.chips, night.wins) == ({"ann": 1000}, {"ann": 0})


def test_the_second_split_hand_gets_its_card_only_when_its_turn_comes():
    night = casino(ann="KC TD", house="9H 8S", then="2C 3C 4C").do("ann", "split", "hit")
    assert (night.cards("ann"), night.seat("ann").active_hand) == (["KC 2C 3C", "TD"], 0)
    night.do("ann", "stand")
    assert (night.cards("ann"), night.seat("ann").active_hand) == (["KC 2C 3C", "TD 4C"], 1)


def test_a_pair_can_be_split_again_up_to_four_hands():
    night = casino(ann="8C 8D", house="KH 7S", then="8H 8S 8C").do("ann", "split", "split", "split")
    assert (night.cards("ann"), night.chips) == (["8C 8C", "8S", "8H", "8D"], {"ann": 960})
    assert "split" not in night.offers("ann")


def test_split_aces_take_one_card_each_and_stand():
    night = casino(ann="AC AD", house="KH 7S", then="AH 2C").do("ann", "split")
    assert (night.cards("ann"), night.outcomes) == (["AC AH", "AD 2C"], {"ann": "lose lose"})


def test_21_after_a_split_is_no_blackjack():
    night = casino(ann="AC AD", house="KH 7S", then="KC QC").do("ann", "split")
    assert (night.outcomes, night.chips, night.wins) == ({"ann": "win win"}, {"ann": 1020}, {"ann": 1})
    assert not night.results[0][0].blackjacks


def test_a_split_hand_may_double_but_not_surrender():
    assert casino(ann="8C 8D", house="KH 7S", then="3C").do("ann", "split").offers("ann") & EXTRAS == {"double"}


def test_one_deck_holds_at_most_ten_hands():
    hands = {
        "ann": "KC KD",
        "bo": "8C 8D",
        **{name: f"{rank}C {rank}D" for name, rank in zip("cdefg", "23456", strict=True)},
    }
    night = casino(house="9H 7S", then="KH KS 2H 2S 3H 3S", rules={"decks": 1, "all_at_once": True}, **hands)
    night.do("ann", "split", "split")
    assert "split" in night.offers("bo")
    assert "split" not in night.do("ann", "split").offers("bo")


def test_two_decks_hold_at_most_21_hands():
    names, tens = "abcdefg", [rank + suit for rank in "TJQK" for suit in "CDHS"] * 2
    hands = {name: f"{tens.pop()} {tens.pop()}" for name in names}
    night = casino(house="9H 7S", then=" ".join(tens), rules={"decks": 2, "all_at_once": True}, **hands)
    for name in names:
        night.do(name, "split", "split")
    assert night.cards("a")[0][0] in "TJQK"
    assert night.offers("a") & EXTRAS == {"double"}


@pytest.mark.parametrize("move", ["double", "split"])
def test_double_and_split_are_offered_only_to_a_guest_who_can_cover_them(move):
    night = casino(ann="8C 8D", house="KH 7S", rules={"starting_chips": 19})
    with pytest.raises(NotNow, match=f"You don't have the chips to {move}"):
        night.do("ann", move)


def test_everyone_decides_on_insurance_at_once_before_the_check():
    night = casino(ann="9C 8D", bo="9H 8S", house="AH KS")
    assert (night.view().phase, night.turn) == ("insurance", ["ann", "bo"])
    night.do("bo", "insure")
    assert (night.house, night.chips["bo"]) == ("AH ??", 985)
    assert night.do("ann", "decline").chips == {"ann": 990, "bo": 1000}


def test_insurance_with_a_blackjack_of_ones_own_pays_even_money_either_way():
    with_it, without = (casino(ann="AC KD", house=house).do("ann", "insure") for house in ("AH KS", "AH 9S"))
    assert with_it.chips == without.chips == {"ann": 1010}
    assert (with_it.wins, without.wins) == ({"ann": 0}, {"ann": 1})


def test_insurance_is_lost_when_the_house_has_no_blackjack_and_play_goes_on():
    night = casino(ann="KC KD", house="AH 8S", bet=5).do("ann", "insure", "stand")
    assert (night.records[0].guests[0].insurance, night.records[0].guests[0].net) == (2.5, 2.5)


def test_a_guest_who_cannot_cover_insurance_is_not_asked():
    night = casino(ann="KC 9D", house="AH 8S", rules={"starting_chips": 14})
    assert night.view().phase == "playing"
    with pytest.raises(NotNow):
        night.do("ann", "insure")


def test_a_surrender_loses_half_the_bet_and_the_house_does_not_draw():
    night = casino(ann="KC 6D", house="KH 2S", bet=5).do("ann", "surrender")
    assert (night.outcomes, night.chips, night.house) == ({"ann": "surrender"}, {"ann": 997.5}, "KH 2S")


def test_without_betting_only_split_is_offered_and_each_hand_counts_as_one_chip():
    night = casino(ann="8C 8D", house="AH 7S", then="AC KC", bet=None, rules={"betting": False})
    assert night.offers("ann") & EXTRAS == {"split"}
    night.do("ann", "split", "stand", "stand")
    assert (night.outcomes, night.wins, night.chips) == ({"ann": "win push"}, {"ann": 1}, {"ann": 1000})


def test_all_at_once_no_guest_waits_for_another():
    night = casino(ann="KC 6D", bo="2C 3D", house="KH 7S", then="4C", rules={"all_at_once": True})
    assert night.do("bo", "hit").turn == ["ann", "bo"]
    assert night.do("bo", "stand").turn == ["ann"]


def test_bots_bet_the_minimum_only_while_a_persons_bet_is_down():
    night = Night("ann", "bo").do("ann", "add_bot")
    assert (night.turn, night.seat("bot-ada").bet) == (["ann", "bo"], None)
    assert night.do("ann", "bet", amount=50).seat("bot-ada").bet == 5
    assert night.do("ann", "withdraw").seat("bot-ada").bet is None


def test_a_bot_sends_no_seed_and_is_due_after_a_pause_even_with_no_clock():
    night = Night("ann", turn_seconds=0).do("ann", "add_bot").stack("KC 9D 2C 3C KH 7S")
    night.do("ann", "bet", amount=5, seed="x").do("ann", "stand")
    assert (night.table.round.deal.seeds, night.view().seconds_left) == (("x", ""), None)
    assert 0.5 < night.table.due - night.now < 2
