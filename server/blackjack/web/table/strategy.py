"""The best move for every hand, under a table's rules."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.coach.chart import CHART_COLUMNS
from blackjack.game.rules import side_bets
from blackjack.text.refusals import NotNow
from blackjack.text.sentences import sentence
from blackjack.web.api.questions import as_query
from blackjack.web.room.at_room import BrowserAtTable

router = APIRouter(include_in_schema=False)


@router.get("/t/{code}/strategy")
async def strategy_page(at: BrowserAtTable) -> Response:
    at.visit.count_odds()
    coach = at.visit.site.coach
    view = at.room.view(at.visit.guest)
    if view.challenge and view.you and view.you.actions:
        raise NotNow(sentence("A challenge is played without the chart. Finish your attempt first."))
    chosen = view.rules
    chart = await at.visit.while_connected(coach.chart(chosen))
    overall = await at.visit.while_connected(coach.overall_return(chosen))
    return at.page(
        "table/strategy.html",
        chart=chart,
        columns=CHART_COLUMNS,
        overall=overall,
        side_returns=side_bets.returns(chosen.decks) if chosen.offers_side_bets else {},
        rules_query=as_query(chosen),
    )
