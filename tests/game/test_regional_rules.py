import pytest

from blackjack.game.round.choice import MOVES
from blackjack.game.round.replay import steps_of
from blackjack.game.rules import rules
from blackjack.text.refusals import NotNow
from tests.support.night import casino, dealt


def european(house, then="", **hands):
    return dealt(house, then, preset="european", **hands)


def moves(night, guest="ann"):
    return night.offers(guest) & set(MOVES)


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("vegas_strip", {"decks": 4, "surrender": False}),
        ("downtown", {"decks": 2, "hit_soft_17": True, "surrender": False}),
        ("atlantic_city", {"decks": 8}),
        ("european", {"hole_card": False, "double_on": "9-11", "surrender": False}),
    ],
)
def test_a_regional_preset_is_casino_with_a_few_changes(name, changes):
    assert rules.preset(name) == rules.changed(rules.preset("casino"), changes)
    assert rules.preset_of(rules.changed(rules.preset(name), {"min_bet": 50, "side_bets": True})) == name


@pytest.mark.parametrize(
    ("cards", "allowed_on"),
    [
        ("5C 3D", {"any"}),
        ("5C 4D", {"any", "9-11"}),
        ("5C 5D", {"any", "9-11", "10-11"}),
        ("5C 6D", {"any", "9-11", "10-11"}),
        ("5C 7D", {"any"}),
        ("AC 8D", {"any"}),
        ("AC 9D", {"any"}),
    ],
)
def test_a_range_for_doubling_means_hands_that_are_not_soft(cards, allowed_on):
    nights = {on: casino(ann=cards, house="9H 7S", rules={"double_on": on}) for on in rules.options("double_on")}
    assert {on for on, night in nights.items() if "double" in moves(night)} == allowed_on


@pytest.mark.parametrize("allowed", [True, False])
def test_doubling_after_a_split_is_a_rule(allowed):
    night = casino(ann="8C 8D", house="9H 7S", then="3C", rules={"double_after_split": allowed}).do("ann", "split")
    assert ("double" in moves(night)) == allowed


@pytest.mark.parametrize("most", [2, 3, 4])
def test_a_guest_splits_into_no_more_hands_than_the_rule_says(most):
    night = casino(ann="8C 8D", house="9H 7S", then="8H 8S 8C", rules={"split_hands": most})
    night.do("ann", *["split"] * (most - 1))
    assert (len(night.cards("ann")), moves(night)) == (most, {"hit", "stand", "double"})


def test_a_new_pair_of_split_aces_is_offered_split_and_stand_only_with_resplit_aces():
    cards = {"ann": "AC AD", "house": "9H 8S", "then": "AH 5C 6C 7C"}
    assert casino(**cards).do("ann", "split").cards("ann") == ["AC AH", "AD 5C"]
    night = casino(**cards, rules={"resplit_aces": True}).do("ann", "split")
    assert moves(night) == {"split", "stand"}
    assert night.do("ann", "split").cards("ann") == ["AC 5C", "AH 6C", "AD 7C"]
    assert night.outcomes == {"ann": "lose push win"}


@pytest.mark.parametrize("limit", [{"split_hands": 2}, {"starting_chips": 25}])
def test_split_aces_that_cannot_be_split_again_stand_by_rule(limit):
    night = casino(ann="AC AD", house="9H 8S", then="AH AS", rules={"resplit_aces": True, **limit}).do("ann", "split")
    assert [move.action for move in night.records[0].moves] == ["split"]


def test_a_refused_move_blames_the_chips_only_when_they_are_the_cause():
    poor = {"starting_chips": 10, "double_on": "10-11"}
    with pytest.raises(NotNow, match=r"chips to double\. Choose Hit, Stand or Surrender"):
        casino(ann="5C 6D", house="9H 7S", rules=poor).do("ann", "double")
    with pytest.raises(NotNow, match="isn't allowed here"):
        casino(ann="5C 7D", house="9H 7S", rules=poor).do("ann", "double")


def test_without_a_hole_card_the_house_shows_one_card_and_always_draws_its_second():
    night = european(ann="KC 6D", house="5H", then="KD 2S")
    assert night.house == "5H"
    assert night.do("ann", "hit").house == "5H 2S"


def test_without_a_hole_card_a_blackjack_wins_at_once_against_a_low_card():
    assert european(ann="AC KD", bo="9C 9D", house="9H").outcomes["ann"] == "blackjack"


@pytest.mark.parametrize(("second", "outcome", "chips"), [("AS", "push", 1000), ("5S", "blackjack", 1015)])
def test_a_blackjack_is_turned_up_and_waits_for_the_houses_second_card(second, outcome, chips):
    night = european(ann="AC KD", bo="KC 6D", house="KH", then=f"QD {second}", rules={"face_up": False})
    assert (night.cards("ann"), night.outcomes["ann"], night.turn) == (["AC KD"], "None", ["bo"])
    night.do("bo", "hit")
    assert (night.outcomes["ann"], night.chips["ann"], night.house) == (outcome, chips, f"KH {second}")


def test_a_late_house_blackjack_takes_doubles_and_splits_and_beats_any_other_21():
    night = european(ann="5C 6D", bo="AC AD", house="KH", then="KC KD QD AS").do("ann", "double").do("bo", "split")
    assert (night.outcomes, night.chips) == ({"ann": "lose", "bo": "lose lose"}, {"ann": 980, "bo": 980})


def test_without_a_hole_card_insurance_is_settled_by_the_second_card_and_a_surrender_costs_half():
    night = european(ann="KC 9D", bo="KD 6C", house="AH", then="KS", rules={"surrender": True})
    night.do("ann", "insure").do("bo", "decline").do("ann", "stand").do("bo", "surrender")
    assert night.chips == {"ann": 1000, "bo": 995}


def test_a_replay_without_a_hole_card_hides_nothing_and_lets_a_blackjack_wait():
    steps = steps_of(european(ann="AC KD", bo="KC 9D", house="KH", then="9S").do("bo", "stand").records[0])
    assert [(step.kind, step.house.cards) for step in steps[-4:]] == [
        ("card", ("KH",)),
        ("move", ("KH",)),
        ("card", ("KH", "9S")),
        ("showdown", ("KH", "9S")),
    ]
    assert [step.hands[1][0].outcome for step in steps[-3:]] == [None, None, "blackjack"]


def test_a_guest_who_waits_is_told_which_moves_their_turn_will_bring():
    night = casino(ann="KC 9D", bo="8C 8D", house="9H 7S")
    ahead = night.view("bo").you.moves_ahead
    assert night.view("ann").you.moves_ahead == ()
    assert set(ahead) == moves(night.do("ann", "stand"), "bo") == {"hit", "stand", "double", "split", "surrender"}
