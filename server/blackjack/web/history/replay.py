"""One round, step by step."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.coach.judging.mistakes import Verdict
from blackjack.coach.shoe import unseen
from blackjack.coach.shoe.unseen import Decision
from blackjack.coach.shoe.verdicts import CountVerdict
from blackjack.game.cards.deck import counting_rank
from blackjack.game.round import verify
from blackjack.game.round.record import Record
from blackjack.game.round.replay import ReplayStep, steps_of
from blackjack.game.rules.rules import SET_BY_PRESET, Rules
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
    verdicts = {}
    if record and steps:
        with suppress(Unavailable):  # a round can be looked at without the coach
            verdicts = await at.visit.while_connected(_verdicts(at, record, steps))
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
        verdicts=verdicts,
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
    """By the number of the step. The clock's moves get none."""
    rules = record.rules
    guests = {guest.seat: guest for guest in record.guests}
    numbers = [number for number, step in enumerate(steps) if step.move]
    made = zip(numbers, record.moves, unseen.decisions_in(rules, verify.replay(record)), strict=True)
    own = [(number, guests[move.seat], decision) for number, move, decision in made if not move.automatic]
    up = counting_rank(str(record.house.cards[0]))
    verdicts = await at.visit.site.coach.judge(rules, up, [decision.choice for _, _, decision in own])
    judged = {}
    for (number, guest, decision), verdict in zip(own, verdicts, strict=True):
        cost = verdict.cost * (guest.bet * decision.choice.stakes(guest.spots)) if rules.betting else None
        judged[number] = Judged(verdict, cost, await _otherwise_by_count(at, rules, decision, verdict))
    return judged


async def _otherwise_by_count(at: AtTable, rules: Rules, decision: Decision, usual: Verdict) -> CountVerdict | None:
    """For a mistake that was right by the count. For a guest who counts, also for a right move that was not."""
    if usual.right and not at.room.view(None).counting:
        return None
    by_count = await at.visit.site.coach.by_the_count(rules, decision)
    return by_count if by_count and (not by_count.right if usual.right else by_count.excuses) else None
