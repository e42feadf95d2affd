"""A tournament's standings as a spreadsheet."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.web.http.downloads import BYTE_ORDER_MARK, as_text, csv_lines, download_headers
from blackjack.web.room.at_room import BrowserAtTournament

router = APIRouter(include_in_schema=False)


@router.get("/tournaments/{code}/results.csv")
async def results_csv(at: BrowserAtTournament) -> Response:
    view = at.room.view(None)
    heats = range(1, view.stages)
    finals = [table for table in view.tables if table.stage == view.stages]
    final_tables = {guest: number for number, table in enumerate(finals, 1) for guest in table.guests}
    rows: list[list[object]] = [
        ["place", "guest", "name", *(f"heat_{heat}" for heat in heats), "heats", "final", "final_table"]
    ]
    for standing in view.standings:
        scores = dict(enumerate(standing.scores, 1))
        who = [standing.place, standing.guest, as_text(standing.label)]
        rows.append([*who, *map(scores.get, heats), standing.heats, standing.final, final_tables.get(standing.guest)])
    return Response(
        BYTE_ORDER_MARK + csv_lines(rows), headers=download_headers(f"{at.code}.csv"), media_type="text/csv"
    )
