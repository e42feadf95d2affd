"""Becoming a guest."""

from fastapi import APIRouter
from msgspec import Struct
from starlette.responses import Response

from blackjack.text import parsing
from blackjack.web.api.openapi import documented
from blackjack.web.http.bodies import json_response, read_json
from blackjack.web.http.identity import Program
from blackjack.web.http.visit import Visit

router = APIRouter(prefix="/api/v1")


class NewGuest(Struct, forbid_unknown_fields=True):
    name: str


class Guest(Struct):
    id: str
    name: str
    token: str


@router.post("/guests", **documented(Guest, 201, body=NewGuest))
async def create_guest(visit: Program) -> Response:
    name = parsing.guest_name(read_json(visit.body, NewGuest).name)
    newcomer = Visit(visit.connection)
    guest = await newcomer.introduce(name)
    return json_response(Guest(guest, name, str(newcomer.token)), 201)
