"""The trainer's three stages of counting: the running count, the true count, and playing by it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.coach.odds.terms import Terms
from blackjack.coach.practice import counting
from blackjack.coach.practice.counting import Count
from blackjack.coach.practice.tally import Tally
from blackjack.game.cards.deck import Card
from blackjack.web.api.questions import shoe_in
from blackjack.web.http.identity import Browser
from blackjack.web.http.visit import Visit
from blackjack.web.practice.forms import Judged, Setting, Spot, cards_in, count_in, key_of, page, to_verdict, written

LENGTHS = (10, 20, 50)
_MOST_DECKS = 8

router = APIRouter(prefix="/practice/counting", include_in_schema=False)


class Counted(NamedTuple):
    seen: list[Card]
    answer: float

    @classmethod
    def read(cls, fields: Mapping[str, str]) -> "Counted":
        return cls(cards_in(fields.get("seen", ""))[: max(LENGTHS)], count_in(fields))

    @property
    def tags(self) -> list[tuple[Card, int]]:
        return [(card, counting.tag(card)) for card in self.seen]

    @property
    def total(self) -> int:
        return counting.running_count(self.seen)

    @property
    def right(self) -> bool:
        return self.answer == self.total


class Divided(NamedTuple):
    shoe: Count
    answer: float

    @classmethod
    def read(cls, fields: Mapping[str, str]) -> "Divided":
        return cls(Count(shoe_in(_MOST_DECKS, fields.get("shoe", ""))), count_in(fields))

    @property
    def right(self) -> bool:
        return counting.is_true_count(self.answer, self.shoe.left, decks=1)  # its tray stands at an exact quarter


@router.get("")
async def running_count_page(visit: Browser, length: int = LENGTHS[1]) -> Response:
    setting = await Setting.of(visit)
    query = visit.connection.query_params
    length = length if length in LENGTHS else LENGTHS[1]
    cards = counting.cards_to_count(setting.rules.decks, length, visit.site.trainer.chance)
    counted = Counted.read(query) if "answer" in query else None
    return _page(visit, "running", setting, cards=cards, lengths=LENGTHS, counted=counted)


@router.post("")
async def answer_running_count(visit: Browser) -> Response:
    form = visit.form
    counted = Counted.read(form)
    await _note(visit, "running", counted.right, form)
    return to_verdict(visit, {"seen": " ".join(counted.seen), "answer": f"{counted.answer:g}"})


@router.get("/true")
async def true_count_page(visit: Browser) -> Response:
    setting = await Setting.of(visit)
    query = visit.connection.query_params
    left = counting.shoe_to_divide(Terms.of(setting.rules).cards, visit.site.trainer.chance)
    divided = Divided.read(query) if "answer" in query else None
    return _page(visit, "true", setting, count=Count(left), shoe=written(left), divided=divided)


@router.post("/true")
async def answer_true_count(visit: Browser) -> Response:
    form = visit.form
    divided = Divided.read(form)
    await _note(visit, "true", divided.right, form)
    return to_verdict(visit, {"shoe": written(divided.shoe.left), "answer": f"{divided.answer:g}"})


@router.get("/play")
async def counted_play_page(visit: Browser) -> Response:
    trainer = visit.site.trainer
    setting = await Setting.of(visit)
    judged = await Judged.in_address(visit)
    question, shoe = await visit.while_connected(trainer.counted_question(setting.rules))
    spot = Spot.dealt_for(setting.rules, question, trainer.chance, shoe)
    indices = await trainer.indices(setting.rules)
    return _page(
        visit,
        "play",
        setting,
        spot=spot,
        count=Count(spot.left),
        judged=judged,
        judged_count=Count(judged.spot.left) if judged else None,
        judged_indices=[
            index for index in indices if judged and index.is_about(Terms.of(judged.spot.rules), judged.spot.question)
        ],
        indices=indices,
    )


@router.post("/play")
async def answer_counted_play(visit: Browser) -> Response:
    form = visit.form
    judged = await Judged.read(visit, form)
    await _note(visit, "play", judged.verdict.right, form)
    return to_verdict(visit, judged.fields)


def _page(visit: Visit, stage: str, setting: Setting, **context: Any) -> Response:
    tally = setting.progress.counting.get(stage, Tally())
    return page(visit, f"practice/{stage}.html", setting, stage=stage, tally=tally, **context)


async def _note(visit: Visit, stage: str, right: bool, form: Mapping[str, str]) -> None:
    visit.count_odds()
    await visit.site.trainer.note_count(await visit.introduce(""), stage, right, key_of(form))
