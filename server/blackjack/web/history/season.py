"""A table's matches, who leads, and its records."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.store.history.rounds import LAST_NUMBER
from blackjack.web.history.looking_back import People
from blackjack.web.room.at_room import BrowserAtTable

MATCHES_PER_PAGE = 20

router = APIRouter(include_in_schema=False)


@router.get("/t/{code}/season")
async def season_page(at: BrowserAtTable, before: int = LAST_NUMBER) -> Response:
    at.visit.site.limits.rounds.count(at.visit.address)
    standings = at.room.standings
    season = at.room.season
    matches = await season.matches(before, MATCHES_PER_PAGE + 1)
    latest = await season.matches(limit=1)
    played = [one for one in standings.guests if one.rounds and not one.banned]
    ranked = sorted(played, key=lambda one: -one.matches_won)  # chips, and then wins, stay as the tie-break
    most_titles = ranked[0].matches_won if ranked else 0
    return at.page(
        "history/season.html",
        people=People(standings),
        ranked=ranked,
        leaders=[one for one in ranked if most_titles and one.matches_won == most_titles],
        betting=at.room.view(None).rules.betting or any(one.net for one in ranked),
        records=await season.records(),
        matches=matches[:MATCHES_PER_PAGE],
        has_older=len(matches) > MATCHES_PER_PAGE,
        has_newer=bool(latest) and before <= latest[0].number,
        newer=max(before, 1) + MATCHES_PER_PAGE,
    )
