"""Judging by the count: which cards are unseen, and the marks for moves, bets and counts."""

import random

import pytest

from blackjack.coach.odds import odds
from blackjack.coach.odds.counts import full_shoe, less, packed
from blackjack.coach.odds.terms import Terms
from blackjack.coach.practice import counting
from blackjack.coach.shoe import marks, unseen, verdicts
from blackjack.coach.shoe.notebook import Notebook
from blackjack.coach.shoe.spread import Spread
from blackjack.coach.shoe.unseen import Decision
from blackjack.game.round import verify
from blackjack.game.round.choice import MOVES, Choice
from blackjack.game.rules import rules
from tests.support.night import Night

CASINO = Terms.of(rules.preset("casino"))
PLAIN = ("hit", "stand")


def decisions_of(record):
    return unseen.decisions_in(record.rules, verify.replay(record))


def marked(record):
    terms = Terms.of(record.rules)
    judged = [verdicts.verdict(terms, decision) for decision in decisions_of(record)]
    return marks.round_marks(record, verify.replay(record)[-1], marks.bet_mark(record, 8, 5), judged)


def judged(ranks, up, made, left):
    return verdicts.verdict(CASINO, Decision(up, Choice(ranks, PLAIN, made), left))


@pytest.mark.parametrize(("face_up", "seen"), [(True, "45"), (False, "4")])
@pytest.mark.parametrize("hole", ["8S", "2S"])
def test_a_card_that_lies_face_down_is_unseen(face_up, seen, hole):
    night = Night("ann", "bo", preset="casino", face_up=face_up, all_at_once=False)
    night.deal(ann="TC 3D", bo="4C 5D", house=f"9H {hole}", then="2H 7S").do("ann", "hit", "stand").do("bo", "stand")
    first, second, _ = decisions_of(night.records[0])
    assert first == Decision("9", Choice("3T", first.choice.offered, "hit"), less(full_shoe(6), packed(seen)))
    assert (second.choice.ranks, second.shoe) == ("23T", first.shoe)


def test_a_guest_sees_all_of_their_own_spots_and_insures_them_together():
    night = Night("ann", preset="casino", face_up=False, spots=3).stack("TC 9D 2C 3D 4C 5D AH 7S")
    night.do("ann", "bet", amount=10, spots=3).do("ann", "insure", "stand", "stand", "stand")
    (record,) = night.records
    shoes = [decision.shoe for decision in decisions_of(record)]
    assert shoes == [less(full_shoe(6), packed(others)) for others in ("2345", "2345", "9T45", "9T23")]
    tens = 95 / 305
    assert marked(record).plays[0].cost == pytest.approx(15 * ((1 - tens) - 2 * tens))


def test_a_move_costs_its_gap_to_the_best_for_the_unseen_cards():
    rich = (14, 9, 9, 9, 9, 9, 12, 12, 12, 61)
    values = odds.values(Terms(CASINO.rules, rich), "2T", "3", PLAIN)
    hit, stand = (judged("2T", "3", move, rich) for move in PLAIN)
    assert (hit.best, hit.cost) == ("stand", pytest.approx(values["stand"] - values["hit"]))
    assert (stand.right, stand.excuses, hit.excuses) == (True, True, False)
    assert stand.true_count == pytest.approx(31 / (153 / 52))


def test_playing_by_hi_lo_is_right_where_cards_that_it_does_not_count_say_otherwise():
    eights_and_nines = (11, 10, 10, 10, 10, 10, 14, 24, 24, 53)
    stand, hit = (judged("2T", "3", move, eights_and_nines) for move in ("stand", "hit"))
    assert (stand.true_count > 3, stand.best, stand.right, hit.right) == (True, "hit", True, True)


def test_a_bet_follows_the_spread_as_far_as_the_table_and_the_chips_allow():
    assert [Spread(8, 5, 500).bet_at(count) for count in range(-1, 8)] == [5, 5, 5, 10, 20, 30, 40, 40, 40]
    assert Spread(12, 5, 35).steps == {1: 5, 2: 15, 3: 30, 4: 35, 5: 35}


def test_a_true_count_may_be_made_from_the_nearest_half_deck():
    left = (8, 4, 4, 4, 5, 5, 6, 6, 6, 40)  # +26 in 1.69 decks, which an eye takes for 1.5
    assert counting.true_counts(left, decks=6) == range(15, 19)
    assert [answer for answer in range(30) if counting.is_true_count(answer, left, decks=6)] == [15, 16, 17, 18]


@pytest.mark.slow
@pytest.mark.parametrize("changes", [{"reshuffle": "when_empty"}, {"penetration": 90, "hole_card": False}])
def test_any_play_to_the_bottom_of_one_deck_is_marked_and_each_shoe_reported_once(changes):
    chance = random.Random(1)
    night = Night("ann", preset="casino", secrets="bottom", decks=1, seats=1, spots=3, starting_chips=10**5, **changes)
    book = Notebook.begun("7KQ2M9XD", 0)
    reported = []
    for _ in range(40):
        night.do("ann", "bet", amount=5, spots=chance.randint(1, 3))
        while moves := sorted(night.offers("ann") & set(MOVES)):
            night.do("ann", chance.choice(moves))
        before, book = book, book.after(marked(night.records[-1]), pause=3)
        reported += [book.earlier.rounds] if book.earlier is not before.earlier else []
        assert all(0 <= play.verdict.cost < 4 for play in book.last.plays)
        assert book.last.seen.running == counting.Count(unseen.by_value(night.table.shoe)).running
    assert len(reported) > 4
    assert sum(reported) + book.report.rounds == 40
