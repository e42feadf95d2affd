"""A guest's own page: their name and picture, their tables, another device, their data, and erasing them."""

from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.game.table import avatars
from blackjack.store.guests.guests import new_token
from blackjack.text import parsing
from blackjack.text.refusals import Invalid, Refusal
from blackjack.text.sentences import sentence
from blackjack.web.http.identity import Browser
from blackjack.web.http.visit import Visit

_MOST_PRESSING = ("playing", "break", "lobby")

router = APIRouter(include_in_schema=False)


@router.get("/me")
@router.get("/me/link")
async def me_page(visit: Browser, saved: str = "") -> Response:
    return await _me(visit, saved=saved)


@router.post("/me")
async def rename(visit: Browser) -> Response:
    typed_name = visit.form.get("name", "")
    try:
        name = parsing.guest_name(typed_name)
        await visit.introduce(name)
        await visit.lobby.rename(visit.acting_guest(), name)
    except Refusal as refusal:
        return await _me(visit, refusal, name=typed_name)
    return _saved(visit, "name")


@router.post("/me/picture")
async def choose_picture(visit: Browser) -> Response:
    """With a name that was just typed beside it. One left as it was must not replace the names typed for one room."""
    name = await visit.own_name()
    typed_name = visit.form.get("name", "").strip() or name
    try:
        guest = visit.acting_guest()
        await visit.lobby.set_picture(guest, parsing.picture(visit.form.get("picture", "")))
        if typed_name != name:
            await visit.lobby.rename(guest, parsing.guest_name(typed_name))
    except Refusal as refusal:
        return await _me(visit, refusal, name=typed_name)
    return _saved(visit, "picture")


@router.post("/me/link")
async def make_link(visit: Browser) -> Response:
    """A link that is on show stays, since a reload posts this again."""
    guest = visit.acting_guest()
    if await _shown_link(visit) is None:
        await visit.lobby.guests.make_link(guest, token=visit.token)
    return await _me(visit)


@router.post("/me/guide")
async def close_guide(visit: Browser) -> Response:
    await visit.site.trainer.close_guide(visit.acting_guest())
    code = _came_from(visit)
    return visit.redirect(f"/t/{code}" if code else "/me")


@router.get("/me/data.json")
async def download_data(visit: Browser) -> Response:
    return visit.download("me.json", visit.lobby.data_of(visit.known_guest()))


@router.get("/me/erase")
async def confirm_erasing(visit: Browser) -> Response:
    if visit.guest is None:
        return visit.redirect("/me")
    return visit.page("me/erase.html", **await _way_back(visit))


@router.post("/me/erase")
async def erase(visit: Browser) -> Response:
    if visit.guest is None:
        return visit.redirect("/me")
    try:
        if visit.form.get("sure") != "true":
            raise Invalid(sentence("Tick the box to confirm that you want to be erased."))
        await visit.lobby.upkeep.erase(visit.guest)
    except Refusal as refusal:
        return visit.page("me/erase.html", refusal, **await _way_back(visit))
    visit.token = new_token()
    return visit.redirect("/me?saved=erased")


async def _me(visit: Visit, refusal: Refusal | None = None, **changes: Any) -> Response:
    guest = visit.guest
    lobby = visit.lobby
    profile = await lobby.guests.profile(guest) if guest else None
    tables = await lobby.tables_of(guest) if guest else []
    tournaments = await lobby.tournaments_of(guest) if guest else []
    context = {
        "profile": profile,
        "name": (profile and profile.name) or await visit.own_name(),
        "pictures": avatars.PICTURES,
        "tables": tables,
        "lost": await lobby.places_lost_by(guest),
        "tournaments": tournaments,
        "followed": next((one.code for phase in _MOST_PRESSING for one in tournaments if one.phase == phase), None),
        "challenges": [one for one in await lobby.challenges.of(guest) if not one.day],
        "totals": {field: sum(getattr(table, field) or 0 for table in tables) for field in ("rounds", "wins", "net")},
        "device_link": await _shown_link(visit),
        "saved": "",
    }
    return visit.page("me/page.html", refusal, **context | await _way_back(visit) | changes)


async def _shown_link(visit: Visit) -> str | None:
    key = await visit.lobby.guests.shown_link(visit.guest, visit.token) if visit.guest and visit.token else None
    return visit.link(f"/me/link/{key}") if key else None


async def _way_back(visit: Visit) -> dict[str, Any]:
    """To the table that the guest came from, else to the one where they are playing."""
    code = _came_from(visit)
    context = {"came_from": f"?table={code}" if code else ""}
    if code is None and visit.guest:
        code = await visit.lobby.table_to_return_to(visit.guest)
    return context | ({"path": f"{visit.site.addresses.root}/t/{code}"} if code else {})


def _saved(visit: Visit, what: str) -> Response:
    code = _came_from(visit)
    return visit.redirect(f"/me?saved={what}&table={code}" if code else f"/me?saved={what}")


def _came_from(visit: Visit) -> str | None:
    return parsing.table_code(visit.connection.query_params.get("table", ""))
