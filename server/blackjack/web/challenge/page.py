"""A challenge's page, the daily's, and the host's page. A script gets JSON where a browser gets a page."""

from functools import partial
from urllib.parse import urlencode

from fastapi import APIRouter, WebSocket
from starlette.responses import Response

from blackjack.game.room.commands import Action
from blackjack.text import parsing
from blackjack.text.refusals import Invalid, Refusal
from blackjack.web.challenge.entering import enter, todays
from blackjack.web.challenge.parts import ChallengeScreen
from blackjack.web.http.identity import Browser
from blackjack.web.http.passphrase import needs_passphrase_to_play
from blackjack.web.room.at_room import AtChallenge, BrowserAtChallenge
from blackjack.web.room.form_actions import Form, press
from blackjack.web.room.managing import answer_the_host, manage_page
from blackjack.web.room.questions import NO_SUCH_ACTION, Question
from blackjack.web.sockets.feed import Feed

router = APIRouter(include_in_schema=False)

_MANAGE = "challenge/host.html"


@router.websocket("/challenges/{code}/live")
async def live(socket: WebSocket, at: BrowserAtChallenge) -> None:
    await Feed(socket, await _screen(at)).run()


@router.get("/challenges/{code}")
async def challenge_page(at: BrowserAtChallenge) -> Response:
    return _page(await _screen(at))


@router.get("/daily")
async def daily_page(visit: Browser) -> Response:
    return _page(await _screen(await todays(visit)))


@router.post("/daily")
async def play_todays(visit: Browser) -> Response:
    """The home page's one press, which has no field for a passphrase."""
    at = await todays(visit)
    if not at.room.person(visit.guest) and await needs_passphrase_to_play(visit):
        return visit.redirect("/daily")
    return await _enter(at, {})


@router.post("/challenges/{code}")
async def press_button(at: BrowserAtChallenge) -> Response:
    form = at.visit.form
    if form.get("action") == "enter":
        return await _enter(at, form)
    try:
        question = await _press(at, form)
    except Refusal as refusal:
        return _page(await _screen(at), refusal=refusal)
    return _page(await _screen(at), question) if question else at.visit.redirect(at.path)


@router.get("/challenges/{code}/host")
async def host_page(at: BrowserAtChallenge) -> Response:
    return manage_page(at, _MANAGE)


@router.post("/challenges/{code}/host")
async def host_acts(at: BrowserAtChallenge) -> Response:
    return await answer_the_host(at, "challenge", _press(at, at.visit.form), partial(manage_page, at, _MANAGE))


async def _enter(at: AtChallenge, form: Form) -> Response:
    try:
        name = "" if at.room.view(None).day else parsing.guest_name(form.get("name", ""))
        await enter(at, name, form.get("passphrase"))
    except Refusal as refusal:
        return _page(await _screen(at, form.get("name", "")), refusal=refusal)
    you = at.room.view(at.visit.guest).you
    return at.visit.redirect(f"/t/{you.table}" if you and you.table and not you.finished else at.path)


async def _press(at: AtChallenge, form: Form) -> Question | None:
    """Another room's presses are turned away here, and the daily has none: a question could name a guest."""
    word = form.get("ask", form.get("action", "")).partition(" ")[0]
    if at.room.view(None).day or word in ("sit", "enter", "leave", "remove", "reassign"):
        raise Invalid(NO_SUCH_ACTION)
    return await press(at, form, _action_from)


def _action_from(form: Form) -> Action:
    if form.get("action") != "close":
        raise Invalid(NO_SUCH_ACTION)
    return Action("close")


async def _screen(at: AtChallenge, typed_name: str = "") -> ChallengeScreen:
    visit = at.visit
    name = await at.name_to_offer(typed_name or visit.connection.query_params.get("name", ""))
    needs_passphrase = at.room.view(None).day is not None and await needs_passphrase_to_play(visit)
    return ChallengeScreen(at, name, needs_passphrase)


def _page(screen: ChallengeScreen, question: Question | None = None, refusal: Refusal | None = None) -> Response:
    query = urlencode({"name": screen.name})
    return screen.page("challenge/page.html", refusal=refusal, query=query, question=question)
