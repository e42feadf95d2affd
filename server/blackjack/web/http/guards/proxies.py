"""The X-Forwarded-* headers of trusted proxies."""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware


class Forwarded:
    """uvicorn reads the client and the scheme from these headers. This adds the host, which it leaves out."""

    def __init__(self, app: ASGIApp, trusted_proxies: str) -> None:
        reading = ProxyHeadersMiddleware(app, trusted_proxies)  # type: ignore[arg-type]
        self._trusted = reading.trusted_hosts
        self._app: ASGIApp = reading  # type: ignore[assignment]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        for name, value in scope.get("headers", ()):
            if name == b"x-forwarded-host" and scope.get("client") and scope["client"][0] in self._trusted:
                MutableHeaders(scope=scope)["host"] = value.decode("latin-1").split(",")[0].strip()
        await self._app(scope, receive, send)
