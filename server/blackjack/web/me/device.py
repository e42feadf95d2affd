"""Opening a device link, which signs a guest in on another device."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.text.refusals import NotFound
from blackjack.text.sentences import sentence
from blackjack.web.http.identity import Browser

router = APIRouter(include_in_schema=False)


@router.get("/me/link/{key}")
async def confirm_link(visit: Browser, key: str) -> Response:
    """Only a press uses the link up, since chat apps and scanners open links to preview them."""
    owner = await visit.lobby.guests.link_owner(_without_punctuation(key))
    if owner is None:
        raise _spent()
    earlier = visit.guest if visit.guest != owner else None
    replaced = await visit.own_name() if earlier else ""
    return visit.page(
        "me/device.html",
        name=await visit.lobby.guests.name(owner),
        replaced=replaced,
        has_practised=(await visit.site.trainer.practice.progress(earlier)).has_answers,
        has_played=bool(earlier and await visit.site.trainer.practice.has_played(earlier)),
    )


@router.post("/me/link/{key}")
async def use_link(visit: Browser, key: str) -> Response:
    visit.check_cookies()
    token = await visit.lobby.guests.use_link(_without_punctuation(key))
    if token is None:
        raise _spent()
    owner = str(await visit.lobby.guests.owner(token))
    if visit.guest and visit.guest != owner and not await visit.own_name():
        await visit.site.trainer.carry_over(visit.guest, owner)
    visit.token = token
    code = await visit.lobby.table_to_return_to(owner)
    return visit.redirect(f"/t/{code}" if code else "/me")


def _without_punctuation(key: str) -> str:
    """Chat apps take the end of a sentence into the link."""
    return "".join(char for char in key if char.isascii() and (char.isalnum() or char in "-_"))


def _spent() -> NotFound:
    return NotFound(
        sentence("This link was used already, or is over ten minutes old. Make a new one on your other device.")
    )
