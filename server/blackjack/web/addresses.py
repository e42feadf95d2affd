"""Where the server is, as its visitors see it."""

import ipaddress
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection


class Addresses:
    def __init__(self, public_url: str | None, lan_url: str | None) -> None:
        public = urlsplit(public_url or "")
        self.root = public.path.rstrip("/")
        self._public_origin = f"{public.scheme}://{public.netloc}" if public_url else None
        self._invitation_origin = self._public_origin or lan_url

    def is_https(self, connection: HTTPConnection) -> bool:
        if self._public_origin:
            return self._public_origin.startswith("https:")
        return connection.scope["scheme"] in ("https", "wss")

    def link(self, connection: HTTPConnection, path: str) -> str:
        """A full address, for another device to open."""
        scheme = "https" if self.is_https(connection) else "http"
        origin = self._invitation_origin or f"{scheme}://{_host(connection)}"
        return f"{origin}{self.root}{path}"

    def is_from_another_site(self, connection: HTTPConnection) -> bool:
        # Browsers send Sec-Fetch-Site only to secure addresses, and programs send neither header.
        if site := connection.headers.get("sec-fetch-site"):
            return site not in ("same-origin", "none")
        origin = connection.headers.get("origin", "").lower()
        if not origin:
            return False
        if self._public_origin:
            return origin != self._public_origin
        return origin.partition("://")[2] != _host(connection).lower()


def is_only_for_this_computer(link: str) -> bool:
    try:
        host = urlsplit(link).hostname or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _host(connection: HTTPConnection) -> str:
    return connection.headers.get("host", "localhost")[:255]
