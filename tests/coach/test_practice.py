"""The trainer's choices and judgements, without a server."""

import random
from functools import cache
from itertools import pairwise

import msgspec
import pytest
from msgspec.structs import replace

from blackjack.coach import chart
from blackjack.coach.judging.mistakes import Stretch, Verdict
from blackjack.coach.odds import odds
from blackjack.coach.odds.counts import full_shoe, less, packed, total
from blackjack.coach.odds.terms import Terms
from blackjack.coach.practice import counting, drill, indices, own_mistakes, progress
from blackjack.coach.practice.progress import Progress
from blackjack.coach.practice.question import Question
from blackjack.coach.practice.syllabus import syllabus
from blackjack.game.round.record import Record
from blackjack.game.round.replay import steps_of
from blackjack.game.rules import rules
from tests.support.night import casino

CASINO = Terms.of(rules.preset("casino"))
NO_SURRENDER = Terms(replace(CASINO.rules, surrender=False))

course_of = cache(syllabus)
indices_of = cache(indices.indices)


def answered(known, ranks, up, move, terms=CASINO):
    question = Question.dealt(terms, ranks, up)
    return known.after_move(terms, question, Verdict(move, odds.values(terms, *question)))


def practise(terms, pick, questions, seed=1):
    """Gives each question with its values, and the progress at the end."""
    course = course_of(terms)
    chance = random.Random(seed)
    known = Progress()
    asked = []
    for _ in range(questions):
        question = drill.next_question(course, known.drill(terms), [], chance)
        values = course.values[question]
        known = known.after_move(terms, question, Verdict(pick(values), values))
        asked.append((question, values))
    return asked, known


def as_json(value):
    return msgspec.json.encode(value).decode()


def mistakes_of(night):
    return own_mistakes.mistakes_in("7KQ2M9XD", "ann", [Stretch(night.table.rules, [*map(as_json, night.results)])])


@pytest.mark.parametrize("seed", range(5))
def test_someone_who_never_doubles_soon_finds_that_half_their_questions_are_doubles(seed):
    def never_doubling(values):
        return odds.best({move: value for move, value in values.items() if move != "double"})

    asked, _ = practise(CASINO, never_doubling, 130, seed)
    assert 45 <= sum(odds.best(values) == "double" for _, values in asked[30:]) <= 75


@pytest.mark.parametrize("preset", rules.PRESETS)
def test_the_drill_skips_the_obvious_and_never_asks_twice_running(preset):
    asked, _ = practise(Terms.of(rules.preset(preset)), odds.best, 400)
    for (question, values), (following, _) in pairwise(asked):
        score, soft = total(packed(question.ranks))
        assert question != following
        assert score < 20
        if not soft and "split" not in question.moves:
            assert score > 8 or odds.best(values) != "hit"
            assert score < 17 or odds.best(values) != "stand"


def test_a_mistake_comes_back_until_it_is_put_right_even_an_obvious_one():
    def share(known):
        chance = random.Random(1)
        own = answered(known, "2T", "9", "hit").drill(CASINO)
        return sum(drill.next_question(course_of(CASINO), own, [], chance).key == "TT6" for _ in range(200)) / 200

    wrong = answered(Progress(), "TT", "6", "split")
    assert share(wrong) == pytest.approx(0.5, abs=0.1)
    assert share(answered(wrong, "TT", "6", "stand")) == 0


def test_best_play_masters_the_whole_chart():
    classic = Terms.of(rules.preset("classic"))
    _, known = practise(classic, odds.best, 1200)
    mastery = drill.mastery(course_of(classic), known.drill(classic))
    assert (mastery.levels["mastered"], mastery.cost_in_100_rounds) == (mastery.to_learn, 0)
    assert [tuple(square.best for square in row.squares) for row in mastery.rows] == [
        row.moves for row in chart.chart(classic)
    ]


def test_a_mistake_costs_as_often_as_its_hand_is_dealt():
    known = answered(Progress(), "TT", "T", "split")
    mastery = drill.mastery(course_of(CASINO), known.drill(CASINO))
    dealt_and_played = (96 * 95 * 94) / (312 * 311 * 310) * (1 - 24 / 309)
    assert mastery.cost_in_100_rounds == pytest.approx(100 * dealt_and_played * 0.51, rel=0.01)
    assert mastery.levels["missed"] == 1


def test_what_is_kept_of_a_guest_is_bounded():
    known = Progress()
    wrong = Verdict("hit", {"hit": -0.123456789, "stand": 0})
    for decks in range(1, 9):
        for terms in (Terms(replace(CASINO.rules, decks=decks)), Terms(replace(NO_SURRENDER.rules, decks=decks))):
            for question in course_of(CASINO).values:
                known = known.after_move(terms, Question.dealt(terms, *question[:2]), wrong)
    for number in range(1500):
        known = known.after_mending(f"23456T {number:08x} 7KQ2M9XD", 10_000)
    assert (len(known.drills), len(known.mended)) == (progress.DRILLS_KEPT, progress.MENDED_KEPT)
    assert len(known.drill(Terms(replace(NO_SURRENDER.rules, decks=8))).missed) == progress.MISSED_KEPT
    assert len(msgspec.json.encode(known)) < 100_000


