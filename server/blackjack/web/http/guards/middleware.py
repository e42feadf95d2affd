"""The order in which a request meets the guards."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from blackjack.text.refusals import Forbidden, Refusal
from blackjack.text.sentences import sentence
from blackjack.web.http import refusals
from blackjack.web.http.guards.headers import with_headers
from blackjack.web.http.guards.size import read_body
from blackjack.web.http.site import Site

_FROM_ANOTHER_SITE = sentence(
    "That came from another site. Open the table at its own address. "
    "If this server is behind a proxy, start it with --public-url."
)


class GuardMiddleware:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site
        self._compressing = GZipMiddleware(app, compresslevel=6)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        scope["site"] = self._site
        scope["path"] = _plain_path(scope["path"], self._site.addresses.root)
        if scope["type"] == "http":
            send = with_headers(send, scope["path"])
            if scope["method"] in ("GET", "HEAD"):  # uvicorn leaves out the body of a HEAD's answer
                return await self._compressing({**scope, "method": "GET"}, receive, send)
        connection = HTTPConnection(scope)
        try:
            if self._site.addresses.is_from_another_site(connection):
                raise Forbidden(_FROM_ANOTHER_SITE)
            if scope["type"] == "http" and not await read_body(connection, receive):
                return None
        except Refusal as refusal:
            return await refusals.answer(connection, refusal)(scope, receive, send)
        return await self._app(scope, receive, send)


def _plain_path(path: str, root: str) -> str:
    """One spelling for each path."""
    if root and f"{path}/".startswith(f"{root}/"):  # the proxy left the public path on
        path = path.removeprefix(root)
    return path.removesuffix("/") or "/"
