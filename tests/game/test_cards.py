import pytest

from blackjack.game.cards.deck import DECK, POINTS, spoken
from blackjack.game.cards.hand import Hand, is_blackjack, is_soft, score
from blackjack.game.round import choice
from blackjack.game.rules.chips import to_chips, to_tenths
from blackjack.text.sentences import signed, written


def cards(ranks):
    return tuple(rank + "S" for rank in ranks.split())


def test_a_deck_has_52_cards_from_the_ace_of_clubs_to_the_king_of_spades():
    assert len(set(DECK)) == 52
    assert (*DECK[:5], DECK[-1]) == ("AC", "AD", "AH", "AS", "2C", "KS")
    assert sum(POINTS.values()) == 340


def test_cards_have_spoken_names():
    assert [spoken(card) for card in ("TD", "AS", "7H", "QC")] == [
        "10 of Diamonds",
        "Ace of Spades",
        "7 of Hearts",
        "Queen of Clubs",
    ]


@pytest.mark.parametrize(
    ("ranks", "total", "soft"),
    [
        ("A A 8", 20, True),
        ("A A T", 12, False),
        ("A 6 J 5", 22, False),
        ("A A A 6", 19, True),
        ("A 6", 17, True),
        ("A 4 7", 12, False),
        ("K Q", 20, False),
    ],
)
def test_a_hand_scores_its_highest_total_up_to_21_or_else_its_lowest(ranks, total, soft):
    assert (score(cards(ranks)), is_soft(cards(ranks))) == (total, soft)


def test_a_hidden_card_scores_nothing():
    assert score(("3C", None, "4D")) == 7


def test_a_blackjack_is_an_ace_and_any_ten_count_card():
    assert all(is_blackjack(cards(f"A {rank}")) for rank in "TJQK")
    assert not is_blackjack(cards("7 7 7"))


def test_a_hand_stops_at_21_and_is_bust_above():
    hand = Hand(cards("K 6"), stake=10)
    assert [(after.done, after.outcome) for after in map(hand.with_card, cards("4 5 6"))] == [
        (False, None),
        (True, None),
        (True, "bust"),
    ]


def test_two_cards_that_count_the_same_are_a_pair():
    assert [Hand(cards(ranks), 10).is_pair for ranks in ("K T", "8 8", "A 9", "2 2 2")] == [True, True, False, False]


def test_chips_are_exact_to_a_tenth():
    assert all(to_tenths(to_chips(tenths)) == tenths for tenths in range(-2000, 2000))
    assert [repr(to_chips(tenths)) for tenths in (75, 100)] == ["7.5", "10"]
    assert [written(1007.5), signed(5), signed(-2.5), signed(0)] == ["1,007.5", "+5", "−2.5", "0"]


def test_a_decision_is_read_back_as_it_was_written():
    text = choice.write(("KS", "6D"), ("hit", "stand", "surrender"), "hit")
    assert text == "6T/hsr/h"
    assert choice.read(text) == ("6T", ("hit", "stand", "surrender"), "hit")
