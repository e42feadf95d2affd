"""A friend on a new phone says "I'm Ana", and the host agrees."""

from fastapi import APIRouter
from msgspec import Struct
from starlette.responses import Response

from blackjack.game.view import View
from blackjack.web.api.openapi import documented
from blackjack.web.at_table import GuestAtTable
from blackjack.web.bodies import json_response, read_json

router = APIRouter(prefix="/api/v1")


class NewClaim(Struct, forbid_unknown_fields=True):
    guest: str


@router.post("/tables/{code}/claims", **documented(View, 201, body=NewClaim, token=True))
async def claim(at: GuestAtTable) -> Response:
    """The caller says that they are that guest. It needs no seat, and waits for the host in `you.claims`."""
    old = read_json(at.visit.body, NewClaim).guest
    await at.visit.lobby.claim(at.room, at.acting_guest(), old)
    return json_response(at.view, 201)


@router.post("/tables/{code}/claims/{guest}/grant", **documented(View, token=True))
async def grant_claim(at: GuestAtTable, guest: str) -> Response:
    """For the host, between rounds. `guest` is the one who asked."""
    await at.visit.lobby.grant_claim(at.room, at.acting_guest(), guest)
    return json_response(at.view)


@router.delete("/tables/{code}/claims/{guest}", **documented(None, 204, token=True))
async def drop_claim(at: GuestAtTable, guest: str) -> Response:
    """The host declines it, or the guest who asked takes it back."""
    await at.visit.lobby.drop_claim(at.room, at.acting_guest(), guest)
    return Response(status_code=204)
