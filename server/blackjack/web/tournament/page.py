"""A tournament's page, its host's page and its projector. A script gets JSON where a browser gets a page."""

from contextlib import suppress
from functools import partial
from urllib.parse import urlencode

import msgspec
from fastapi import APIRouter, WebSocket
from starlette.responses import Response

from blackjack.game.room.commands import Action
from blackjack.text import parsing
from blackjack.text.refusals import Invalid, Refusal, SlowDown, Unavailable
from blackjack.tournament import terms
from blackjack.tournament.actions import DetailedAction, TournamentAction
from blackjack.web.history.tournament_awards import tournament_story
from blackjack.web.http.bodies import json_response
from blackjack.web.practice.warm_up import ShownWarmUp
from blackjack.web.room.at_room import AtTournament, BrowserAtTournament
from blackjack.web.room.form_actions import Form, press, word_of
from blackjack.web.room.managing import answer_the_host, manage_page
from blackjack.web.room.questions import NO_SUCH_ACTION, Question
from blackjack.web.sockets.feed import Feed
from blackjack.web.tournament.parts.own import EntryPart
from blackjack.web.tournament.parts.shared import RANK_IDS
from blackjack.web.tournament.parts.stage import next_lobby
from blackjack.web.tournament.screens import Phone, Projector, drafts_in, shows_cards

router = APIRouter(include_in_schema=False)

_MANAGE = "tournament/hosting/manage.html"
_KEEP_THE_HOST_AT_THE_DESK = ("pause", "announce", "minutes")


@router.websocket("/tournaments/{code}/live")
async def live(socket: WebSocket, at: BrowserAtTournament) -> None:
    await Feed(socket, await Phone.of(at)).run()


@router.websocket("/tournaments/{code}/tv/live")
async def projector_live(socket: WebSocket, at: BrowserAtTournament) -> None:
    await Feed(socket, await Projector.of(at, "cards" in socket.query_params)).run()


@router.get("/tournaments/{code}")
async def tournament_page(at: BrowserAtTournament) -> Response:
    phone = await Phone.of(at)
    if at.visit.wants_json:
        return json_response(phone.board())
    table = at.room.views.table_in_play(at.visit.guest)
    return at.visit.redirect(f"/t/{table}") if table and table != phone.came_from else _page(phone)


@router.post("/tournaments/{code}")
async def press_button(at: BrowserAtTournament) -> Response:
    form = at.visit.form
    try:
        if question := await _press(at, form):
            return await _stay(at, form, question)
    except Refusal as refusal:
        return await _stay(at, form, refusal=refusal)
    word, own_table = word_of(form), at.room.views.table_in_play(at.visit.guest)
    if word == "play_again" and (again := next_lobby(at.room.view(at.visit.guest))):
        return at.visit.redirect(again)
    return at.visit.redirect(
        f"{at.path}?from={own_table}" if own_table and word in _KEEP_THE_HOST_AT_THE_DESK else at.path
    )


@router.get("/tournaments/{code}/host")
async def host_page(at: BrowserAtTournament, done: str = "") -> Response:
    return manage_page(at, _MANAGE, done=done)


@router.post("/tournaments/{code}/host")
async def host_acts(at: BrowserAtTournament) -> Response:
    form = at.visit.form
    then = f"/host?{urlencode({'done': word_of(form)})}"
    return await answer_the_host(at, "tournament", _press(at, form), partial(manage_page, at, _MANAGE, done=""), then)


@router.get("/tournaments/{code}/tv")
async def projector_page(at: BrowserAtTournament) -> Response:
    if at.visit.wants_json:
        return json_response((await Projector.of(at, "cards" in at.visit.connection.query_params)).board())
    story = None
    with suppress(SlowDown, Unavailable):  # the podium shows without it, and the page asks again
        story = await tournament_story(at)
    projector = await Projector.of(at, shows_cards(at.room.view(None)))
    scene = projector.scene()
    return projector.page(
        "tournament/tv/final.html" if projector.table else "tournament/tv/page.html",
        scene,
        view=projector.table.view(None) if projector.table else None,
        version=scene.version,
        story=story,
        rank_ids=RANK_IDS,
    )


async def _press(at: AtTournament, form: Form) -> Question | None:
    if word_of(form) == "announce":
        await at.act(Action("announce"), form.get("text", ""))
        return None
    return None if _is_overtaken(at, form) else await press(at, form, _action_from)


async def _stay(
    at: AtTournament, form: Form, question: Question | None = None, refusal: Refusal | None = None
) -> Response:
    """The page stays to be read, and does not follow to their table."""
    own_table = at.room.views.table_in_play(at.visit.guest) or ""
    return _page(Phone(at, await drafts_in(at, form), own_table), question, refusal)


def _is_overtaken(at: AtTournament, form: Form) -> bool:
    """A host's press that arrives twice, or comes from an old page, must not end another stage or take time away."""
    view = at.room.view(None)
    if at.visit.guest != view.host:
        return False
    match form.get("action", "").split():
        case ["start"]:
            return view.phase != "lobby"
        case ["pause"]:
            return view.paused
        case ["resume"]:
            return not view.paused
        case ["next"]:
            return view.phase == "playing"
        case ["finish", stage]:
            return stage != str(view.stage) or view.phase != "playing" or view.closing
        case ["minutes", length] if minutes := parsing.whole_number(length):
            return minutes <= view.rules.match_minutes
    return False


def _action_from(form: Form) -> Action:
    match words := form.get("action", "").split():
        case ["enter"]:
            return DetailedAction("enter", team=form.get("team") or None)
        case ["finish", _]:
            return Action("finish")
        case ["minutes", length] if minutes := parsing.whole_number(length):
            return DetailedAction("edit", changes=terms.Changes(rules={"match_minutes": minutes}))
    try:
        return msgspec.convert(dict(zip(("action", "guest", "to"), words, strict=False)), TournamentAction).as_action()
    except msgspec.ValidationError:
        raise Invalid(NO_SUCH_ACTION) from None


def _page(phone: Phone, question: Question | None = None, refusal: Refusal | None = None) -> Response:
    at, drafts = phone.at, phone.drafts
    scene = phone.scene()
    view = at.room.view(at.visit.guest)
    # Without a script the page follows by reloading, which would wipe out what is being typed.
    # A host has a field too, but must still be taken from a break to their next table.
    is_between_tables = view.you is not None and view.you.entered and view.phase != "lobby" and not phone.came_from
    is_at_the_desk = view.host == at.visit.guest and not is_between_tables
    has_fields = is_at_the_desk or isinstance(scene.parts["entry"], EntryPart)
    warm_up = ShownWarmUp.in_address(view.rules, at.visit.connection.query_params) if view.phase == "lobby" else None
    kept = {"from": phone.came_from, "name": drafts.name, "lang": at.visit.language.tag}
    kept |= {field: text for field, text in (("team", drafts.team), ("text", drafts.announcement)) if text}
    return phone.page(
        "tournament/page.html",
        scene,
        refusal,
        rank_ids=RANK_IDS,
        query=urlencode(kept | warm_up.fields() if warm_up else kept),
        warm_up=warm_up,
        waits=not (question or has_fields or view.phase == "finished"),
        question=question,
    )
