"""One round, step by step."""

from functools import partial
from typing import NamedTuple

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.coach.judging.mistakes import Verdict
from blackjack.coach.shoe import unseen
from blackjack.coach.shoe.verdicts import CountVerdict
from blackjack.game.cards.deck import counting_rank
from blackjack.game.round import verify
from blackjack.game.round.record import Record
from blackjack.game.round.replay import ReplayStep, steps_of
from blackjack.game.rules.rules import SET_BY_PRESET
from blackjack.text.refusals import Unavailable
from blackjack.web.history.looking_back import People, sound_among
from blackjack.web.history.memorable import is_memorable
from blackjack.web.history.rounds import query
from blackjack.web.home.rule_form import RuleForm
from blackjack.web.room.at_room import AtTable, BrowserAtTable

router = APIRouter(include_in_schema=False)


class Judged(NamedTuple):
    verdict: Verdict
    cost: float | None  # in chips, where there are any
    by_count: CountVerdict | None = None  # where the unseen cards say otherwise


@router.get("/t/{code}/rounds/{number:int}")
async def round_page(
    at: BrowserAtTable, number: int, step: int | None = None, guest: str = "", before: int = 0, memorable: bool = False
) -> Response:
    """`guest`, `before` and `memorable` are the page of history that the reader came from."""
    at.visit.site.limits.rounds.count(at.visit.address)
    history = at.room.rounds
    stored = await history.numbered(number)
    record = stored.record
    sound = await sound_among(history, [stored, *await history.among([number - 1])])
    checks_out = number in sound
    steps = steps_of(record) if record and checks_out else []
    people = People(at.room.standings)
    guest = guest if guest in people else ""
    earlier, later = await _neighbours(at, number, guest, memorable)
    played = people.played(record) if record else []
    return at.page(
        "history/round/page.html",
        number=number,
        record=record,
        checks_out=checks_out,
        follows_sound_round=number - 1 in sound,
        played=played,
        seated={one.seat: one.wager.person for one in played},
        rules=RuleForm.read({}, record.rules) if record else None,
        rule_fields=SET_BY_PRESET,
        match=(await history.match_numbers(number, number)).get(number),
        steps=steps,
        shown=len(steps) - 1 if step is None else max(0, min(step, len(steps) - 1)),
        verdicts=await _verdicts(at, record, steps) if record and steps else {},
        earlier=earlier,
        later=later,
        guest=guest,
        before=before,
        query=partial(query, memorable=memorable),
    )


async def _neighbours(at: AtTable, number: int, guest: str, memorable: bool) -> tuple[int | None, int | None]:
    wanted = partial(is_memorable, guest) if memorable else None
    earlier = await at.room.rounds.before(number, 1, guest or None, wanted)
    above_later = await at.room.rounds.newer_page(number, 1, guest or None, wanted)
    return earlier[0].number if earlier else None, above_later - 1 if above_later else None


async def _verdicts(at: AtTable, record: Record, steps: list[ReplayStep]) -> dict[int, Judged]:
    """By the number of the step. The clock's moves get none, and a round can be looked at without the coach."""
    guests = {guest.seat: guest for guest in record.guests}
    decisions = [
        (number, step.choice, guests[step.move.seat].bet * step.choice.stakes(guests[step.move.seat].spots))
        for number, step in enumerate(steps)
        if step.choice and step.move and not step.move.automatic
    ]
    up = counting_rank(str(record.house.cards[0]))
    judging = at.visit.site.coach.judge(record.rules, up, [choice for _, choice, _ in decisions])
    try:
        judged = await at.visit.while_connected(judging)
        by_step = {number: verdict for (number, _, _), verdict in zip(decisions, judged, strict=True)}
        by_count = await at.visit.while_connected(_otherwise_by_count(at, record, steps, by_step))
    except Unavailable:
        return {}
    return {
        number: Judged(verdict, verdict.cost * bet if record.rules.betting else None, by_count.get(number))
        for (number, _, bet), verdict in zip(decisions, judged, strict=True)
    }


async def _otherwise_by_count(
    at: AtTable, record: Record, steps: list[ReplayStep], verdicts: dict[int, Verdict]
) -> dict[int, CountVerdict]:
    """The mistakes that were right by the count. For a guest who counts, also the right moves that were not."""
    counts = at.room.view(None).counting
    moves = [number for number, step in enumerate(steps) if step.move]
    found = {}
    for number, decision in zip(moves, unseen.decisions_in(record.rules, verify.replay(record)), strict=True):
        usual = verdicts.get(number)
        if usual is None or (usual.right and not counts):
            continue
        by_count = await at.visit.site.coach.by_the_count(record.rules, decision)
        if by_count and (not by_count.right if usual.right else by_count.excuses):
            found[number] = by_count
    return found
