"""A table's rounds, standings, matches and seasons."""

from typing import Annotated

from fastapi import APIRouter, Query
from msgspec import Raw, Struct
from starlette.responses import Response

from blackjack.game.room.commands import Action
from blackjack.game.round.record import Record
from blackjack.game.table.match import Match
from blackjack.game.view.standings import Standings
from blackjack.store.history.rounds import LAST_NUMBER
from blackjack.store.history.season import SeasonGuest
from blackjack.web.api.openapi import documented
from blackjack.web.http.bodies import json_response
from blackjack.web.room.at_room import AtTable, GuestAtTable, ProgramAtTable

MOST_LISTED = 200

router = APIRouter(prefix="/api/v1/tables/{code}")

Limit = Annotated[int, Query(ge=1)]


class Rounds(Struct):
    rounds: list[Record]


class Matches(Struct):
    matches: list[Match]


class Season(Struct):
    number: int
    closed: bool
    first_round: int
    last_round: int
    guests: list[SeasonGuest]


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
    return json_response(Matches(await at.room.seasons.matches(before, min(limit, MOST_LISTED))))


@router.get("/seasons/{number}", **documented(Season))
async def get_season(at: ProgramAtTable, number: int) -> Response:
    """They count from 1, and the last is the one that is not closed."""
    at.visit.site.limits.rounds.count(at.visit.address)
    return await _season(at, number)


@router.post("/seasons", **documented(Season, token=True))
async def start_season(at: GuestAtTable) -> Response:
    """The host closes the open season, and gets the next."""
    await at.act(Action("close_season"))
    return await _season(at, at.room.seasons.count)


async def _season(at: AtTable, number: int) -> Response:
    seasons = at.room.seasons
    season = await seasons.numbered(number)
    guests = await seasons.titles(season)
    return json_response(Season(season.number, season.closed, season.first_round, season.last_round, guests))
