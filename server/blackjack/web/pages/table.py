"""The table. A script gets JSON where a plain form gets a page."""

from collections.abc import Awaitable
from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.coach import odds
from blackjack.game import offers, typed
from blackjack.game.actions import Action
from blackjack.game.errors import NotNow, Refusal
from blackjack.web.api.odds import hint_for
from blackjack.web.at_table import AtTable, BrowserAtTable
from blackjack.web.board.live import Board, LiveBoard, drawn
from blackjack.web.bodies import action_from, json_response, read_form
from blackjack.web.refusals import STATUS
from blackjack.web.sockets import SocketRoute

router = APIRouter(include_in_schema=False)
sockets = [SocketRoute("/t/([^/]+)/live", LiveBoard.opened)]


@router.get("/t/{code}")
async def table_page(at: BrowserAtTable) -> Response:
    return await _table(at)


@router.post("/t/{code}")
async def press(at: BrowserAtTable) -> Response:
    form = read_form(at.visit.body)
    return await _answer(at, form, _press(at, form))


@router.post("/t/{code}/talk")
async def say(at: BrowserAtTable) -> Response:
    form = read_form(at.visit.body)
    return await _answer(at, form, at.say(form.get("reaction") or form.get("text", "")))


async def _press(at: AtTable, form: dict[str, str]) -> str | None:
    """Gives a sentence to show, if the press was a question."""
    if form.get("action") == "hint":
        return await hint_sentence(at)
    if form.get("action") == "sit" and "name" in form:
        await _take_a_seat(at, typed.guest_name(form["name"]))
    else:
        await at.act(action_from(form))
    return None


async def _take_a_seat(at: AtTable, name: str) -> None:
    if at.view.own_seat is None and (refusal := offers.seat_refusal(at.room.table, at.visit.guest)):
        raise NotNow(refusal)
    await at.visit.introduce(name)
    try:
        await at.act(Action("sit"))
    except NotNow:
        if at.view.own_seat is None:  # otherwise this was the second of a double click
            raise


async def _answer(at: AtTable, form: dict[str, str], work: Awaitable[str | None]) -> Response:
    try:
        hint = await work
    except Refusal as refusal:
        if at.visit.wants_json:
            raise
        return await _table(at, form, STATUS[refusal.code], problem=refusal.sentence)
    if at.visit.wants_json:
        return json_response({"hint": hint}) if hint else await _table(at)
    return await _table(at, hint=hint) if hint else at.visit.redirect(f"/t/{at.code}")


async def _table(at: AtTable, form: dict[str, str] | None = None, status: int = 200, **notice: Any) -> Response:
    name = "" if at.view.own_seat else (form or {}).get("name") or await at.visit.own_name()
    view = at.view
    parts = at.visit.site.boards.for_table(at.room, view, name[:100])
    if at.visit.wants_json:
        return json_response(Board.of(at.visit, view, parts))
    return at.page("table.html", status, view=view, parts=drawn(at.visit, parts), **notice)


async def hint_sentence(at: AtTable) -> str:
    view = at.view
    values, seat = await hint_for(at, view), view.own_seat
    best, stake = odds.best(values), seat and seat.bet
    costs = sorted(((values[best] - value) * (stake or 1), move) for move, value in values.items() if move != best)
    return " ".join(at.visit.renderer.page("hint.txt", best=best, costs=costs).split())
