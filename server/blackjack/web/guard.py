"""The door that every request passes: its path, origin and size, and the headers of the answer."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from blackjack.game.errors import Forbidden, Refusal, TooLarge
from blackjack.web import refusals, sockets
from blackjack.web.site import Site

LARGEST_BODY = 16 * 1024

_POLICY = b"default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"referrer-policy", b"same-origin"),  # with no-referrer, browsers would send `Origin: null`
    (b"x-content-type-options", b"nosniff"),
]
_NOT_STORED = [*_HEADERS, (b"cache-control", b"no-store")]


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        self._compressing = GZipMiddleware(app, compresslevel=6)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        scope["site"] = self._site
        root = self._site.addresses.root
        if root and f"{scope['path']}/".startswith(f"{root}/"):  # the proxy left the public path on
            scope["path"] = scope["path"].removeprefix(root)
        scope["path"] = scope["path"].removesuffix("/") or "/"
        if scope["type"] == "http":
            send = _with_headers(send, _HEADERS if scope["path"].startswith("/static/") else _NOT_STORED)
            if scope["method"] in ("GET", "HEAD"):  # uvicorn leaves out the body of a HEAD's answer
                return await self._compressing({**scope, "method": "GET"}, receive, send)
        connection = HTTPConnection(scope)
        try:
            if self._site.addresses.is_from_another_site(connection):
                raise Forbidden(
                    "That came from another site. Open the table at its own address. "
                    "If this server is behind a proxy, start it with --public-url."
                )
            if scope["type"] == "websocket":
                return await sockets.serve(scope, receive, send)
            if not await _read_body(connection, receive):
                return None
        except Refusal as refusal:
            return await refusals.answer(connection, refusal)(scope, receive, send)
        return await self._app(scope, receive, send)


async def _read_body(connection: HTTPConnection, receive: Receive) -> bool:
    """Leaves the body in the scope. False if the client hung up first."""
    body, declared = b"", int(connection.headers.get("content-length", 0))
    while max(len(body), declared) <= LARGEST_BODY:
        message = await receive()
        if message["type"] == "http.disconnect":
            return False
        body += message["body"]
        if not message.get("more_body") and len(body) <= LARGEST_BODY:
            connection.scope["body"] = body
            return True
    raise TooLarge("That request is over 16 KiB. Send less.")


def _with_headers(send: Send, headers: list[tuple[bytes, bytes]]) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], *headers]
        await send(message)

    return sending
