"""A move is a mistake only if it is neither the best for those cards nor the chart's."""

from functools import cache

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack.coach import chart
from blackjack.coach.judging import mistakes, scoring
from blackjack.coach.judging.mistakes import Stretch
from blackjack.coach.odds import odds
from blackjack.coach.odds.counts import full_shoe, less, packed
from blackjack.coach.odds.terms import Terms
from blackjack.game.round.choice import Choice
from blackjack.game.rules import rules
from tests.support.night import Night, casino

CLASSIC = Terms.of(rules.preset("classic"))
CASINO = Terms.of(rules.preset("casino"))
PLAIN = ("hit", "stand")
POINTS = dict(zip("A23456789TJQK", [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10], strict=True))


@cache
def printed_chart(terms):
    return {(row.kind, row.hand): row.cells for row in chart.chart(terms)}


def cell(terms, kind, hand, up):
    return printed_chart(terms)[kind, hand]["23456789TA".index(up)]


def as_a_guest_reads_it(view, pairs_by_total):
    """From the chart as its page shows it, and none of the coach's own reading."""
    offered = view.you.actions
    if "decline" in offered:
        return "decline"
    hand = view.own_seat.hands[view.own_seat.active_hand or 0]
    points = [POINTS[card[0]] for card in hand.cards]
    rows = [("soft" if hand.score != sum(points) else "hard", str(hand.score))]
    if points == points[:1] * 2:
        card = "A" if points[0] == 1 else points[0]
        rows.insert(1 if pairs_by_total and "split" not in offered else 0, ("pair", f"{card}, {card}"))
    printed = printed_chart(Terms.of(view.rules))
    column = (POINTS[view.house.cards[0][0]] - 2) % 10
    moves = next((printed[row][column] for row in rows if row in printed), ())
    return next((move for move in moves if move in offered), "stand")


def decisions_of(night, guest):
    """What their mistakes cost, how many decisions they made, and how many were right."""
    theirs = [[one for one in results if one.guest == guest] for results in night.results]
    score = scoring.score([Stretch(night.table.rules, [msgspec.json.encode(one).decode() for one in theirs])])
    return score.cost, score.decisions, score.decisions - score.mistakes


@settings(max_examples=25, deadline=None)
@given(
    preset=st.sampled_from(["classic", "casino"]),
    changes=st.fixed_dictionaries(
        {},
        optional={
            "double": st.booleans(),
            "split": st.booleans(),
            "surrender": st.booleans(),
            "insurance": st.booleans(),
            "hole_card": st.booleans(),
            "double_on": st.sampled_from(rules.options("double_on")),
            "double_after_split": st.booleans(),
            "split_hands": st.integers(2, 4),
            "resplit_aces": st.booleans(),
            "starting_chips": st.sampled_from([10, 20, 1000]),
        },
    ),
    secrets=st.integers(1, 10**9),
    pairs_by_total=st.booleans(),
)
def test_playing_by_the_chart_costs_nothing(preset, changes, secrets, pairs_by_total):
    night = Night("ann", preset=preset, secrets=secrets, **changes)
    for _ in range(60):
        if "rebuy" in night.offers("ann"):
            night.do("ann", "rebuy")
        night.do("ann", "bet", amount=10 if night.chips["ann"] >= 10 else 5)
        while (view := night.view("ann")).in_play:
            night.do("ann", as_a_guest_reads_it(view, pairs_by_total))
    cost, made, right = decisions_of(night, "ann")
    assert (cost, right) == (0, made)
    assert made > 30


def test_both_the_charts_move_and_the_best_one_are_right_where_they_differ():
    by_chart, best = (mistakes.verdict(CLASSIC, "2", Choice("3T", PLAIN, move)) for move in ("stand", "hit"))
    assert cell(CLASSIC, "hard", "13", "2") == ("stand",)
    assert by_chart.values["stand"] < by_chart.values["hit"]
    for verdict in (by_chart, best):
        assert (verdict.right, verdict.cost, verdict.best, verdict.chart) == (True, 0, "hit", "stand")
        assert verdict.both_right.startswith("The chart's Stand is right too, though Hit")


def test_the_chart_is_read_by_total_for_any_number_of_cards():
    verdict = mistakes.verdict(CASINO, "T", Choice("457", PLAIN, "hit"))
    assert (verdict.right, verdict.best, verdict.chart) == (True, "stand", "hit")


def test_any_other_move_costs_its_gap_to_the_best_one_and_not_to_the_charts():
    verdict = mistakes.verdict(CASINO, "4", Choice("2T", (*PLAIN, "double"), "double"))
    assert (verdict.right, verdict.best, verdict.chart) == (False, "hit", "stand")
    assert verdict.cost == verdict.values["hit"] - verdict.values["double"]


def test_a_cell_says_what_to_do_when_its_move_is_not_offered():
    assert cell(CASINO, "soft", "18", "4") == ("double", "stand")
    assert cell(CASINO, "hard", "11", "4") == ("double", "hit")
    assert cell(CASINO, "hard", "16", "T") == ("surrender", "hit")
    assert cell(CASINO, "pair", "8, 8", "T") == ("split", "surrender", "hit")
    assert cell(CASINO, "hard", "16", "6") == ("stand",)


def test_the_chart_declines_insurance():
    assert not mistakes.verdict(CASINO, "A", Choice("TT", ("insure", "decline"), "insure")).right
    assert mistakes.verdict(CASINO, "A", Choice("TT", ("insure", "decline"), "decline")).chart == "decline"


def test_a_counted_shoe_ignores_the_chart():
    rich = Terms(CASINO.rules, less(full_shoe(6), packed("23456" * 6)))
    verdict = mistakes.verdict(rich, "T", Choice("6T", PLAIN, "hit"))
    assert (verdict.right, verdict.best, verdict.chart) == (False, "stand", None)


def test_each_guests_mistakes_are_summed_in_chips():
    night = casino(ann="6C 5D", bo="KC QD", house="6H KS", then="KD", bet=30).do("ann", "stand").do("bo", "stand")
    values = odds.values(CASINO, "56", "6", ["stand", "double"])
    assert decisions_of(night, "ann") == (pytest.approx(30 * (values["double"] - values["stand"])), 1, 0)
    assert decisions_of(night, "bo") == (0, 1, 1)
