"""The odds under regional rules, and from a partly dealt shoe."""

import csv
import random
from functools import cache
from math import isfinite
from pathlib import Path

import pytest

from blackjack.coach import chart
from blackjack.coach.odds import odds
from blackjack.coach.odds.counts import VALUES, full_shoe
from blackjack.coach.odds.terms import Terms
from blackjack.game.rules import rules
from blackjack.text.refusals import Invalid

PLAYS = ("stand", "hit", "double")


def reference(name):
    return list(csv.DictReader((Path(__file__).parent / "reference" / name).read_text().splitlines()))


def terms(preset="casino", shoe=None, **changes):
    return Terms.of(rules.changed(rules.preset(preset), changes), shoe)


def chart_row(of, kind, hand):
    moves = next(row.moves for row in chart.chart(of) if (row.kind, row.hand) == (kind, hand))
    return "".join({"split": "P", "surrender": "R"}.get(move, move[0].upper()) for move in moves)


@pytest.mark.parametrize("row", reference("regional_return.csv"), ids=lambda row: row["return"])
def test_the_return_under_regional_rules_matches_the_reference(row):
    fields = rules.from_text({field: text for field, text in row.items() if field != "return"})
    assert odds.overall_return(terms(**fields)) == pytest.approx(float(row["return"]), abs=1e-4)


def test_moves_from_a_partly_dealt_shoe_match_the_reference():
    for row in reference("ev_part_shoe.csv"):
        shoe = tuple(map(int, row["shoe"].split(",")))
        values = odds.values(terms(shoe=shoe), row["hand"].replace(",", ""), row["up"], PLAYS)
        assert values == pytest.approx({move: float(row[move]) for move in PLAYS}, abs=2e-6), row


@pytest.mark.parametrize("decks", [1, 6])
def test_without_a_hole_card_a_late_blackjack_takes_the_whole_stake(decks):
    for row in reference(f"ev_{decks}deck_s17.csv"):
        if row["stand"]:
            ranks = row["card1"] + row["card2"]
            maker = {"A": "T", "T": "A"}.get(row["up"])
            late = (full_shoe(decks)[VALUES.index(maker)] - ranks.count(maker)) / (52 * decks - 3) if maker else 0
            expected = {move: (1 - late) * float(row[move]) - late * (1 + (move == "double")) for move in PLAYS}
            values = odds.values(terms(decks=decks, hole_card=False), ranks, row["up"], PLAYS)
            assert values == pytest.approx(expected, abs=2e-6), row


def test_without_a_hole_card_a_blackjack_may_be_pushed_and_a_surrender_always_costs_half():
    late = terms(hole_card=False)
    assert odds.values(late, "AT", "A", ["stand"]) == {"stand": pytest.approx(1.5 * (1 - 95 / 309))}
    assert odds.values(late, "6T", "A", ["surrender"]) == {"surrender": -0.5}


def test_no_hole_card_costs_what_published_tables_say():
    european = odds.overall_return(terms("european"))
    assert european == pytest.approx(-0.0061, abs=1e-4)
    assert odds.overall_return(terms("european", hole_card=True)) - european == pytest.approx(0.0011, abs=1e-4)


def test_the_european_chart_risks_no_second_stake_against_a_ten_or_an_ace():
    assert chart_row(terms("european"), "hard", "11") == "DDDDDDDDHH"
    assert chart_row(terms("european"), "pair", "8, 8") == "PPPPPPPPHH"
    assert chart_row(terms("european"), "pair", "A, A") == "PPPPPPPPPH"
    assert chart_row(terms("european"), "soft", "18") == "SSSSSSSHHH"


def test_the_chart_splits_less_without_doubling_afterwards():
    assert chart_row(terms(), "pair", "4, 4") == "HHHPPHHHHH"
    assert chart_row(terms(double_after_split=False), "pair", "4, 4") == "HHHHHHHHHH"


