"""The operator's pages: what is live, finding things, and removing them after a look at what goes."""

import math
import time
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse, Response

from blackjack.settings import installed_version
from blackjack.store.operator import MOST_LISTED, Found
from blackjack.text import parsing
from blackjack.text.refusals import Refusal, SlowDown, UnknownGuest
from blackjack.web.http.visit import STATUS
from blackjack.web.operator.access import PASS_SECONDS, Operator, written_time

COOKIE = "blackjack_operator"
ACTIVE_MINUTES = 15
TABLES_PER_PAGE = 20
OTHER_ROOMS_SHOWN = 5  # of each kind
LONGEST_SEARCH = 60

router = APIRouter(prefix="/operator", include_in_schema=False)

_Handler = Callable[[Operator, Request], Awaitable[Response]]


def _signed_in(method: str, path: str) -> Callable[[_Handler], _Handler]:
    """Serves a handler to the operator alone, and shows refusals on the operator's own pages."""

    def register(handler: _Handler) -> _Handler:
        async def endpoint(request: Request) -> Response:
            operator = Operator(request)
            try:
                if COOKIE not in request.cookies:
                    return _page(operator, "sign_in", 200 if method == "GET" and not path else 401, problem="")
                operator.check_pass(request.cookies[COOKIE])
                return await handler(operator, request)
            except UnknownGuest as refusal:
                return _with_pass(operator, None, _page(operator, "sign_in", 401, problem=refusal))
            except Refusal as refusal:
                return _page(operator, "problem", STATUS[refusal.code], problem=refusal)

        router.add_api_route(path, endpoint, methods=[method], name=handler.__name__)
        return handler

    return register


@router.post("")
async def sign_in(request: Request) -> Response:
    operator = Operator(request)
    try:
        operator.check_key(operator.visit.form.get("key", "").encode(errors="replace"))
    except (UnknownGuest, SlowDown) as refusal:
        return _page(operator, "sign_in", STATUS[refusal.code], problem=refusal)
    return _with_pass(operator, operator.new_pass(), operator.visit.redirect("/operator"))


@router.post("/sign-out")
async def sign_out(request: Request) -> Response:
    operator = Operator(request)
    return _with_pass(operator, None, operator.visit.redirect("/operator"))


@_signed_in("GET", "")
async def overview(operator: Operator, request: Request) -> Response:
    site = operator.visit.site
    before = request.query_params.get("before", "")
    tables = await operator.tables(before, TABLES_PER_PAGE + 1)
    others = []
    for kind in () if before else ("tournament", "challenge"):
        others += await operator.directory.rooms_before(kind, math.inf, "", OTHER_ROOMS_SHOWN)
    return _page(
        operator,
        "overview",
        totals=await operator.directory.totals(time.time() - 60 * ACTIVE_MINUTES),
        active_minutes=ACTIVE_MINUTES,
        rooms=site.lobby.rooms.tables_in_memory(),
        sockets=site.limits.sockets.total(),
        engine="PostgreSQL" if site.lobby.database.shared else "SQLite",
        coach=site.coach.health(),
        keep_days=site.settings.keep_days,
        found=Found([*others, *tables[:TABLES_PER_PAGE]], []),
        has_older=len(tables) > TABLES_PER_PAGE,
        done=request.query_params.get("done"),
    )


@_signed_in("GET", "/search")
async def search(operator: Operator, request: Request) -> Response:
    query = parsing.plain(request.query_params.get("q", ""))
    if not query:
        return operator.visit.redirect("/operator")
    found = await operator.directory.search(query[:LONGEST_SEARCH], parsing.table_code(query))
    return _page(operator, "search", query=query, found=found)


@_signed_in("GET", "/guests/{guest}")
async def show_guest(operator: Operator, request: Request) -> Response:
    guest = await operator.guest(request.path_params["guest"])
    return _page(operator, "guest", guest=guest, found=await operator.directory.around_guest(guest))


@_signed_in("POST", "/guests/{guest}")
async def erase_guest(operator: Operator, request: Request) -> Response:
    await operator.erase_guest(request.path_params["guest"])
    return operator.visit.redirect("/operator?done=guest")


@_signed_in("GET", "/{kind}s/{code}")
async def show_room(operator: Operator, request: Request) -> Response:
    room = await operator.room(request.path_params["kind"], request.path_params["code"])
    link = operator.recovery_link(room) if "recover" in request.query_params else None
    return _page(operator, "room", room=room, recovery_link=link, found=await operator.directory.around_room(room))


@_signed_in("POST", "/{kind}s/{code}")
async def delete_room(operator: Operator, request: Request) -> Response:
    kind = request.path_params["kind"]
    await operator.delete(kind, request.path_params["code"])
    return operator.visit.redirect(f"/operator?done={kind}")


def _page(operator: Operator, name: str, status: int = 200, **context: Any) -> Response:
    html = operator.visit.renderer.page(
        f"operator/{name}.html",
        version=installed_version(),
        most_listed=MOST_LISTED,
        written_time=written_time,
        ago=_ago,
        **context,
    )
    return HTMLResponse(html, status)


def _with_pass(operator: Operator, signed: str | None, response: Response) -> Response:
    addresses = operator.visit.site.addresses
    response.set_cookie(
        COOKIE,
        signed or "",
        max_age=PASS_SECONDS if signed else 0,
        path=f"{addresses.root}/operator",
        secure=addresses.is_https(operator.visit.connection),
        httponly=True,
        samesite="strict",
    )
    return response


def _ago(seconds: float) -> str:
    from babel.dates import format_timedelta  # slow to load, so not at every start

    since = timedelta(seconds=time.time() - seconds)
    return "just now" if since < timedelta(minutes=1) else f"{format_timedelta(since, threshold=1.5, locale='en')} ago"
