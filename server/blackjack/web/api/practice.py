"""The trainer's strategy drill."""

from typing import Any

from fastapi import APIRouter
from msgspec import Struct
from starlette.responses import Response

from blackjack.coach.odds.odds import Values
from blackjack.coach.odds.terms import Terms
from blackjack.coach.practice import drill
from blackjack.coach.practice.question import Question
from blackjack.coach.worker import asking_for
from blackjack.game.round.choice import MoveName
from blackjack.game.rules import rules
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import sentence
from blackjack.web.api.openapi import documented
from blackjack.web.api.questions import RULE_PARAMETERS, hand_in, rules_in
from blackjack.web.http.bodies import json_response, read_json
from blackjack.web.http.identity import Program

router = APIRouter(prefix="/api/v1/practice")


class Misplayed(Struct):
    """Where the guest misplayed this hand at a real table."""

    table: str
    round: int
    step: int | None  # of its replay


class PracticeQuestion(Struct):
    hand: list[str]
    up: str
    moves: tuple[MoveName, ...]
    misplayed: Misplayed | None


class PracticeAnswer(Struct, forbid_unknown_fields=True):
    hand: list[str]
    up: str
    move: MoveName
    preset: str | None = None
    rules: dict[str, Any] | None = None


class PracticeVerdict(Struct):
    right: bool
    best: MoveName
    cost: float
    values: Values


class PracticeProgress(Struct):
    """`mastered`, `missed` and `to_learn` count the chart's cells. The cost is in bets."""

    answered: int
    right: int
    streak: int
    mastered: int
    missed: int
    to_learn: int
    cost_in_100_rounds: float


@router.get("/question", **documented(PracticeQuestion, parameters=RULE_PARAMETERS))
async def get_question(visit: Program, preset: str = "") -> Response:
    """While the caller has mistakes to put right, about half of their questions are those."""
    visit.count_odds()
    trainer = visit.site.trainer
    chosen = rules_in(visit.connection.query_params)
    progress = await trainer.practice.progress(visit.guest)
    question, own = await visit.while_connected(trainer.question(visit.guest, chosen, progress))
    scene = await trainer.scene(own) if own else None
    misplayed = Misplayed(own.code, own.place.round, scene.step if scene else None) if own else None
    return json_response(PracticeQuestion(list(reversed(question.ranks)), question.up, question.moves, misplayed))


@router.post("/answers", **documented(PracticeVerdict, body=PracticeAnswer, token=True))
async def answer_question(visit: Program) -> Response:
    """The best move and the chart's cost nothing. Any other costs its gap to the best one, per chip bet."""
    guest = visit.known_guest()
    visit.count_odds()
    trainer = visit.site.trainer
    given = read_json(visit.body, PracticeAnswer)
    chosen = rules.changed(rules.preset("classic" if given.preset is None else given.preset), given.rules or {})
    terms = Terms.of(chosen)
    question = Question.dealt(terms, *hand_in(terms, ",".join(given.hand), given.up))
    if len(question.ranks) != len(given.hand):
        raise Invalid(sentence("Give the hand as a list with one rank in each place."))
    verdict = await visit.while_connected(trainer.verdict(chosen, question, given.move))
    with asking_for(visit.address):
        await trainer.note_move(guest, chosen, question, verdict)
    return json_response(PracticeVerdict(verdict.right, verdict.best, verdict.cost, verdict.values))


@router.get("/progress", **documented(PracticeProgress, token=True, parameters=RULE_PARAMETERS))
async def get_progress(visit: Program, preset: str = "") -> Response:
    """The caller's, under these rules."""
    guest = visit.known_guest()
    visit.count_odds()
    trainer = visit.site.trainer
    syllabus = await visit.while_connected(trainer.syllabus(rules_in(visit.connection.query_params)))
    own = (await trainer.practice.progress(guest)).drill(syllabus.terms)
    mastery = drill.mastery(syllabus, own)
    return json_response(
        PracticeProgress(
            answered=own.tally.answered,
            right=own.tally.right,
            streak=own.tally.streak,
            mastered=mastery.levels["mastered"],
            missed=mastery.levels["missed"],
            to_learn=mastery.to_learn,
            cost_in_100_rounds=mastery.cost_in_100_rounds,
        )
    )
