"""The busiest route. It does without FastAPI's dependency machinery, which would cost a fifth of a move."""

from msgspec import Raw
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from blackjack.game.actions import Action
from blackjack.game.view import View
from blackjack.web.api.openapi import describe
from blackjack.web.api.view_json import view_json
from blackjack.web.at_table import guest_at_table
from blackjack.web.bodies import json_response, read_json


async def act(request: Request) -> Response:
    """Answers once the change is on disk."""
    at = await guest_at_table(request, request.path_params["code"])
    await at.act(read_json(at.visit.body, Action))
    return json_response(Raw(view_json(at.view)))


route = Route("/api/v1/tables/{code}/actions", act, methods=["POST"])
describe(route, View, body=Action)
