"""One round, step by step."""

from typing import NamedTuple

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.coach import odds
from blackjack.game.cards import counting_rank
from blackjack.game.choice import MoveName
from blackjack.game.record import Record
from blackjack.game.steps import Step, steps_of
from blackjack.store.history import read_record
from blackjack.web.at_table import AtTable, BrowserAtTable

router = APIRouter(include_in_schema=False)


class Verdict(NamedTuple):
    best: MoveName
    cost: float  # in chips


@router.get("/t/{code}/rounds/{number:int}")
async def round_page(at: BrowserAtTable, number: int, step: int | None = None) -> Response:
    record = read_record(await at.visit.lobby.history.record(at.code, number))
    steps, labels = steps_of(record), at.standings.labels
    return at.page(
        "round.html",
        record=record,
        names={guest.seat: labels.get(guest.guest, guest.name) for guest in record.guests},
        steps=steps,
        shown=len(steps) - 1 if step is None else max(0, min(step, len(steps) - 1)),
        verdicts=await _verdicts(at, record, steps),
    )


async def _verdicts(at: AtTable, record: Record, steps: list[Step]) -> dict[int, Verdict]:
    """By the number of the step."""
    stakes = {guest.seat: guest.bet or 1 for guest in record.guests}
    decisions = [
        (number, step.choice, stakes[step.seat]) for number, step in enumerate(steps) if step.choice and step.seat
    ]
    up = counting_rank(str(record.house.cards[0]))
    judged = await at.visit.site.coach.judge(record.rules, up, [choice for _, choice, _ in decisions])
    return {
        number: Verdict(odds.best(values), (max(values.values()) - values[choice.made]) * stake)
        for (number, choice, stake), values in zip(decisions, judged, strict=True)
    }
