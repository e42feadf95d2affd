"""The night in charts."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.web.at_table import BrowserAtTable

router = APIRouter(include_in_schema=False)


@router.get("/t/{code}/recap")
async def recap_page(at: BrowserAtTable) -> Response:
    at.visit.count_odds()
    standings = at.standings
    results = await at.visit.lobby.history.results(at.code, standings.rounds_played)
    recap = await at.visit.site.coach.recap(at.view.rules, results) if results else None
    players = [standing for standing in standings.guests if recap and standing.guest in recap.nights]
    return at.page("recap.html", standings=standings, players=players, recap=recap)
