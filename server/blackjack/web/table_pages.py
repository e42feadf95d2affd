"""The table, its big screen and the host's settings. A script gets JSON where a plain form gets a page."""

from collections.abc import Awaitable
from typing import Any

from fastapi import APIRouter
from markupsafe import Markup
from starlette.responses import Response

from blackjack.game import offers, rules, typed
from blackjack.game.actions import Action
from blackjack.game.errors import Forbidden, Invalid, NotNow, Refusal
from blackjack.web.advice import hint_sentence
from blackjack.web.board import Board, Parts
from blackjack.web.bodies import action_from, json_response, read_form
from blackjack.web.home_pages import in_form_words
from blackjack.web.refusals import STATUS
from blackjack.web.site import AtTable, BrowserAtTable

router = APIRouter(include_in_schema=False)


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


@router.get("/t/{code}/tv")
async def tv_page(at: BrowserAtTable) -> Response:
    view = at.room.view(None)
    parts = at.visit.site.boards.for_tv(at.room, view)
    if at.visit.wants_json:
        return json_response(Board.of(view, parts))
    return at.page("tv.html", view=view, parts=_as_markup(parts))


@router.get("/t/{code}/host")
async def host_page(at: BrowserAtTable) -> Response:
    return _settings(at, {})


@router.post("/t/{code}/host")
async def change_settings(at: BrowserAtTable) -> Response:
    form = read_form(at.visit.body)
    try:
        if form.get("action") == "delete":
            if form.get("sure") != "true":
                raise Invalid("Tick the box to confirm that the table and its history should go.")
            await at.room.delete(at.visit.known_guest())
            return at.visit.redirect("/")
        await at.act(action_from(form, rules.from_text({f: form[f] for f in rules.CHANGEABLE if f in form})))
    except Refusal as refusal:
        problem = in_form_words(refusal) if isinstance(refusal, Invalid) else refusal
        return _settings(at, form, STATUS[refusal.code], problem=str(problem))
    return at.visit.redirect(f"/t/{at.code}")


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
        return await _table(at, form, STATUS[refusal.code], problem=str(refusal))
    if at.visit.wants_json:
        return json_response({"hint": hint}) if hint else await _table(at)
    return await _table(at, hint=hint) if hint else at.visit.redirect(f"/t/{at.code}")


async def _table(at: AtTable, form: dict[str, str] | None = None, status: int = 200, **notice: Any) -> Response:
    name = "" if at.view.own_seat else (form or {}).get("name") or await at.visit.own_name()
    view = at.view
    parts = at.visit.site.boards.for_table(at.room, view, name[:100])
    if at.visit.wants_json:
        return json_response(Board.of(view, parts))
    return at.page("table.html", status, view=view, parts=_as_markup(parts), **notice)


def _as_markup(parts: Parts) -> dict[str, Markup]:
    return {part: Markup(html) for part, html in parts.items()}


def _settings(at: AtTable, form: dict[str, str], status: int = 200, **notice: Any) -> Response:
    is_opener = at.visit.guest == at.room.table.opener
    if not (is_opener or at.visit.guest == at.view.host):
        raise Forbidden("These settings are the host's. Ask them, or go back to the table.")
    return at.page("host.html", status, form=form, standings=at.standings, is_opener=is_opener, **notice)
