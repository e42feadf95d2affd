"""The JSON API for guests, tables and their history."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from msgspec import Raw, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from blackjack.game import rules, typed
from blackjack.game.actions import Action
from blackjack.game.record import Record
from blackjack.game.standings import Standings
from blackjack.game.table import Message
from blackjack.game.view import View
from blackjack.store.history import LAST_NUMBER
from blackjack.web.bodies import json_response, read_json
from blackjack.web.openapi import documented
from blackjack.web.site import GuestAtTable, Program, ProgramAtTable, Visit, guest_at_table

MOST_ROUNDS = 200

router = APIRouter(prefix="/api/v1")


class NewGuest(Struct, forbid_unknown_fields=True):
    name: str


class Guest(Struct):
    id: str
    name: str
    token: str


class NewTable(Struct, forbid_unknown_fields=True):
    name: str | None = None
    preset: str | None = None
    rules: dict[str, Any] | None = None
    passphrase: str | None = None


class NewMessage(Struct, forbid_unknown_fields=True):
    text: str


class Talk(Struct):
    messages: tuple[Message, ...]


class Rounds(Struct):
    rounds: list[Record]


@router.post("/tables/{code}/actions", **documented(View, body=Action, token=True))
async def act(at: GuestAtTable) -> Response:
    """Answers once the change is on disk."""
    await at.act(read_json(at.visit.body, Action))
    return json_response(at.view)


async def _act_directly(request: Request) -> Response:
    return await act(await guest_at_table(request, request.path_params["code"]))


# The busiest route again, without FastAPI's dependency machinery, which costs a fifth of a move.
shortcuts = [Route(f"{router.prefix}/tables/{{code}}/actions", _act_directly, methods=["POST"])]


@router.get("/tables/{code}", **documented(View))
async def view_table(at: ProgramAtTable) -> Response:
    """The same view comes after each change on the WebSocket `/api/v1/tables/{code}/stream`."""
    return json_response(at.view)


@router.post("/guests", **documented(Guest, 201, body=NewGuest))
async def create_guest(visit: Program) -> Response:
    name, newcomer = typed.guest_name(read_json(visit.body, NewGuest).name), Visit(visit.connection)
    guest = await newcomer.introduce(name)
    return json_response(Guest(guest, name, str(newcomer.token)), 201)


@router.post("/tables", **documented(View, 201, body=NewTable, token=True))
async def create_table(visit: Program) -> Response:
    """The caller is the host, and is not yet seated."""
    host, wanted = visit.known_guest(), read_json(visit.body or b"{}", NewTable)
    chosen = rules.changed(rules.preset("classic" if wanted.preset is None else wanted.preset), wanted.rules or {})
    name = typed.table_name(wanted.name or "")
    visit.check_passphrase(wanted.passphrase)
    visit.site.limits.tables.count(visit.address)
    room = await visit.lobby.open(host, name, chosen)
    return json_response(room.view(host), 201)


@router.delete("/tables/{code}", **documented(None, 204, token=True))
async def delete_table(at: GuestAtTable) -> Response:
    """Only for the guest who opened the table. Its history goes with it."""
    await at.room.delete(at.visit.known_guest())
    return Response(status_code=204)


@router.get("/tables/{code}/rounds", **documented(Rounds))
async def list_rounds(
    at: ProgramAtTable, before: int = LAST_NUMBER, limit: Annotated[int, Query(ge=1)] = 50
) -> Response:
    """Newest first, and 200 at most."""
    records = await at.visit.lobby.history.records(at.code, before, min(limit, MOST_ROUNDS))
    return json_response({"rounds": [Raw(record) for record in records]})


@router.get("/tables/{code}/rounds/{number}", **documented(Record))
async def get_round(at: ProgramAtTable, number: int) -> Response:
    return json_response(Raw(await at.visit.lobby.history.record(at.code, number)))


@router.get("/tables/{code}/standings", **documented(Standings))
async def get_standings(at: ProgramAtTable) -> Response:
    return json_response(at.standings)


@router.get("/tables/{code}/talk", **documented(Talk))
async def get_talk(at: ProgramAtTable) -> Response:
    """The last 50 messages, oldest first."""
    return json_response(Talk(at.room.talk))


@router.post("/tables/{code}/talk", **documented(Message, 201, body=NewMessage, token=True))
async def say(at: GuestAtTable) -> Response:
    await at.say(read_json(at.visit.body, NewMessage).text)
    return json_response(at.room.talk[-1], 201)
