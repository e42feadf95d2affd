"""The list of a table's rounds."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.game.errors import NotFound
from blackjack.store.history import LAST_NUMBER, read_record
from blackjack.web.at_table import BrowserAtTable

ROUNDS_PER_PAGE = 20

router = APIRouter(include_in_schema=False)


@router.get("/t/{code}/history")
async def history_page(at: BrowserAtTable, before: int = LAST_NUMBER, guest: str = "") -> Response:
    standings = at.standings
    if guest and guest not in standings.labels:
        raise NotFound("That guest has not sat at this table. Open its history and choose another.")
    found = await at.visit.lobby.history.records(at.code, before, ROUNDS_PER_PAGE + 1, guest or None)
    return at.page(
        "history.html",
        standings=standings,
        labels=standings.labels,
        guest=guest,
        records=[read_record(record) for record in found[:ROUNDS_PER_PAGE]],
        has_older=len(found) > ROUNDS_PER_PAGE,
        has_newer=before != LAST_NUMBER,
    )
