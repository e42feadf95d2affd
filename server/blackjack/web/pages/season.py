"""A table's matches, who leads, and its records."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.store.history import LAST_NUMBER
from blackjack.web.at_table import BrowserAtTable
from blackjack.web.pages.looking_back import People

MATCHES_PER_PAGE = 20

router = APIRouter(include_in_schema=False)


@router.get("/t/{code}/season")
async def season_page(at: BrowserAtTable, before: int = LAST_NUMBER) -> Response:
    at.visit.site.limits.rounds.count(at.visit.address)
    table = at.room.table
    standings = at.standings
    season = at.visit.lobby.season
    matches = await season.matches(table, before, MATCHES_PER_PAGE + 1)
    played = [one for one in standings.guests if one.rounds and not one.banned]
    ranked = sorted(played, key=lambda one: -one.matches_won)  # chips, and then wins, stay as the tie-break
    most_titles = ranked[0].matches_won if ranked else 0
    return at.page(
        "season.html",
        people=People(standings),
        ranked=ranked,
        leaders=[one for one in ranked if most_titles and one.matches_won == most_titles],
        betting=table.rules.betting or any(one.net for one in ranked),
        records=await season.records(table),
        matches=matches[:MATCHES_PER_PAGE],
        has_older=len(matches) > MATCHES_PER_PAGE,
        has_newer=before <= table.matches_played,
        newer=max(before, 1) + MATCHES_PER_PAGE,
    )