def test_each_further_hand_adds_less_to_a_good_split():
    two, three, four = (odds.values(terms(split_hands=most), "88", "6", ["split"])["split"] for most in (2, 3, 4))
    assert three - two > four - three > 0


@pytest.mark.parametrize(
    ("double_on", "doubling"), [("any", "35 45 46 56 A8 57"), ("9-11", "45 46 56"), ("10-11", "46 56")]
)
def test_only_hands_in_the_range_may_double(double_on, doubling):
    hands = ["35", "45", "46", "56", "A8", "57"]
    limited = terms(double_on=double_on)
    assert [hand for hand in hands if "double" in odds.allowed_moves(limited, hand)] == doubling.split()


def test_whole_decks_as_a_shoe_give_the_return_of_that_many_decks():
    assert odds.overall_return(terms(shoe=full_shoe(1))) == pytest.approx(odds.overall_return(terms(decks=1)), abs=1e-9)


@pytest.mark.parametrize(
    ("shoe", "ranks", "up"),
    [
        ((26, *[0] * 9), "A" * 12, "A"),
        ((24, 1, 1, *[0] * 7), "2" + "A" * 15, "3"),
        ((0, 0, 9, 0, 3, 0, 0, 2, 0, 12), "5T", "8"),
    ],
)
def test_standing_on_a_thin_shoe_matches_a_plain_enumeration_that_refills_it(shoe, ranks, up):
    def score(cards):
        lowest = sum(VALUES.index(rank) + 1 for rank in cards)
        return lowest + 10 * (lowest <= 11 and "A" in cards)

    @cache
    def stand(held):
        if score(held) >= 17:
            return 1 if score(held) > 21 else (score(ranks) > score(held)) - (score(ranks) < score(held))
        source = shoe if len(ranks + held) < sum(shoe) else full_shoe(8)
        left = {rank: copies - (ranks + held).count(rank) for rank, copies in zip(VALUES, source, strict=True)}
        drawn = (copies * stand("".join(sorted(held + rank))) for rank, copies in left.items() if copies)
        return sum(drawn) / sum(left.values())

    assert odds.values(terms(decks=8, shoe=shoe), ranks, up, ["stand"])["stand"] == pytest.approx(stand(up), abs=1e-9)


def test_any_shoe_that_is_accepted_gives_possible_values():
    chance = random.Random(21)
    for _ in range(60):
        kept = chance.sample(range(10), chance.randint(1, 4))
        shoe = tuple(chance.randint(26 // len(kept) + 1, 32) if value in kept else 0 for value in range(10))
        thin = terms(decks=8, shoe=shoe, hole_card=chance.random() < 0.5, resplit_aces=True)
        first, second, up = (VALUES[chance.choice(kept)] for _ in range(3))
        try:
            odds.check_hand(thin, first + second, up)
        except Invalid:
            continue
        values = odds.values(thin, first + second, up, odds.allowed_moves(thin, first + second))
        assert all(isfinite(value) and abs(value) <= 8 for value in values.values()), (shoe, values)


def test_a_shoe_of_tens_pushes_and_one_sure_to_give_the_house_a_blackjack_has_no_odds():
    assert odds.overall_return(terms(shoe=(*[0] * 9, 30))) == pytest.approx(0)
    one_ace = terms(shoe=(1, *[0] * 8, 30), split=False)
    assert odds.overall_return(one_ace) == pytest.approx((2 * 1.5 - 2) / 31)
    with pytest.raises(Invalid):
        odds.check_hand(one_ace, "TT", "A")


def test_tables_that_differ_only_in_stakes_or_clocks_share_their_terms():
    assert terms(min_bet=50, turn_seconds=5, shoe=full_shoe(6)) == terms() != terms(hole_card=False)


def test_the_key_under_which_practice_is_stored_never_changes():
    assert terms("european").key == "6 False 1.5 True True False False 9-11 True 4 False"
    assert terms("classic").key == "1 False 1.0 False False False True any True 4 False"
