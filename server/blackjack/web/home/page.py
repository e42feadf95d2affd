"""The home page: playing alone, hosting a table, and finding a table or a tournament by its code."""

from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.game.view.fields import View
from blackjack.live.room import Room
from blackjack.text import parsing
from blackjack.text.refusals import Forbidden, Refusal
from blackjack.web.home.play import play
from blackjack.web.home.rule_form import RuleForm
from blackjack.web.http.identity import Browser
from blackjack.web.http.passphrase import admit_host, needs_passphrase_to_play
from blackjack.web.http.visit import Visit
from blackjack.web.room.at_room import at_room
from blackjack.web.tournament.form import TournamentForm

TABLES_LISTED = 2  # so that Play, hosting and joining stay on a small phone's first screen
TOURNAMENTS_LISTED = 3
_NEW_TOURNAMENT = TournamentForm({})
CHALLENGES_LISTED = 3

router = APIRouter(include_in_schema=False)


@router.get("/")
async def home(visit: Browser) -> Response:
    return await _home(visit, {}, deleted=visit.connection.query_params.get("deleted"))


@router.post("/")
async def play_host_or_join(visit: Browser) -> Response:
    """One form holds all three, so that they share the name. The Enter key joins if a code was typed, or else hosts."""
    form = visit.form
    if form.get("press") == "play":
        return await _play(visit, form)
    if form.get("press") == "join" or (form.get("press") == "enter" and form.get("code", "").strip()):
        return await _join(visit, form)
    try:
        return await _host(visit, form)
    except Refusal as refusal:
        return await _home(visit, form, refusal)


@router.get("/join")
async def join(visit: Browser) -> Response:
    return await _join(visit, dict(visit.connection.query_params))


@router.post("/options")
async def options_for_preset(visit: Browser) -> Response:
    return visit.page("home/options.html", rules=RuleForm.read(visit.form))


@router.post("/edge")
async def house_edge(visit: Browser) -> Response:
    try:
        visit.count_odds()
        chosen = RuleForm.read(visit.form).rules()
        overall = await visit.while_connected(visit.site.coach.overall_return(chosen))
    except Refusal as refusal:
        return visit.page("home/edge.html", overall=None, problem=refusal.sentence)
    return visit.page("home/edge.html", overall=overall)


async def _play(visit: Visit, form: dict[str, str]) -> Response:
    passphrase = form.get("passphrase")
    typed_name = form.get("name", "").strip()
    try:
        room = await play(visit, passphrase, parsing.guest_name(typed_name) if typed_name else "")
    except Refusal as refusal:
        if isinstance(refusal, Forbidden) and await needs_passphrase_to_play(visit):
            problem = refusal.sentence if passphrase else None
            return visit.page("home/passphrase.html", refusal, name=typed_name, problem=problem)
        return await _home(visit, form, refusal)
    return visit.redirect(f"/t/{room.code}")


async def _host(visit: Visit, form: dict[str, str]) -> Response:
    name = parsing.guest_name(form.get("name", ""))
    table_name = parsing.table_name(form.get("table_name", "")) or f"{name}'s table"
    chosen = RuleForm.read(form).rules()
    admit_host(visit, form.get("passphrase"))
    room = await visit.lobby.open_table(await visit.introduce(name), table_name, chosen, seat_as=name)
    return visit.redirect(f"/t/{room.code}")


async def _join(visit: Visit, form: dict[str, str]) -> Response:
    try:
        at = await at_room(visit, Room, form.get("code", ""))
    except Refusal as refusal:
        return await _home(visit, form, refusal, problem=None, join_problem=refusal.sentence)
    return visit.redirect(await with_typed_name(visit, at.path, form.get("name", "")))


async def with_typed_name(visit: Visit, path: str, typed_name: str) -> str:
    """So that the page at `path` offers the name that was typed here, and not the guest's usual one."""
    name = typed_name.strip()[: parsing.NAME_KEPT]
    is_new_name = name and name != await visit.own_name()
    return f"{path}?{urlencode({'name': name})}" if is_new_name else path


async def _own_table(visit: Visit) -> View | None:
    """If it can't be read, the home page must still open."""
    try:
        room = await visit.lobby.own_table(visit.guest) if visit.guest else None
    except Refusal:
        return None
    return room.view(visit.guest) if room else None


async def _home(visit: Visit, form: dict[str, str], refusal: Refusal | None = None, **notices: Any) -> Response:
    tables = await visit.lobby.tables_of(visit.guest, in_tournaments=False) if visit.guest else []
    shared = [table for table in tables if not table.own]
    tournaments = await visit.lobby.tournaments_of(visit.guest) if visit.guest else []
    return visit.page(
        "home/page.html",
        refusal,
        form={"name": await visit.own_name(), "table_name": "", "code": "", **form},
        rules=RuleForm.read(form),
        is_returning=visit.guest is not None,
        own=await _own_table(visit),
        tables=shared[:TABLES_LISTED],
        lost=await visit.lobby.places_lost_by(visit.guest),
        tournament_form=_NEW_TOURNAMENT,
        tournaments=tournaments[:TOURNAMENTS_LISTED],
        is_competing=any(one.phase != "finished" for one in tournaments[:TOURNAMENTS_LISTED]),
        has_more=len(shared) > TABLES_LISTED or len(tournaments) > TOURNAMENTS_LISTED,
        today=await visit.lobby.challenges.today_for(visit.guest),
        challenges=[one for one in await visit.lobby.challenges.of(visit.guest) if not one.day][:CHALLENGES_LISTED],
        needs_passphrase=bool(visit.site.settings.passphrase),
        **notices,
    )
