"""Opening a table."""

from typing import Any

from fastapi import APIRouter
from msgspec import Struct
from starlette.responses import Response

from blackjack.game.actions.commands import TableAction
from blackjack.game.rules import rules
from blackjack.game.view.fields import View
from blackjack.live.table_room import TableRoom
from blackjack.text import parsing
from blackjack.web.api.openapi import documented
from blackjack.web.api.rooms import room_routes
from blackjack.web.http.bodies import json_response, read_json
from blackjack.web.http.identity import Program
from blackjack.web.http.passphrase import admit_host

router = APIRouter(prefix="/api/v1/tables")


class NewTable(Struct, forbid_unknown_fields=True):
    name: str | None = None
    preset: str | None = None
    rules: dict[str, Any] | None = None
    passphrase: str | None = None


room_routes(
    router, TableRoom, View, TableAction, lambda at, body: at.act(read_json(body, TableAction)), claimed_status=201
)


@router.post("", **documented(View, 201, body=NewTable, token=True))
async def create_table(visit: Program) -> Response:
    """The caller is the host, and is not yet seated."""
    host = visit.known_guest()
    wanted = read_json(visit.body or b"{}", NewTable)
    chosen = rules.changed(rules.preset("classic" if wanted.preset is None else wanted.preset), wanted.rules or {})
    name = parsing.table_name(wanted.name or "")
    admit_host(visit, wanted.passphrase)
    room = await visit.lobby.open_table(host, name, chosen)
    return json_response(room.view(host), 201)
