"""A table's history."""

from typing import Annotated

from fastapi import APIRouter, Query
from msgspec import Raw, Struct
from starlette.responses import Response

from blackjack.game.record import Record
from blackjack.game.standings import Standings
from blackjack.store.history import LAST_NUMBER
from blackjack.web.api.openapi import documented
from blackjack.web.at_table import ProgramAtTable
from blackjack.web.bodies import json_response

MOST_ROUNDS = 200

router = APIRouter(prefix="/api/v1")


class Rounds(Struct):
    rounds: list[Record]


@router.get("/tables/{code}/rounds", **documented(Rounds))
async def list_rounds(
    at: ProgramAtTable, before: int = LAST_NUMBER, limit: Annotated[int, Query(ge=1)] = 50, guest: str | None = None
) -> Response:
    """Newest first, and 200 at most. With `guest`, only the rounds that they played."""
    if guest is not None and at.room.table.member(guest) is None:
        return json_response(Rounds([]))
    records = await at.visit.lobby.history.records(at.code, before, min(limit, MOST_ROUNDS), guest)
    return json_response({"rounds": [Raw(record) for record in records]})


@router.get("/tables/{code}/rounds/{number}", **documented(Record))
async def get_round(at: ProgramAtTable, number: int) -> Response:
    return json_response(Raw(await at.visit.lobby.history.record(at.code, number)))


@router.get("/tables/{code}/standings", **documented(Standings))
async def get_standings(at: ProgramAtTable) -> Response:
    return json_response(at.standings)
