"""Pages that every room has: saying who you were, and taking the room over by a link from whoever runs the server."""

from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.game.room.commands import Action
from blackjack.live import recovery
from blackjack.web.http.identity import Browser
from blackjack.web.http.visit import Visit
from blackjack.web.room.at_room import At, BrowserAtChallenge, BrowserAtTable, BrowserAtTournament
from blackjack.web.room.parts import claimable

router = APIRouter(include_in_schema=False)


@router.get("/t/{code}/who")
async def who_at_a_table(at: BrowserAtTable) -> Response:
    return _who(at)


@router.get("/tournaments/{code}/who")
async def who_in_a_tournament(at: BrowserAtTournament) -> Response:
    return _who(at)


@router.get("/challenges/{code}/who")
async def who_in_a_challenge(at: BrowserAtChallenge) -> Response:
    return _who(at)


@router.get("/recover/{key}")
async def confirm_recovery(visit: Browser, key: str) -> Response:
    """Only a press uses the link up, since chat apps and scanners open links to preview them."""
    at, _ = await _recovering(visit, key)
    opener = next((person for person in at.room.people() if person.is_opener), None)
    return at.page("room/recover.html", opener=opener)


@router.post("/recover/{key}")
async def recover(visit: Browser, key: str) -> Response:
    at, action = await _recovering(visit, key)
    await visit.introduce("")
    await at.act(action)
    return visit.redirect(at.path)


def _who(at: At[Any]) -> Response:
    people = sorted(claimable(at.room, at.visit.guest), key=lambda person: person.label.casefold())
    return at.page("room/who.html", people=people)


async def _recovering(visit: Visit, key: str) -> tuple[At[Any], Action]:
    lobby = visit.lobby
    code, made_at = recovery.read_key(lobby.database.signing_key, key, lobby.clock())
    room = await lobby.rooms.current(code)
    action = Action("recover", amount=made_at)
    if refusal := room.refusal(visit.guest, action):
        raise refusal
    return At(visit, room), action
