"""The best move for every hand, under a table's rules."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.coach import odds
from blackjack.web.at_table import BrowserAtTable

router = APIRouter(include_in_schema=False)


@router.get("/t/{code}/strategy")
async def strategy_page(at: BrowserAtTable) -> Response:
    at.visit.count_odds()
    coach, chosen = at.visit.site.coach, at.view.rules
    chart, overall = await coach.chart(chosen), await coach.overall_return(chosen)
    return at.page("strategy.html", chart=chart, columns=odds.CHART_COLUMNS, overall=overall)
