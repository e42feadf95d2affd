"""Count with me, at a guest's own table: the coach's line on the felt, and its sheet."""

from typing import NamedTuple

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.coach.practice.counting import tag
from blackjack.coach.practice.progress import Progress
from blackjack.coach.shoe.spread import RAMPS, Spread, spread_named
from blackjack.coach.shoe.standing import Standing
from blackjack.coach.worker import asking_for
from blackjack.game.cards.deck import Card
from blackjack.game.room.commands import Action
from blackjack.text import parsing
from blackjack.web.http.bodies import json_response
from blackjack.web.practice.forms import count_in, no_such_question
from blackjack.web.room.at_room import AtTable, BrowserAtTable

_PAGE_PATIENCE = 0.1  # seconds that a whole page waits for the last round's marks
_START = Action("start_counting")

router = APIRouter(include_in_schema=False)


class Coaching(NamedTuple):
    progress: Progress
    standing: Standing
    spread: Spread
    spreads: tuple[int, ...] = tuple(RAMPS)

    def tag(self, card: Card) -> int:
        return tag(card)


async def for_page(at: AtTable) -> Coaching | None:
    """None for anyone but a table's owner."""
    view = at.room.view(at.visit.guest)
    if not (view.own and view.you and view.you.guest == view.host):
        return None
    if not view.in_play:
        with asking_for(at.visit.address):
            await at.visit.site.counting.catch_up(at.room, view.you.guest, _PAGE_PATIENCE)
    return await _coaching(at, view.you.guest)


@router.get("/t/{code}/count")
async def coaching(at: BrowserAtTable) -> Response:
    guest = _owner(at)
    with asking_for(at.visit.address):
        await at.visit.site.counting.catch_up(at.room, guest)
    return await _answer(at, guest)


@router.post("/t/{code}/count")
async def press(at: BrowserAtTable) -> Response:
    guest = _owner(at)
    counting = at.visit.site.counting
    match at.visit.form:
        case {"counting": "on"}:
            if not at.room.view(guest).counting:
                await counting.begin(at.room, guest)
            await at.act(_START)
        case {"counting": "off"}:
            await at.act(Action("stop_counting"))
        case {"spread": top}:
            await counting.pick_spread(at.room, guest, spread_named(top))
        case {"round": number} as form:
            await counting.answer(at.room, guest, parsing.whole_number(number), count_in(form))
        case _:
            raise no_such_question()
    return await _answer(at, guest)


def _owner(at: AtTable) -> str:
    at.visit.count_odds()
    if refusal := at.room.refusal(at.visit.guest, _START):
        raise refusal
    return at.visit.acting_guest()


async def _coaching(at: AtTable, guest: str) -> Coaching:
    progress, standing = await at.visit.site.counting.standing(at.room, guest)
    view = at.room.view(guest)
    return Coaching(progress, standing, Spread(progress.spread, view.min_bet, view.rules.max_bet))


async def _answer(at: AtTable, guest: str) -> Response:
    if not at.visit.wants_json:
        return at.visit.redirect(at.path)
    count = await _coaching(at, guest)
    context = {"count": count, "view": at.room.view(guest), "path": at.visit.site.addresses.root + at.path}
    draw = at.visit.renderer.page
    return json_response({name: draw(f"table/count/{name}.html", **context) for name in ("line", "sheet")})
