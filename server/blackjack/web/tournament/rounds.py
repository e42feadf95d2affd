"""A guest's own rounds, from every table that they sat at."""

from typing import NamedTuple

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.live.table_room import TableRoom
from blackjack.store.history.rounds import LAST_NUMBER, StoredRound
from blackjack.web.history.looking_back import People
from blackjack.web.room.at_room import BrowserAtTournament
from blackjack.web.tournament.parts.stage import NamedTable

router = APIRouter(include_in_schema=False)

_ROUNDS_SHOWN = 120  # in all; each table's history has the older ones


class Sitting(NamedTuple):
    table: NamedTable
    people: People
    rounds: list[StoredRound]
    has_older: bool


@router.get("/tournaments/{code}/rounds")
async def own_rounds(at: BrowserAtTournament) -> Response:
    at.visit.site.limits.rounds.count(at.visit.address)
    guest = at.visit.guest
    view = at.room.view(guest)
    own_tables = [table for table in view.tables if view.you and table.code in view.you.tables]
    sittings = []
    for table in reversed(own_tables):
        room = await at.visit.lobby.rooms.get(TableRoom, table.code)
        most = _ROUNDS_SHOWN // len(own_tables)
        if found := await room.rounds.before(LAST_NUMBER, most + 1, guest):
            people = People(room.standings)
            sittings.append(Sitting(NamedTable.of(view, table), people, found[:most], len(found) > most))
    return at.page("tournament/rounds.html", sittings=sittings, guest=guest)
