"""The home page: hosting a table, and finding one by its code."""

import re
from typing import Any

from fastapi import APIRouter
from msgspec import structs
from starlette.responses import Response

from blackjack.game import rules, typed
from blackjack.game.errors import Invalid, Refusal
from blackjack.game.rules import FIELD_TYPES, Rules
from blackjack.web.at_table import at_table
from blackjack.web.bodies import read_form
from blackjack.web.identity import Browser
from blackjack.web.passphrase import check_passphrase
from blackjack.web.refusals import STATUS
from blackjack.web.visit import Visit

TABLES_LISTED = 8

router = APIRouter(include_in_schema=False)


@router.get("/")
async def home(visit: Browser) -> Response:
    return await _home(visit, {})


@router.post("/")
async def host_a_table(visit: Browser) -> Response:
    form = read_form(visit.body)
    try:
        name, table_name = typed.guest_name(form.get("name", "")), typed.table_name(form.get("table_name", ""))
        chosen = _rules(form)
        check_passphrase(visit, form.get("passphrase"))
        visit.site.limits.tables.count(visit.address)
        room = await visit.lobby.open(
            await visit.introduce(name), table_name or f"{name}'s table", chosen, seat_as=name
        )
    except Refusal as refusal:
        return await _home(visit, form, STATUS[refusal.code], problem=refusal.sentence)
    return visit.redirect(f"/t/{room.table.code}")


@router.get("/join")
async def join(visit: Browser, code: str = "") -> Response:
    pasted_link = re.search(r"/t/([^/?#]+)", code)
    try:
        room = (await at_table(visit, pasted_link[1] if pasted_link else code)).room
    except Refusal as refusal:
        return await _home(visit, {"code": code}, STATUS[refusal.code], join_problem=refusal.sentence)
    return visit.redirect(f"/t/{room.table.code}")


@router.post("/options")
async def options_for_preset(visit: Browser) -> Response:
    return visit.page("home/options.html", **_options(read_form(visit.body)))


@router.post("/edge")
async def house_edge(visit: Browser) -> Response:
    try:
        visit.count_odds()
        overall = await visit.site.coach.overall_return(_rules(read_form(visit.body)))
    except Refusal as refusal:
        return visit.page("home/edge.html", overall=None, problem=refusal.sentence)
    return visit.page("home/edge.html", overall=overall)


async def _home(visit: Visit, form: dict[str, str], status: int = 200, **problems: Any) -> Response:
    tables = await visit.lobby.history.tables_of(visit.guest) if visit.guest else []
    return visit.page(
        "home.html",
        status,
        form={"name": await visit.own_name(), **form},
        tables=tables[:TABLES_LISTED],
        more_tables=len(tables) > TABLES_LISTED,
        needs_passphrase=bool(visit.site.settings.passphrase),
        **_options(form),
        **problems,
    )


def _options(form: dict[str, str]) -> dict[str, Any]:
    """The chosen preset, with the fields that the host has changed from the preset that the form showed."""
    preset = form["preset"] if form.get("preset") in rules.PRESETS else "classic"
    shown = _as_text(rules.PRESETS.get(form.get("shown_preset", preset), rules.PRESETS[preset]))
    edits = {field: form[field] for field in FIELD_TYPES if form.get(field, shown[field]) != shown[field]}
    return {"preset": preset, "fields": _as_text(rules.PRESETS[preset]) | edits, "edited": bool(edits)}


def _rules(form: dict[str, str]) -> Rules:
    try:
        return rules.changed(Rules(), rules.from_text(_options(form)["fields"]))
    except Invalid as refusal:
        raise in_form_words(refusal) from None


def in_form_words(refusal: Invalid) -> Invalid:
    """Refusals name a rule as the API does, and forms have their own labels."""
    labels = {
        "min_bet": "the minimum bet",
        "max_bet": "the maximum bet",
        "starting_chips": "the starting chips",
        "turn_seconds": "the clock",
        "match_rounds": "the match length",
    }
    return Invalid(re.sub("|".join(labels), lambda found: labels[found[0]], str(refusal)))


def _as_text(chosen: Rules) -> dict[str, str]:
    return {field: str(value).lower() for field, value in structs.asdict(chosen).items()}
