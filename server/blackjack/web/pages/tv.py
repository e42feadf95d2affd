"""The table for a big screen."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.web.at_table import BrowserAtTable
from blackjack.web.board.live import Board, drawn
from blackjack.web.bodies import json_response

router = APIRouter(include_in_schema=False)


@router.get("/t/{code}/tv")
async def tv_page(at: BrowserAtTable) -> Response:
    view = at.room.view(None)
    parts = at.visit.site.boards.for_tv(at.room, view)
    if at.visit.wants_json:
        return json_response(Board.of(at.visit, view, parts))
    return at.page("tv.html", view=view, parts=drawn(at.visit, parts))
