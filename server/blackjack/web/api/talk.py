"""Table talk."""

from fastapi import APIRouter
from msgspec import Struct
from starlette.responses import Response

from blackjack.game.room.commands import Action
from blackjack.game.view.fields import Message
from blackjack.text.refusals import NotFound
from blackjack.text.sentences import sentence
from blackjack.web.api.openapi import documented
from blackjack.web.http.bodies import json_response, read_json
from blackjack.web.room.at_room import GuestAtTable, ProgramAtTable

router = APIRouter(prefix="/api/v1")


class NewMessage(Struct, forbid_unknown_fields=True):
    text: str
    key: str = ""


class Line(Struct):
    number: int
    guest: str
    name: str
    text: str


class Talk(Struct):
    messages: list[Line]


@router.get("/tables/{code}/talk", **documented(Talk))
async def get_talk(at: ProgramAtTable) -> Response:
    """The last 50 messages, oldest first."""
    return json_response(Talk([Line(said.number, said.guest, said.name, said.text) for said in at.room.talk]))


@router.post("/tables/{code}/talk", **documented(Message, 201, body=NewMessage, token=True))
async def say(at: GuestAtTable) -> Response:
    """A retry with the same `key` posts nothing more."""
    message = read_json(at.visit.body, NewMessage)
    await at.say(message.text, message.key)
    theirs = [said for said in at.room.talk if (said.guest, said.key) == (at.visit.guest, message.key)]
    if not theirs:
        raise NotFound(sentence("That message is gone already."))
    return json_response(theirs[-1], 201)


@router.delete("/tables/{code}/talk/{number}", **documented(None, 204, token=True))
async def delete_message(at: GuestAtTable, number: int) -> None:
    """For the host or the writer."""
    await at.act(Action("unsay", amount=number))
