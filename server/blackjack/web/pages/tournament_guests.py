"""What is done in a tournament only after a second look: leaving, removing, reassigning, deleting, and "I'm Ana"."""

from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.game.errors import Forbidden, Invalid, Refusal
from blackjack.game.sentences import sentence
from blackjack.tournament.actions import TournamentAction
from blackjack.tournament.view import EntrantStanding
from blackjack.web.at_tournament import AtTournament, BrowserAtTournament
from blackjack.web.bodies import read_form
from blackjack.web.pages.tournament import back_to_standings
from blackjack.web.refusals import STATUS

router = APIRouter(include_in_schema=False)


@router.get("/tournaments/{code}/leave")
async def ask_to_leave(at: BrowserAtTournament) -> Response:
    if not _may_leave(at):
        return back_to_standings(at)
    return at.page("tournament/confirm.html", action="leave")


@router.post("/tournaments/{code}/leave")
async def leave(at: BrowserAtTournament) -> Response:
    if _may_leave(at):  # otherwise this is the second of a double click
        await at.act(TournamentAction("leave"))
    return back_to_standings(at)


@router.get("/tournaments/{code}/phone")
async def ask_who_they_are(at: BrowserAtTournament) -> Response:
    return _with_guests(at, "tournament/phone.html")


@router.post("/tournaments/{code}/phone")
async def claim(at: BrowserAtTournament) -> Response:
    try:
        entrant = _chosen(at, read_form(at.visit.body), "guest")
        if at.visit.guest is None:
            await at.visit.introduce(entrant.name)
        await at.claim(entrant.guest)
    except Refusal as refusal:
        return _with_guests(at, "tournament/phone.html", STATUS[refusal.code], problem=refusal.sentence)
    return back_to_standings(at)


@router.get("/tournaments/{code}/host")
async def host_page(at: BrowserAtTournament) -> Response:
    _check_host(at)
    return _with_guests(at, "tournament/host.html", done=at.visit.connection.query_params.get("done"))


@router.post("/tournaments/{code}/host")
async def host_acts(at: BrowserAtTournament) -> Response:
    _check_host(at)
    form = read_form(at.visit.body)
    try:
        return await _host_acts(at, form)
    except Refusal as refusal:
        return _with_guests(at, "tournament/host.html", STATUS[refusal.code], problem=refusal.sentence, done=None)


async def _host_acts(at: AtTournament, form: dict[str, str]) -> Response:
    action = form.get("action")
    if action not in ("remove", "reassign", "delete"):
        raise Invalid(sentence("There is no such action. Reload the page, and try again."))
    guest = None if action == "delete" else _chosen(at, form, "guest")
    heir = _chosen(at, form, "to") if action == "reassign" else None
    if "confirmed" not in form:
        return at.page("tournament/confirm.html", action=action, guest=guest, heir=heir)
    if guest is None:
        await at.delete()
        return at.visit.page("tournament/deleted.html")
    await at.act(TournamentAction("reassign" if heir else "remove", guest.guest, heir.guest if heir else None))
    return at.visit.redirect(f"/tournaments/{at.code}/host?done={action}")


def _may_leave(at: AtTournament) -> bool:
    you = at.view.you
    return you is not None and "leave" in you.actions


def _check_host(at: AtTournament) -> None:
    if at.visit.guest != at.room.tournament.host:
        raise Forbidden(sentence("Only the host can do that. Ask them."))


def _chosen(at: AtTournament, form: dict[str, str], field: str) -> EntrantStanding:
    if standing := at.room.views.standings.get(form.get(field, "")):
        return standing
    raise Invalid(sentence("Choose a guest who is in this tournament."))


def _with_guests(at: AtTournament, template: str, status: int = 200, **context: Any) -> Response:
    by_name = sorted(at.room.views.standings.values(), key=lambda standing: standing.label.casefold())
    return at.page(template, status, guests=by_name, **context)
