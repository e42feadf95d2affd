"""Opening, viewing and deleting tables."""

from typing import Any

from fastapi import APIRouter
from msgspec import Struct
from starlette.responses import Response

from blackjack.game import rules, typed
from blackjack.game.view import View
from blackjack.web.api.openapi import documented
from blackjack.web.at_table import GuestAtTable, ProgramAtTable
from blackjack.web.bodies import json_response, read_json
from blackjack.web.identity import Program
from blackjack.web.passphrase import check_passphrase

router = APIRouter(prefix="/api/v1")


class NewTable(Struct, forbid_unknown_fields=True):
    name: str | None = None
    preset: str | None = None
    rules: dict[str, Any] | None = None
    passphrase: str | None = None


@router.get("/tables/{code}", **documented(View))
async def view_table(at: ProgramAtTable) -> Response:
    """The same view comes after each change on the WebSocket `/api/v1/tables/{code}/stream`."""
    return json_response(at.view)


@router.post("/tables", **documented(View, 201, body=NewTable, token=True))
async def create_table(visit: Program) -> Response:
    """The caller is the host, and is not yet seated."""
    host = visit.known_guest()
    wanted = read_json(visit.body or b"{}", NewTable)
    chosen = rules.changed(rules.preset("classic" if wanted.preset is None else wanted.preset), wanted.rules or {})
    name = typed.table_name(wanted.name or "")
    check_passphrase(visit, wanted.passphrase)
    visit.site.limits.tables.count(visit.address)
    room = await visit.lobby.open(host, name, chosen)
    return json_response(room.view(host), 201)


@router.delete("/tables/{code}", **documented(None, 204, token=True))
async def delete_table(at: GuestAtTable) -> Response:
    """Only for the guest who opened the table. Its history goes with it."""
    await at.room.delete(at.visit.known_guest())
    return Response(status_code=204)
