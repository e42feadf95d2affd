"""One request: who is asking, in which language, and the page, redirect or file that they get."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse

from blackjack.coach.worker import asking_for
from blackjack.live.lobby import Lobby
from blackjack.store.guests.guests import new_token
from blackjack.text.refusals import Forbidden, Refusal, Unavailable, UnknownGuest
from blackjack.text.sentences import sentence
from blackjack.web.http.bodies import read_form
from blackjack.web.http.limits import counted_as
from blackjack.web.http.site import Site
from blackjack.web.render.languages import Language, best_match, first_known
from blackjack.web.render.templating import Renderer

COOKIE = "blackjack_guest"
LANGUAGE_COOKIE = "blackjack_language"
COOKIE_SECONDS = 400 * 24 * 60 * 60
STATUS = {
    "unknown_guest": 401,
    "forbidden": 403,
    "not_found": 404,
    "stale": 409,
    "not_now": 409,
    "too_large": 413,
    "invalid": 422,
    "slow_down": 429,
    "unavailable": 503,
}

_Answer = TypeVar("_Answer")


class Visit:
    def __init__(self, connection: HTTPConnection) -> None:
        self.connection = connection
        self.site: Site = connection.scope["site"]
        self.lobby: Lobby = self.site.lobby
        self.body: bytes = connection.scope.get("body", b"")
        self.address = counted_as(client.host if (client := connection.client) else "")
        self.guest: str | None = None
        self.token: str | None = None  # a browser's; it stands for nobody until its holder gives a name

    @property
    def form(self) -> dict[str, str]:
        return read_form(self.body)

    @property
    def is_post(self) -> bool:
        return self.connection.scope.get("method") == "POST"

    @property
    def wants_json(self) -> bool:
        return self.connection.headers.get("accept") == "application/json"

    @cached_property
    def language(self) -> Language:
        connection = self.connection
        accepted = connection.headers.get("accept-language")
        if connection.scope["path"].startswith("/api/"):
            return first_known(accepted)
        return first_known(connection.query_params.get("lang"), connection.cookies.get(LANGUAGE_COOKIE), accepted)

    @cached_property
    def renderer(self) -> Renderer:
        return self.site.templates.in_language(self.language)

    def known_guest(self) -> str:
        if self.guest is None:
            if self.token:
                raise UnknownGuest(sentence("This browser has no seat yet. Type your name and take one."))
            raise UnknownGuest(sentence("Send a token from POST /api/v1/guests, as 'Authorization: Bearer TOKEN'."))
        return self.guest

    def acting_guest(self) -> str:
        """Counts an action of theirs against the limit."""
        guest = self.known_guest()
        self.site.limits.count_action(guest, self.address)
        return guest

    async def own_name(self) -> str:
        return await self.lobby.guests.name_to_offer(self.guest) if self.guest else ""

    async def introduce(self, name: str) -> str:
        """Makes this visitor a guest of that name, unless they are one already."""
        if self.guest is None:
            self.check_cookies()
            self.site.limits.guests.count(self.address)
            self.token = self.token or new_token()
            self.guest = await self.lobby.guests.register(self.token, name)
        return self.guest

    def check_cookies(self) -> None:
        """Every page sets the cookie, so a post that names the page it came from should bring it back."""
        from_a_page = "origin" in self.connection.headers and "referer" in self.connection.headers
        if self.token and from_a_page and self.connection.cookies.get(COOKIE) != self.token:
            raise Forbidden(
                sentence(
                    "This browser blocks cookies, so it would forget you. Allow them for this site, and try again."
                )
            )

    def count_odds(self) -> None:
        self.site.limits.odds.count(self.address)

    async def while_connected(self, work: Awaitable[_Answer]) -> _Answer:
        """Has the coach's `work` wait for this address's turn, and cancels it when the client hangs up."""
        with asking_for(self.address):
            if not isinstance(self.connection, Request):
                return await work
            working = asyncio.ensure_future(work)
        listening = asyncio.create_task(_hang_up(self.connection))
        try:
            await asyncio.wait((working, listening), return_when=asyncio.FIRST_COMPLETED)
            if working.done():
                return working.result()
            raise Unavailable(sentence("The coach stopped before it had an answer. Ask again."))
        finally:
            working.cancel()
            listening.cancel()

    def page(self, template: str, refusal: Refusal | None = None, **context: Any) -> Response:
        """After a refusal it has that status, and the template gets its sentence as `problem`."""
        context.setdefault("problem", refusal and refusal.sentence)
        context["answers_post"] = self.is_post
        accepted = self.connection.headers.get("accept-language", "")
        html = self.renderer.page(
            template, link=self.link, build=self.site.build, in_language=self._in_language, accepted=accepted, **context
        )
        status = STATUS[refusal.code] if refusal else 200
        return self._with_cookies(HTMLResponse(html, status), is_whole=html.startswith("<!doctype"))

    def redirect(self, path: str) -> Response:
        return self._with_cookies(RedirectResponse(self.site.addresses.root + path, 303))

    def download(self, name: str, pieces: AsyncIterator[str | bytes], kind: str = "application/json") -> Response:
        """Counted against the limits, and made at a pace that leaves the server to those who play."""
        paced = self.site.limits.download(self.address, pieces)
        return StreamingResponse(paced, headers=download_headers(name), media_type=kind)

    def link(self, path: str) -> str:
        return self.site.addresses.link(self.connection, path)

    def _in_language(self, tag: str) -> str:
        """This page's address in another language. The answer to a post has none, so that leads to the page before."""
        if self.connection.scope.get("method") == "GET":
            return "?" + urlencode({**self.connection.query_params, "lang": tag})
        came_from = re.sub(r"^\w+://[^/]*|[?#].*", "", self.connection.headers.get("referer", ""))
        return f"/{quote((came_from or self.site.addresses.root).lstrip('/'))}?lang={tag}"

    def _with_cookies(self, response: Response, is_whole: bool = True) -> Response:
        """A script that fetches a piece of its page names that page's language, which is not the guest choosing one."""
        path = self.site.addresses.root or "/"
        secure = self.site.addresses.is_https(self.connection)
        chosen = best_match(self.connection.query_params.get("lang", "")[:16]) if is_whole else None
        for name, value in ((COOKIE, self.token), (LANGUAGE_COOKIE, chosen)):
            if value:
                response.set_cookie(name, value, COOKIE_SECONDS, path=path, secure=secure, httponly=True)
        return response


def download_headers(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="blackjack-{name}"'}


async def _hang_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
