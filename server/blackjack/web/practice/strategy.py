"""The trainer's strategy drill, and its questions from a guest's own mistakes."""

from typing import NamedTuple

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.coach.chart import CHART_COLUMNS
from blackjack.coach.odds.terms import Terms
from blackjack.coach.practice import drill, own_mistakes
from blackjack.coach.practice.own_mistakes import OwnMistake
from blackjack.coach.worker import asking_for
from blackjack.text import parsing
from blackjack.web.http.identity import Browser
from blackjack.web.http.visit import Visit
from blackjack.web.practice.forms import Judged, Setting, Spot, key_of, no_such_question, page, to_verdict

EXAMPLE_BET = 10

router = APIRouter(include_in_schema=False)


class Replayed(NamedTuple):
    spot: Spot
    round: int
    path: str


@router.get("/practice")
async def drill_page(visit: Browser) -> Response:
    trainer = visit.site.trainer
    setting = await Setting.of(visit)
    question, mistake = await visit.while_connected(trainer.question(visit.guest, setting.rules, setting.progress))
    syllabus = await trainer.syllabus(setting.rules)
    own = await _replayed(visit, mistake) if mistake else None
    learnt = setting.progress.drill(syllabus.terms)
    return page(
        visit,
        "practice/drill.html",
        setting,
        spot=own.spot if own else Spot.dealt_for(setting.rules, question, trainer.chance),
        own=own,
        again=question.key in learnt.missed,
        judged=await Judged.in_address(visit),
        tally=learnt.tally,
        mastery=drill.mastery(syllabus, learnt),
        columns=CHART_COLUMNS,
        example_bet=EXAMPLE_BET,
    )


@router.post("/practice")
async def answer_in_drill(visit: Browser) -> Response:
    return await _answer(visit, keeps_rules=True)


@router.get("/practice/mistakes")
async def mistakes_page(visit: Browser) -> Response:
    setting = await Setting.of(visit)
    code = _table_in(visit)
    made = await visit.while_connected(visit.site.trainer.own_mistakes(visit.guest, code=code))
    waiting = own_mistakes.still_open(made, setting.progress)
    judged = await Judged.in_address(visit)
    answered = judged.spot.question.key_under(Terms.of(judged.spot.rules)) if judged else None
    following = _after(answered, waiting)
    own = await _replayed(visit, following) if following else None
    last = next((mistake for mistake in made if mistake.key == answered), None)
    return page(
        visit,
        "practice/mistakes.html",
        setting,
        code=code,
        spot=own.spot if own else None,
        own=own,
        judged=judged,
        judged_own=await _replayed(visit, last) if last else None,
        waiting=len(waiting),
        mended=len({mistake.key for mistake in made}) - len(waiting),
    )


@router.post("/practice/mistakes")
async def answer_own_mistake(visit: Browser) -> Response:
    return await _answer(visit, keeps_rules=False)


async def _answer(visit: Visit, keeps_rules: bool) -> Response:
    visit.count_odds()
    form = visit.form
    if "shoe" in form:
        raise no_such_question()
    judged = await Judged.read(visit, form)
    spot, verdict = judged
    query = spot.fields["under"] if keeps_rules else ""
    guest = await visit.introduce("")
    code = _table_in(visit)
    with asking_for(visit.address):
        await visit.site.trainer.note_move(guest, spot.rules, spot.question, verdict, key_of(form), query, code)
    return to_verdict(visit, judged.fields)


def _table_in(visit: Visit) -> str | None:
    """What is no code matches no table."""
    text = visit.connection.query_params.get("table")
    return (parsing.table_code(text) or "") if text else None


def _after(answered: str | None, waiting: list[OwnMistake]) -> OwnMistake | None:
    """One that was missed again waits until the others have had their turn."""
    keys = [mistake.key for mistake in waiting]
    start = keys.index(answered) + 1 if answered in keys else 0
    return waiting[start % len(waiting)] if waiting else None


async def _replayed(visit: Visit, mistake: OwnMistake) -> Replayed:
    trainer = visit.site.trainer
    number = mistake.place.round
    path = f"/t/{mistake.code}/rounds/{number}"
    scene = await trainer.scene(mistake)
    if scene is None:
        return Replayed(Spot.dealt_for(mistake.rules, mistake.question, trainer.chance), number, path)
    return Replayed(
        Spot(mistake.rules, scene.hand, scene.up, mistake.question.moves), number, f"{path}?step={scene.step}"
    )
