"""Table talk."""

from fastapi import APIRouter
from msgspec import Struct
from starlette.responses import Response

from blackjack.game.table import Message
from blackjack.web.api.openapi import documented
from blackjack.web.at_table import GuestAtTable, ProgramAtTable
from blackjack.web.bodies import json_response, read_json

router = APIRouter(prefix="/api/v1")


class NewMessage(Struct, forbid_unknown_fields=True):
    text: str


class Talk(Struct):
    messages: tuple[Message, ...]


@router.get("/tables/{code}/talk", **documented(Talk))
async def get_talk(at: ProgramAtTable) -> Response:
    """The last 50 messages, oldest first."""
    return json_response(Talk(at.room.talk))


@router.post("/tables/{code}/talk", **documented(Message, 201, body=NewMessage, token=True))
async def say(at: GuestAtTable) -> Response:
    await at.say(read_json(at.visit.body, NewMessage).text)
    return json_response(at.room.talk[-1], 201)
