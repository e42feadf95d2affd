"""A tournament's standings as a spreadsheet."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.web.room.at_room import BrowserAtTournament
from blackjack.web.spreadsheets.cells import Typed
from blackjack.web.spreadsheets.download import one_batch, spreadsheet

router = APIRouter(include_in_schema=False)


@router.get("/tournaments/{code}/results.csv")
@router.get("/tournaments/{code}/results.xlsx")
async def results_spreadsheet(at: BrowserAtTournament) -> Response:
    view = at.room.view(None)
    heats = range(1, view.stages)
    columns = ["place", "guest", "name", *(f"heat_{heat}" for heat in heats), "heats", "final", "final_table"]
    if view.teams:
        columns.append("team")
    rows: list[list[object]] = []
    for standing in view.standings:
        scores = dict(enumerate(standing.scores, 1))
        who = [standing.place, standing.guest, Typed(standing.label)]
        row = [*who, *map(scores.get, heats), standing.heats, standing.final, standing.final_table]
        rows.append([*row, Typed(standing.team or "")] if view.teams else row)
    return await spreadsheet(at.visit, at.code, columns, one_batch(rows))
