"""Becoming a guest, and the caller's own name, picture, table and data."""

from typing import Any

from fastapi import APIRouter
from msgspec import Struct
from starlette.responses import Response

from blackjack.game.view.fields import View
from blackjack.text import parsing
from blackjack.web.api.openapi import documented
from blackjack.web.api.rooms import NewName
from blackjack.web.home.play import play
from blackjack.web.http.bodies import json_response, read_json
from blackjack.web.http.identity import Program
from blackjack.web.http.visit import Visit

router = APIRouter(prefix="/api/v1")


class Me(Struct):
    id: str
    name: str
    picture: str


class MyData(Me):
    seen_at: str
    devices: int
    practice: dict[str, Any] | None
    dailies_finished: list[str]
    tournaments: list[dict[str, Any]]
    challenges: list[dict[str, Any]]
    tables: list[dict[str, Any]]


class Guest(Struct):
    id: str
    name: str
    token: str


class NewPicture(Struct, forbid_unknown_fields=True):
    picture: str


class Play(Struct, forbid_unknown_fields=True):
    passphrase: str | None = None


@router.post("/guests", **documented(Guest, 201, body=NewName))
async def create_guest(visit: Program) -> Response:
    name = parsing.guest_name(read_json(visit.body, NewName).name)
    newcomer = Visit(visit.connection)
    guest = await newcomer.introduce(name)
    return json_response(Guest(guest, name, str(newcomer.token)), 201)


@router.get("/me", **documented(Me, token=True))
async def get_me(visit: Program) -> Response:
    return await _me(visit, visit.known_guest())


@router.put("/me/name", **documented(Me, body=NewName, token=True))
async def set_name(visit: Program) -> Response:
    """At all of the caller's tables and tournaments."""
    guest = visit.acting_guest()
    await visit.lobby.rename(guest, parsing.guest_name(read_json(visit.body, NewName).name))
    return await _me(visit, guest)


@router.put("/me/picture", **documented(Me, body=NewPicture, token=True))
async def set_picture(visit: Program) -> Response:
    """One emoji, at all of the caller's tables where no seated guest has it."""
    guest = visit.acting_guest()
    await visit.lobby.set_picture(guest, parsing.picture(read_json(visit.body, NewPicture).picture))
    return await _me(visit, guest)


@router.post("/me/table", **documented(View, body=Play, token=True))
async def play_alone(visit: Program) -> Response:
    """Seats the caller at their own table, which is made if they have none."""
    guest = visit.acting_guest()
    room = await play(visit, read_json(visit.body or b"{}", Play).passphrase)
    return json_response(room.view(guest))


@router.get("/me/data", **documented(MyData, token=True))
async def download_my_data(visit: Program) -> Response:
    """All that is stored about the caller."""
    return visit.download("me.json", visit.lobby.data_of(visit.known_guest()))


@router.delete("/me", **documented(None, 204, token=True))
async def erase_me(visit: Program) -> None:
    """The caller's tokens, seats, messages and practice go, and their name becomes "Former guest"."""
    await visit.lobby.upkeep.erase(visit.known_guest())


async def _me(visit: Visit, guest: str) -> Response:
    name, picture = await visit.lobby.guests.profile(guest)
    return json_response(Me(guest, name or await visit.own_name(), picture))
