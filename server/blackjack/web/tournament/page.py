"""A tournament's page, its host's page and its projector. A script gets JSON where a browser gets a page."""

from urllib.parse import urlencode

import msgspec
from fastapi import APIRouter, WebSocket
from starlette.responses import Response

from blackjack.game.room.commands import HOST, Action
from blackjack.text.refusals import Forbidden, Invalid, Refusal
from blackjack.text.sentences import sentence
from blackjack.tournament.actions import TournamentAction
from blackjack.web.http.bodies import json_response, read_form
from blackjack.web.http.refusals import STATUS
from blackjack.web.practice.warm_up import ShownWarmUp
from blackjack.web.room.at_room import AtTournament, BrowserAtTournament
from blackjack.web.room.form_actions import Form, press
from blackjack.web.room.questions import Question
from blackjack.web.sockets.feed import Feed
from blackjack.web.tournament.own_parts import EntryPart
from blackjack.web.tournament.screens import Phone, Projector, shows_cards
from blackjack.web.tournament.shared_parts import RANK_IDS

router = APIRouter(include_in_schema=False)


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
    form = read_form(at.visit.body)
    question, refusal = await _press(at, form)
    own_table = at.room.views.table_in_play(at.visit.guest) or ""
    if question or refusal:  # the page stays to be read, and does not follow to their table
        return _page(Phone(at, form.get("name", "")[:100] or await at.visit.own_name(), own_table), question, refusal)
    return at.visit.redirect(f"{at.path}?from={own_table}" if own_table and form.get("action") == "pause" else at.path)


@router.get("/tournaments/{code}/host")
async def host_page(at: BrowserAtTournament, done: str = "") -> Response:
    return _host_page(at, None, None, done)


@router.post("/tournaments/{code}/host")
async def host_acts(at: BrowserAtTournament) -> Response:
    form = read_form(at.visit.body)
    question, refusal = await _press(at, form)
    if question or refusal:
        return _host_page(at, question, refusal)
    if at.room.deleted:
        return at.visit.page("tournament/deleted.html")
    return at.visit.redirect(f"{at.path}/host?{urlencode({'done': form.get('action', '').partition(' ')[0]})}")


@router.get("/tournaments/{code}/tv")
async def projector_page(at: BrowserAtTournament) -> Response:
    if at.visit.wants_json:
        return json_response((await Projector.of(at, "cards" in at.visit.connection.query_params)).board())
    projector = await Projector.of(at, shows_cards(at.room.view(None)))
    scene = projector.scene()
    return at.page(
        "tournament/tv_final.html" if projector.table else "tournament/tv.html",
        view=projector.table.view(None) if projector.table else None,
        board=scene,
        parts=projector.drawn(scene.parts),
        rank_ids=RANK_IDS,
    )


async def _press(at: AtTournament, form: Form) -> tuple[Question | None, Refusal | None]:
    try:
        return await press(at, form, _action_from), None
    except Refusal as refusal:
        return None, refusal


def _action_from(form: Form) -> Action:
    try:
        fields = dict(zip(TournamentAction.__struct_fields__, form.get("action", "").split(), strict=False))
        return msgspec.convert(fields, TournamentAction).as_action()
    except msgspec.ValidationError:
        raise Invalid(sentence("There is no such action. Reload the page, and try again.")) from None


def _page(phone: Phone, question: Question | None = None, refusal: Refusal | None = None) -> Response:
    at = phone.at
    parts = phone.scene().parts
    # Without a script the page follows by reloading, which would wipe out a name that is being typed.
    waits = not (question or isinstance(parts["entry"], EntryPart) or at.room.view(None).phase == "finished")
    view = at.room.view(None)
    warm_up = ShownWarmUp.in_address(view.rules, at.visit.connection.query_params) if view.phase == "lobby" else None
    kept = {"from": phone.came_from, "name": phone.name, "lang": at.visit.language.tag}
    return at.page(
        "tournament/page.html",
        STATUS[refusal.code] if refusal else 200,
        parts=phone.drawn(parts),
        rank_ids=RANK_IDS,
        query=urlencode(kept | warm_up.fields() if warm_up else kept),
        warm_up=warm_up,
        waits=waits,
        question=question,
        problem=refusal and refusal.sentence,
    )


def _host_page(at: AtTournament, question: Question | None, refusal: Refusal | None, done: str = "") -> Response:
    you = at.room.person(at.visit.guest)
    if you is None or not you.is_host:
        raise Forbidden(HOST.otherwise)
    return at.page(
        "tournament/host.html",
        STATUS[refusal.code] if refusal else 200,
        you=you,
        people=sorted(at.room.people(), key=lambda person: person.label.casefold()),
        question=question,
        problem=refusal and refusal.sentence,
        done=done,
    )