def test_progress_from_before_count_with_me_still_opens():
    stored = '{"counting":{"play":{"answered":7,"right":5,"streak":2}},"mended":{"6TT 1f 7KQ2M9XD":3},"form":"ab"}'
    known = msgspec.json.decode(stored, type=Progress)
    assert (known.counting["play"].right, known.spread, known.has_counted_at_table) == (5, 8, False)
    assert msgspec.json.decode(as_json(known)) == msgspec.json.decode(stored)


def test_a_mistake_at_a_table_knows_its_cards_and_its_step():
    night = casino(ann="8C 8D", bo="6C 5D", house="6H KS", then="3C KD 9S")
    night.do("ann", "split", "stand", "stand").do("bo", "stand")
    (mistake,) = mistakes_of(night)
    scene = own_mistakes.scene_of(mistake, night.records[0])
    assert (scene.hand, scene.up, mistake.question.moves) == (("8C", "3C"), "6H", ("hit", "stand", "double"))
    assert steps_of(night.records[0])[scene.step].choice == ("38", mistake.question.moves, "stand")
    altered = msgspec.json.decode(as_json(night.records[0]).replace("3C", "4C"), type=Record)
    assert own_mistakes.scene_of(mistake, altered) is None


def test_the_clocks_moves_give_no_questions():
    assert mistakes_of(casino(ann="6C 5D", house="6H KS", then="KD").wait(31)) == []


def test_a_mistake_that_was_put_right_opens_again_when_it_is_made_again():
    night = casino(ann="6C 5D", house="6H KS", then="KD").do("ann", "stand")
    known = Progress().after_mending(mistakes_of(night)[0].key_at_table, 1)
    assert own_mistakes.still_open(mistakes_of(night), known) == []
    night.deal(ann="6D 5C", house="6S KH", then="KC").do("ann", "stand")
    assert [mistake.place.round for mistake in own_mistakes.still_open(mistakes_of(night), known)] == [2]


def test_the_true_count_divides_the_running_count_by_the_decks_left():
    assert counting.running_count(["2C", "6D", "7H", "9S", "TC", "KD", "AH", "5S", "4S"]) == 1
    left = (14, 9, 8, 10, 7, 9, 13, 12, 14, 60)
    assert (counting.Count(left).running, counting.Count(left).true) == (31, pytest.approx(31 / 3))
    assert [answer for answer in range(8, 13) if counting.is_true_count(answer, left, decks=6)] == [10, 11]


@pytest.mark.parametrize("decks", range(1, 9))
def test_a_shoe_to_divide_is_possible_and_worth_dividing(decks):
    left = counting.shoe_to_divide(full_shoe(decks), random.Random(decks))
    odds.check_shoe(decks, left)
    assert abs(counting.Count(left).true) >= 1


# Hi-Lo indices as they are commonly published for six decks, standing on 17, without surrender. The best known list
# is Don Schlesinger's "Illustrious 18". They are rounded, and good to one either way.
@pytest.mark.parametrize(
    ("row", "up", "move", "published"),
    [
        (None, "A", "insure", 3),
        (("hard", 16), "T", "stand", 0),
        (("hard", 16), "9", "stand", 5),
        (("hard", 15), "T", "stand", 4),
        (("hard", 12), "2", "stand", 3),
        (("hard", 12), "3", "stand", 2),
        (("hard", 12), "5", "stand", -2),
        (("hard", 9), "2", "double", 1),
        (("hard", 10), "T", "double", 4),
    ],
)
@pytest.mark.parametrize("terms", [NO_SURRENDER, CASINO], ids=["no surrender", "casino"])
def test_the_computed_indices_agree_with_the_published_ones(terms, row, up, move, published):
    (index,) = (one for one in indices_of(terms) if (one.topic.row, one.topic.up, one.above) == (row, up, move))
    assert index.true_count == pytest.approx(published, abs=1)
    assert index.topic.without_surrender == (terms == CASINO and row in (("hard", 15), ("hard", 16)))


def test_an_index_is_taught_with_every_hand_of_its_total():
    (index,) = (one for one in indices_of(NO_SURRENDER) if (one.topic.row, one.topic.up) == (("hard", 12), "3"))
    asked = {indices.deal(NO_SURRENDER, [index], seed)[0] for seed in range(30)}
    assert {question.ranks for question in asked} == {"2T", "39", "48", "57"}
    assert all(index.is_about(NO_SURRENDER, question) for question in asked)
    assert not index.is_about(NO_SURRENDER, Question.dealt(NO_SURRENDER, "66", "3"))


@pytest.mark.parametrize("preset", ["classic", "european"])
def test_counted_hands_come_from_possible_shoes_and_often_leave_the_chart(preset):
    terms = Terms.of(rules.preset(preset))
    changed = 0
    for seed in range(40):
        question, shoe = indices.deal(terms, indices_of(terms), seed)
        odds.check_shoe(terms.rules.decks, shoe)
        assert min(less(shoe, packed(question.key))) >= 0
        usual = odds.best(odds.values(terms, *question))
        changed += odds.best(odds.values(Terms(terms.rules, shoe), *question)) != usual
    assert 12 <= changed <= 28
