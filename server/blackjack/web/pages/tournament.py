"""A tournament's lobby, standings and results, and its projector. A script gets JSON where a browser gets a page."""

from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.game import typed
from blackjack.game.errors import Invalid, NotNow, Refusal
from blackjack.game.sentences import sentence
from blackjack.tournament import actions
from blackjack.tournament.actions import TournamentAction
from blackjack.web.at_tournament import AtTournament, BrowserAtTournament
from blackjack.web.board.live import drawn
from blackjack.web.board.tournament_live import LiveScreen, Phone, Projector, shows_cards
from blackjack.web.board.tournament_own import EntryPart
from blackjack.web.board.tournament_parts import RANK_IDS
from blackjack.web.bodies import json_response, read_form
from blackjack.web.refusals import STATUS
from blackjack.web.sockets import SocketRoute

router = APIRouter(include_in_schema=False)
sockets = [
    SocketRoute("/tournaments/([^/]+)/live", LiveScreen.of_phone),
    SocketRoute("/tournaments/([^/]+)/tv/live", LiveScreen.of_projector),
]


@router.get("/tournaments/{code}")
async def tournament_page(at: BrowserAtTournament) -> Response:
    phone = await Phone.of(at)
    if at.visit.wants_json:
        return json_response(phone.board(phone.parts()))
    table = at.room.views.table_in_play(at.visit.guest)
    if table and table != phone.came_from:
        return at.visit.redirect(f"/t/{table}")
    return _page(phone)


@router.post("/tournaments/{code}")
async def press(at: BrowserAtTournament) -> Response:
    form = read_form(at.visit.body)
    try:
        await _press(at, form)
    except Refusal as refusal:
        own_table = at.room.views.table_in_play(at.visit.guest) or ""  # so that the page stays to be read
        phone = Phone(at, form.get("name", "")[:100] or await at.visit.own_name(), came_from=own_table)
        return _page(phone, STATUS[refusal.code], problem=refusal.sentence)
    return back_to_standings(at, stay=form.get("action") == "pause")


@router.get("/tournaments/{code}/tv")
async def projector_page(at: BrowserAtTournament) -> Response:
    if at.visit.wants_json:
        polled = await Projector.with_cards(at, "cards" in at.visit.connection.query_params)
        return json_response(polled.board(polled.parts()))
    projector = await Projector.with_cards(at, shows_cards(at.room.tournament))
    return at.page(
        "tournament/tv_final.html" if projector.table else "tournament/tv.html",
        view=projector.table.view(None) if projector.table else None,
        board=projector.board({}),
        parts=drawn(at.visit, projector.parts()),
        rank_ids=RANK_IDS,
    )


def back_to_standings(at: AtTournament, stay: bool = False) -> Response:
    """Which sends a guest on to their table, unless they are to stay."""
    table = at.room.views.table_in_play(at.visit.guest) if stay else None
    return at.visit.redirect(f"/tournaments/{at.code}" + (f"?from={table}" if table else ""))


async def _press(at: AtTournament, form: dict[str, str]) -> None:
    """A button's value is the action, and then its guests if it has any."""
    match form.get("action", "").split():
        case ["enter"]:
            await _enter(at, typed.guest_name(form.get("name", "")))
        case ["start" | "next" | "pause" | "resume" as action]:
            await at.act(TournamentAction(action))
        case ["agree", entrant, claimant]:
            await at.act(TournamentAction("reassign", entrant, claimant))
        case ["decline", claimant]:
            await at.drop_claim(claimant)
        case ["withdraw"]:
            await at.drop_claim(at.visit.known_guest())
        case _:
            raise Invalid(sentence("There is no such action. Reload the page, and try again."))


async def _enter(at: AtTournament, name: str) -> None:
    tournament = at.room.tournament
    if tournament.status(at.visit.guest) == "present":  # the second of a double click
        return
    if reason := actions.why_not(tournament, at.visit.guest or "", "enter", 0):
        raise NotNow(reason)
    await at.visit.introduce(name)
    await at.act(TournamentAction("enter"), name)


def _page(phone: Phone, status: int = 200, **notice: Any) -> Response:
    at = phone.at
    parts = phone.parts()
    query = urlencode({"from": phone.came_from, "name": phone.name, "lang": at.visit.language.tag})
    # Without a script the page follows by reloading, which would wipe out a name that is being typed.
    waits = not isinstance(parts["entry"], EntryPart) and at.view.phase != "finished"
    return at.page(
        "tournament/page.html",
        status,
        parts=drawn(at.visit, parts),
        rank_ids=RANK_IDS,
        query=query,
        waits=waits,
        **notice,
    )
