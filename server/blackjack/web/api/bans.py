"""Banning a guest from a table."""

from fastapi import APIRouter
from msgspec import Struct
from starlette.responses import Response

from blackjack.web.api.openapi import documented
from blackjack.web.at_table import GuestAtTable
from blackjack.web.bodies import read_json

router = APIRouter(prefix="/api/v1")


class NewBan(Struct, forbid_unknown_fields=True):
    guest: str


@router.post("/tables/{code}/bans", **documented(None, 204, body=NewBan, token=True))
async def ban(at: GuestAtTable) -> Response:
    """Only for the guest who opened the table."""
    banned = read_json(at.visit.body, NewBan).guest
    await at.visit.lobby.ban(at.room, at.acting_guest(), banned)
    return Response(status_code=204)


@router.delete("/tables/{code}/bans/{guest}", **documented(None, 204, token=True))
async def lift_ban(at: GuestAtTable, guest: str) -> Response:
    await at.visit.lobby.lift_ban(at.room, at.acting_guest(), guest)
    return Response(status_code=204)
