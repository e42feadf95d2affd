"""A table's rounds, standings and matches."""

from typing import Annotated

from fastapi import APIRouter, Query
from msgspec import Raw, Struct
from starlette.responses import Response

from blackjack.game.round.record import Record
from blackjack.game.table.match import Match
from blackjack.game.view.standings import Standings
from blackjack.store.history.rounds import LAST_NUMBER
from blackjack.web.api.openapi import documented
from blackjack.web.http.bodies import json_response
from blackjack.web.room.at_room import ProgramAtTable

MOST_LISTED = 200

router = APIRouter(prefix="/api/v1/tables/{code}")

Limit = Annotated[int, Query(ge=1)]


class Rounds(Struct):
    rounds: list[Record]


class Matches(Struct):
    matches: list[Match]


@router.get("/rounds", **documented(Rounds))
async def list_rounds(
    at: ProgramAtTable, before: int = LAST_NUMBER, limit: Limit = 50, guest: str | None = None
) -> Response:
    """Newest first, and 200 at most. With `guest`, only the rounds that they played."""
    found = await at.room.rounds.before(before, min(limit, MOST_LISTED), guest)
    return json_response({"rounds": [Raw(stored.json) for stored in found]})


@router.get("/rounds/{number}", **documented(Record))
async def get_round(at: ProgramAtTable, number: int) -> Response:
    return json_response(Raw((await at.room.rounds.numbered(number)).json))


@router.get("/standings", **documented(Standings))
async def get_standings(at: ProgramAtTable) -> Response:
    return json_response(at.room.standings)


@router.get("/matches", **documented(Matches))
async def list_matches(at: ProgramAtTable, before: int = LAST_NUMBER, limit: Limit = 50) -> Response:
    """Newest first, and 200 at most."""
    return json_response(Matches(await at.room.season.matches(before, min(limit, MOST_LISTED))))
