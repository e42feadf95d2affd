"""The parts that routes use, and one visitor's way to them."""

import hmac
import re
import unicodedata
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, TypeVar

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response

from blackjack.coach.service import Coach
from blackjack.game import typed
from blackjack.game.actions import Action
from blackjack.game.errors import Forbidden, NotFound, UnknownGuest
from blackjack.game.standings import Standings, standings_of
from blackjack.game.view import View
from blackjack.live.lobby import Lobby
from blackjack.live.room import Room
from blackjack.metrics import Metrics
from blackjack.store.guests import new_token
from blackjack.store.tables import no_such_table
from blackjack.web.addresses import Addresses
from blackjack.web.board import Boards
from blackjack.web.limits import Limits, counted_as
from blackjack.web.render import Templates

COOKIE = "blackjack_guest"
COOKIE_SECONDS = 400 * 24 * 60 * 60

_Response = TypeVar("_Response", bound=Response)


@dataclass(frozen=True)
class Site:
    lobby: Lobby
    coach: Coach
    limits: Limits
    addresses: Addresses
    templates: Templates
    boards: Boards
    metrics: Metrics
    passphrase: str | None


class Visit:
    def __init__(self, connection: HTTPConnection) -> None:
        self.connection = connection
        self.site: Site = connection.scope["site"]
        self.lobby: Lobby = self.site.lobby
        self.body: bytes = connection.scope.get("body", b"")
        self.guest: str | None = None
        self.token: str | None = None  # a browser's; it stands for nobody until its holder gives a name

    @property
    def address(self) -> str:
        return counted_as(self.connection.client.host if self.connection.client else "")

    @property
    def wants_json(self) -> bool:
        return self.connection.headers.get("accept") == "application/json"

    def known_guest(self) -> str:
        if self.guest is None:
            if self.token:
                raise UnknownGuest("This browser has no seat yet. Type your name and take one.")
            raise UnknownGuest("Send a token from POST /api/v1/guests, as 'Authorization: Bearer TOKEN'.")
        return self.guest

    async def own_name(self) -> str:
        return await self.lobby.guests.name(self.guest) if self.guest else ""

    async def introduce(self, name: str) -> str:
        """Makes this visitor a guest of that name, or renames the guest that they are."""
        if self.guest is None:
            self.site.limits.guests.count(self.address)
            self.token = self.token or new_token()
            self.guest = await self.lobby.guests.register(self.token, name)
        else:
            self.site.limits.actions.count(self.guest)
            await self.lobby.rename(self.guest, name)
        return self.guest

    async def room(self, typed_code: str) -> Room:
        guesses, code = self.site.limits.guesses, typed.table_code(typed_code)
        try:
            if code is None:
                raise no_such_table()
            room = await self.lobby.room(code)
        except NotFound:
            guesses.count(self.address)
            raise
        if not room.table.knows(self.guest):
            guesses.check(self.address)
        return room

    def check_passphrase(self, given: str | None) -> None:
        if self.site.passphrase:
            self.site.limits.guesses.check(self.address)
            if not hmac.compare_digest(_as_typed(given or ""), _as_typed(self.site.passphrase)):
                self.site.limits.guesses.count(self.address)
                raise Forbidden("Hosting here needs the right passphrase. Ask whoever runs the server.")

    def count_odds(self) -> None:
        self.site.limits.odds.count(self.address)

    def page(self, template: str, status: int = 200, **context: Any) -> Response:
        html = self.site.templates.render(template, link=self.link, **context)
        return self._with_cookie(HTMLResponse(html, status))

    def redirect(self, path: str) -> Response:
        return self._with_cookie(RedirectResponse(self.site.addresses.root + path, 303))

    def link(self, path: str) -> str:
        return self.site.addresses.link(self.connection, path)

    def _with_cookie(self, response: _Response) -> _Response:
        if self.token:
            path, secure = self.site.addresses.root or "/", self.site.addresses.is_https(self.connection)
            response.set_cookie(COOKIE, self.token, COOKIE_SECONDS, path=path, secure=secure, httponly=True)
        return response


class AtTable(NamedTuple):
    visit: Visit
    room: Room
    code: str

    @property
    def view(self) -> View:
        return self.room.view(self.visit.guest)

    @property
    def standings(self) -> Standings:
        return standings_of(self.room.table)

    async def act(self, action: Action) -> None:
        guest = self.visit.known_guest()
        self.visit.site.limits.actions.count(guest)
        await self.visit.lobby.act(self.room, guest, action)

    async def say(self, text: str) -> None:
        guest, line = self.visit.known_guest(), typed.message(text)
        self.visit.site.limits.talk.count(guest)
        await self.visit.lobby.say(self.room, guest, line)

    def page(self, template: str, status: int = 200, **context: Any) -> Response:
        path = f"{self.visit.site.addresses.root}/t/{self.code}"
        return self.visit.page(template, status, **{"view": self.view, "path": path, **context})


async def browser(connection: HTTPConnection) -> Visit:
    """A browser gets its token with its first page, so that a doubled first post still makes one guest."""
    visit, token = Visit(connection), connection.cookies.get(COOKIE, "")
    if re.fullmatch(r"[A-Za-z0-9_-]{43}", token):
        visit.token, visit.guest = token, await visit.lobby.guests.owner(token)
    else:
        visit.token = new_token()
    return visit


async def program(connection: HTTPConnection) -> Visit:
    visit = Visit(connection)
    if (header := connection.headers.get("authorization")) is not None:
        scheme, _, token = header.strip().partition(" ")
        visit.guest = await visit.lobby.guests.owner(token.strip()) if scheme.lower() == "bearer" else None
        if visit.guest is None:
            raise UnknownGuest("That token is not known here. Get a new one from POST /api/v1/guests.")
    return visit


async def at_table(visit: Visit, code: str) -> AtTable:
    room = await visit.room(code)
    return AtTable(visit, room, room.table.code)


async def browser_at_table(connection: HTTPConnection, code: str) -> AtTable:
    return await at_table(await browser(connection), code)


async def program_at_table(connection: HTTPConnection, code: str) -> AtTable:
    return await at_table(await program(connection), code)


async def guest_at_table(connection: HTTPConnection, code: str) -> AtTable:
    visit = await program(connection)
    visit.known_guest()
    return await at_table(visit, code)


def _as_typed(passphrase: str) -> bytes:
    return unicodedata.normalize("NFKC", passphrase).strip().encode(errors="replace")


Browser = Annotated[Visit, Depends(browser)]
Program = Annotated[Visit, Depends(program)]
BrowserAtTable = Annotated[AtTable, Depends(browser_at_table)]
ProgramAtTable = Annotated[AtTable, Depends(program_at_table)]
GuestAtTable = Annotated[AtTable, Depends(guest_at_table)]
