"""What a table's page fetches when a sheet shows, so that no move has to pay for it."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.game.room.commands import Action
from blackjack.game.view.fields import SeatView
from blackjack.web.http.bodies import json_response
from blackjack.web.room.at_room import AtTable, BrowserAtTable

router = APIRouter(include_in_schema=False)


@router.get("/t/{code}/sheets/standings")
async def standings(at: BrowserAtTable) -> Response:
    return _sheet(at, "table/sheets/ranks.html")


@router.get("/t/{code}/sheets/guest")
async def guest_night(at: BrowserAtTable, guest: str = "", seat: str = "") -> Response:
    """A tap on the felt knows only the seat. From then on the page asks by guest, whoever takes that seat next."""
    view = at.room.view(at.visit.guest)
    found = next((one for one in view.seats if one.guest == guest or str(one.seat) == seat), None)
    if found is None:
        return _sheet(at, "table/sheets/guest.html", seat=None)
    is_other = found.guest != at.visit.guest
    return _sheet(
        at,
        "table/sheets/guest.html",
        seat=found,
        night=next((one for one in at.room.standings.guests if one.guest == found.guest), None),
        may_remove=is_other and not found.leaving and view.you and "remove" in view.you.actions,
        may_ban=is_other and _may_ban(at, found),
    )


def _may_ban(at: AtTable, seat: SeatView) -> bool:
    person = at.room.person(seat.guest)
    if person is None or person.bot or person.banned or person.is_opener:
        return False
    return at.room.refusal(at.visit.guest, Action("ban")) is None


def _sheet(at: AtTable, template: str, **context: object) -> Response:
    path = at.visit.site.addresses.root + at.path
    html = at.visit.renderer.page(template, view=at.room.view(at.visit.guest), path=path, **context)
    return json_response({"html": html})
