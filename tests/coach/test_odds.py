import csv
from functools import cache
from pathlib import Path

import pytest

from blackjack.coach import chart
from blackjack.coach.odds import house, odds
from blackjack.coach.odds.counts import VALUES, full_shoe
from blackjack.coach.odds.terms import Terms
from blackjack.game.rules.rules import PRESETS, Rules, changed
from blackjack.text.refusals import Invalid

CASINO, CLASSIC = Terms.of(PRESETS["casino"]), Terms.of(PRESETS["classic"])


def casino(**changes):
    return Terms.of(changed(PRESETS["casino"], changes))


def reference(name):
    return list(csv.DictReader((Path(__file__).parent / "reference" / name).read_text().splitlines()))


def test_the_houses_final_scores_match_the_reference():
    for row in reference("dealer_totals.csv"):
        up, shoe = VALUES.index(row["up"]), list(full_shoe(int(row["decks"])))
        shoe[up] -= 1
        (chances,) = house.final_scores([shoe], up, row["soft17"] == "hit")
        expected = [float(row[column]) for column in ("p17", "p18", "p19", "p20", "p21", "bust")]
        assert list(chances / chances.sum()) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("decks", [1, 6])
def test_stand_hit_and_double_match_the_reference(decks):
    rows = [row for row in reference(f"ev_{decks}deck_s17.csv") if row["stand"]]
    assert len(rows) == 540
    for row in rows:
        values = odds.values(casino(decks=decks), row["card1"] + row["card2"], row["up"], ["stand", "hit", "double"])
        assert values == pytest.approx({move: float(row[move]) for move in values}, abs=1e-6), row


@pytest.mark.parametrize(("decks", "within"), [(1, 1e-3), (6, 1e-4)])
def test_a_split_matches_the_reference_where_it_is_right_and_is_no_worse_elsewhere(decks, within):
    rows = [row for row in reference(f"ev_{decks}deck_s17.csv") if row["split"]]
    assert len(rows) == 100
    for row in rows:
        values = odds.values(casino(decks=decks), row["card1"] * 2, row["up"], ["stand", "hit", "double", "split"])
        assert values["split"] > float(row["split"]) - within, row
        if odds.best(values) == "split":
            assert values["split"] == pytest.approx(float(row["split"]), abs=within), row


def test_splitting_tens_is_valued_with_best_play_afterwards():
    assert odds.cost(odds.values(CASINO, "TT", "T", ["stand", "split"]), "split") == pytest.approx(0.51, abs=0.005)


@pytest.mark.parametrize("row", reference("overall_return.csv"), ids=lambda row: row["return"])
def test_the_overall_return_matches_the_reference(row):
    switches = {move: row[move] == "yes" for move in ("double", "split", "surrender")}
    pays = row["blackjack_pays"]
    terms = casino(decks=int(row["decks"]), hit_soft_17=row["soft17"] == "hit", blackjack_pays=pays, **switches)
    assert odds.overall_return(terms) == pytest.approx(float(row["return"]), abs=1e-4)


@pytest.mark.parametrize(("ranks", "up", "hit_soft_17"), [("245", "T", False), ("AA23", "9", True), ("444", "A", True)])
def test_longer_hands_match_a_plain_enumeration_with_the_hole_card_dealt_first(ranks, up, hit_soft_17):
    def total(cards):
        lowest = sum(value + 1 for value in cards)
        return lowest + 10 * (lowest <= 11 and 0 in cards), lowest

    def next_cards(*seen):
        left = [copies - seen.count(value) for value, copies in enumerate(full_shoe(1))]
        return [(value, copies / sum(left)) for value, copies in enumerate(left) if copies]

    @cache
    def stand(own, held):
        score, lowest = total(held)
        if score < 17 or (hit_soft_17 and (score, lowest) == (17, 7)):
            return sum(chance * stand(own, tuple(sorted((*held, card)))) for card, chance in next_cards(*own, *held))
        return 1 if score > 21 else (total(own)[0] > score) - (total(own)[0] < score)

    first, hand = VALUES.index(up), tuple(VALUES.index(rank) for rank in ranks)

    def holes(own):
        possible = [(card, chance) for card, chance in next_cards(*own, first) if total((first, card))[0] != 21]
        return [(card, chance / sum(chance for _, chance in possible)) for card, chance in possible]

    def standing(own):
        return sum(chance * stand(own, (first, hole)) for hole, chance in holes(own))

    @cache
    def best(own):
        return -1 if total(own)[0] > 21 else standing(own) if total(own)[0] == 21 else max(standing(own), hitting(own))

    def hitting(own):
        draws = [(card, p * q) for hole, p in holes(own) for card, q in next_cards(*own, first, hole)]
        return sum(chance * best(tuple(sorted((*own, card)))) for card, chance in draws)

    values = odds.values(Terms.of(Rules(hit_soft_17=hit_soft_17)), ranks, up, ["stand", "hit"])
    assert values == pytest.approx({"stand": standing(hand), "hit": hitting(hand)}, abs=1e-9)


def test_insurance_is_worth_what_the_tens_left_say():
    assert odds.values(CLASSIC, "9T", "A", ["insure", "decline"]) == pytest.approx({"insure": -2 / 49, "decline": 0})


def test_only_moves_that_the_rules_allow_are_valued():
    assert odds.allowed_moves(CLASSIC, "88") == ("stand", "hit")
    assert odds.allowed_moves(CASINO, "88") == ("stand", "hit", "double", "split", "surrender")
    assert odds.allowed_moves(CASINO, "224") == ("stand", "hit")
    assert odds.allowed_moves(CASINO, "777") == ("stand",)


@pytest.mark.parametrize(("ranks", "up"), [("5", "2"), ("TT2", "2"), ("2222", "2"), ("A" * 40, "2")])
def test_a_bust_or_impossible_hand_is_invalid(ranks, up):
    with pytest.raises(Invalid):
        odds.check_hand(CLASSIC, ranks, up)


def test_the_chart_follows_the_tables_rules():
    def row(terms, kind, hand):
        moves = next(row.moves for row in chart.chart(terms) if (row.kind, row.hand) == (kind, hand))
        return "".join({"split": "P", "surrender": "R"}.get(move, move[0].upper()) for move in moves)

    assert row(CASINO, "hard", "16") == "SSSSSHHRRR"
    assert row(CASINO, "pair", "9, 9") == "PPPPPSPPSS"
    assert row(CASINO, "hard", "11") == "DDDDDDDDDH"
    assert row(casino(hit_soft_17=True), "hard", "11") == "DDDDDDDDDD"
    assert row(CLASSIC, "hard", "11") == "HHHHHHHHHH"
