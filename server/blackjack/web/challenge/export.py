"""A challenge's standings as a spreadsheet."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.web.room.at_room import BrowserAtChallenge
from blackjack.web.spreadsheets.cells import Typed
from blackjack.web.spreadsheets.download import one_batch, spreadsheet

COLUMNS = ("place", "guest", "name", "cost", "accuracy", "net")

router = APIRouter(include_in_schema=False)


@router.get("/challenges/{code}/results.csv")
@router.get("/challenges/{code}/results.xlsx")
async def results_spreadsheet(at: BrowserAtChallenge) -> Response:
    """It holds what the page would show this guest, and no more."""
    standings = at.room.view(at.visit.guest).standings
    rows = [(one.place, one.guest, Typed(one.label), one.cost, one.accuracy, one.net) for one in standings]
    return await spreadsheet(at.visit, at.code, COLUMNS, one_batch(rows))
