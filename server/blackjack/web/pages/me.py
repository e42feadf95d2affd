"""A guest's own page, and moving to another device."""

from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.game import typed
from blackjack.game.errors import NotFound, Refusal
from blackjack.web.bodies import read_form
from blackjack.web.identity import Browser
from blackjack.web.refusals import STATUS
from blackjack.web.visit import Visit

router = APIRouter(include_in_schema=False)


@router.get("/me")
async def me_page(visit: Browser, saved: bool = False) -> Response:
    return await _me(visit, saved=saved)


@router.post("/me")
async def rename(visit: Browser) -> Response:
    name = read_form(visit.body).get("name", "")
    try:
        await visit.introduce(typed.guest_name(name))
    except Refusal as refusal:
        return await _me(visit, STATUS[refusal.code], problem=refusal.sentence, name=name)
    return visit.redirect("/me?saved=true")


@router.post("/me/link")
async def make_link(visit: Browser) -> Response:
    guest = visit.known_guest()
    visit.site.limits.actions.count(guest)
    return await _me(visit, device_link=visit.link(f"/me/link/{await visit.lobby.guests.make_link(guest)}"))


@router.get("/me/link/{key}")
async def confirm_link(visit: Browser, key: str) -> Response:
    """Only a press uses the link up, since chat apps and scanners open links to preview them."""
    owner = await visit.lobby.guests.link_owner(key)
    if owner is None:
        raise _spent()
    replaced = await visit.own_name() if visit.guest != owner else ""
    return visit.page("device.html", name=await visit.lobby.guests.name(owner), replaced=replaced)


@router.post("/me/link/{key}")
async def use_link(visit: Browser, key: str) -> Response:
    token = await visit.lobby.guests.use_link(key)
    if token is None:
        raise _spent()
    visit.token = token
    tables = await visit.lobby.history.tables_of(str(await visit.lobby.guests.owner(token)))
    return visit.redirect(f"/t/{tables[0].code}" if tables else "/me")


async def _me(visit: Visit, status: int = 200, **context: Any) -> Response:
    tables = await visit.lobby.history.tables_of(visit.guest) if visit.guest else []
    known = {"name": await visit.own_name(), "known": visit.guest is not None, "tables": tables}
    return visit.page("me.html", status, **known | context)


def _spent() -> NotFound:
    return NotFound("This link was used already, or is over ten minutes old. Make a new one on your other device.")
