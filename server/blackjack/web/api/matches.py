"""A table's season."""

from typing import Annotated

from fastapi import APIRouter, Query
from msgspec import Struct
from starlette.responses import Response

from blackjack.game.match import Match
from blackjack.store.history import LAST_NUMBER
from blackjack.web.api.openapi import documented
from blackjack.web.at_table import ProgramAtTable
from blackjack.web.bodies import json_response

MOST_MATCHES = 200

router = APIRouter(prefix="/api/v1")


class Matches(Struct):
    matches: list[Match]


@router.get("/tables/{code}/matches", **documented(Matches))
async def list_matches(
    at: ProgramAtTable, before: int = LAST_NUMBER, limit: Annotated[int, Query(ge=1)] = 50
) -> Response:
    """Newest first, and 200 at most."""
    return json_response(Matches(await at.visit.lobby.season.matches(at.room.table, before, min(limit, MOST_MATCHES))))
