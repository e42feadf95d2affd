"""The routes that every kind of room has."""

import asyncio
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request, WebSocket
from fastapi.routing import APIRoute
from msgspec import Struct
from starlette.responses import Response

from blackjack.game.room.commands import Action
from blackjack.live.room import Room
from blackjack.text import parsing
from blackjack.web.api.openapi import documented
from blackjack.web.http.bodies import read_json
from blackjack.web.http.identity import known_program, program
from blackjack.web.room.at_room import At, finding
from blackjack.web.sockets.feed import Feed
from blackjack.web.sockets.stream import CarryOut, Stream
from blackjack.web.sockets.view_json import ViewEncoder

# For the schema of the route whose handler reads the code itself.
_CODE = {"name": "code", "in": "path", "required": True, "schema": {"type": "string"}}


class _RequestOnly(APIRoute):
    """For a handler that takes the request and gives a response, so that there are no dependencies to look for."""

    def get_route_handler(self) -> Callable[..., Any]:
        return self.endpoint


class WhichGuest(Struct, forbid_unknown_fields=True):
    guest: str


class NewName(Struct, forbid_unknown_fields=True):
    name: str


async def _set_name(at: At[Any], body: bytes) -> None:
    await at.act(Action("set_name"), parsing.table_name(read_json(body, NewName).name))


def room_routes(
    router: APIRouter,
    kind: type[Room[Any]],
    view: type,
    action: type,
    carry_out: CarryOut,
    claimed_status: int,
    changes: type = NewName,
    change: CarryOut = _set_name,
) -> None:
    """It answers with a `view`. `carry_out` reads an `action`, and `change` reads a PATCH's `changes`."""
    as_anyone = finding(kind, program)
    as_guest = finding(kind, known_program)

    async def act_on(request: Request, command: str, guest: str | None = None) -> At[Any]:
        at = await as_guest(request, request.path_params["code"])
        await at.act(Action(command, guest=guest or read_json(at.visit.body, WhichGuest).guest))
        return at

    def view_of(at: At[Any], status: int = 200) -> Response:
        seen = at.room.kept(ViewEncoder).json(at.room.view(at.visit.guest))
        return Response(seen, status, media_type="application/json")

    async def act(request: Request) -> Response:
        """Answers once the change is on disk."""
        at = await as_guest(request, request.path_params["code"])
        await carry_out(at, at.visit.body)
        answer = view_of(at)
        await asyncio.sleep(0)  # so that the answers of one commit are written together, which is cheaper
        return answer

    details = documented(view, body=action, token=True, parameters=[_CODE])
    router.add_api_route("/{code}/actions", act, methods=["POST"], route_class_override=_RequestOnly, **details)

    @router.websocket("/{code}/stream")
    async def stream(socket: WebSocket, code: str) -> None:
        await Feed(socket, Stream(await as_anyone(socket, code), carry_out)).run()

    @router.get("/{code}", **documented(view))
    async def get_view(request: Request, code: str) -> Response:
        """The same view comes after each change on the WebSocket at `/stream`."""
        return view_of(await as_anyone(request, code))

    @router.patch("/{code}", **documented(view, body=changes, token=True))
    async def edit(request: Request, code: str) -> Response:
        """For the host. A table or a challenge can also be named by its opener."""
        at = await as_guest(request, code)
        await change(at, at.visit.body)
        return view_of(at)

    @router.delete("/{code}", **documented(None, 204, token=True))
    async def delete(request: Request, code: str) -> None:
        """Only for the guest who opened it. Its history goes with it."""
        at = await as_guest(request, code)
        await at.room.delete(by=at.visit.acting_guest())

    @router.post("/{code}/claims", **documented(view, claimed_status, body=WhichGuest, token=True))
    async def claim(request: Request, code: str) -> Response:
        """The caller says that they are that guest. For one who may take that member back, it is granted at once."""
        return view_of(await act_on(request, "claim"), claimed_status)

    @router.post("/{code}/claims/{guest}/grant", **documented(view, token=True))
    async def grant_claim(request: Request, code: str, guest: str) -> Response:
        """For whoever has the request in `you.claims`. `guest` is the one who asked."""
        return view_of(await act_on(request, "grant", guest))

    @router.delete("/{code}/claims/{guest}", **documented(None, 204, token=True))
    async def drop_claim(request: Request, code: str, guest: str) -> None:
        """Whoever may agree declines it, or the guest who asked takes it back."""
        await act_on(request, "drop_claim", guest)

    @router.post("/{code}/bans", **documented(None, 204, body=WhichGuest, token=True))
    async def ban(request: Request, code: str) -> None:
        """For the host or the opener."""
        await act_on(request, "ban")

    @router.delete("/{code}/bans/{guest}", **documented(None, 204, token=True))
    async def lift_ban(request: Request, code: str, guest: str) -> None:
        await act_on(request, "lift_ban", guest)
