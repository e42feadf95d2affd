"""A challenge's standings as a spreadsheet."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.web.http.downloads import BYTE_ORDER_MARK, as_text, csv_lines, download_headers
from blackjack.web.room.at_room import BrowserAtChallenge

COLUMNS = ("place", "guest", "name", "cost", "accuracy", "net")

router = APIRouter(include_in_schema=False)


@router.get("/challenges/{code}/results.csv")
async def results_csv(at: BrowserAtChallenge) -> Response:
    """It holds what the page would show this guest, and no more."""
    at.visit.site.limits.downloads.count(at.visit.address)
    standings = at.room.view(at.visit.guest).standings
    rows = [(one.place, one.guest, as_text(one.label), one.cost, one.accuracy, one.net) for one in standings]
    text = BYTE_ORDER_MARK + csv_lines([COLUMNS, *rows])
    return Response(text, headers=download_headers(f"{at.code}.csv"), media_type="text/csv")
