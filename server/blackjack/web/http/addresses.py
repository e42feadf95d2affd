"""Where the server is, as its visitors see it."""

import ipaddress
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

TUNNEL_DOMAIN = ".trycloudflare.com"


class Addresses:
    def __init__(self, public_url: str | None, lan_url: str | None) -> None:
        public = urlsplit(public_url or "")
        self.root = public.path.rstrip("/")
        self.has_tunnel = False
        self.shared_url: str | None = None  # the tunnel's: None while it is down, and new whenever it starts again
        self._public_origin = f"{public.scheme}://{public.netloc}" if public_url else None
        self.lan_url = lan_url

    def is_https(self, connection: HTTPConnection) -> bool:
        if self._public_origin:
            return self._public_origin.startswith("https:")
        return connection.scope["scheme"] in ("https", "wss")

    def link(self, connection: HTTPConnection, path: str) -> str:
        """A full address, for another device to open."""
        scheme = "https" if self.is_https(connection) else "http"
        origin = self._public_origin or self.shared_url or self.lan_url or f"{scheme}://{_host(connection)}"
        return f"{origin}{self.root}{path}"

    def is_through_tunnel(self, connection: HTTPConnection) -> bool:
        """A visitor can add headers to a request, but cannot keep the tunnel from adding its own."""
        if not self.has_tunnel:
            return False
        return _is_forwarded(connection) or _host(connection).lower().partition(":")[0].endswith(TUNNEL_DOMAIN)

    def is_from_another_site(self, connection: HTTPConnection) -> bool:
        # Browsers send Sec-Fetch-Site only to secure addresses, and programs send neither header.
        if site := connection.headers.get("sec-fetch-site"):
            return site not in ("same-origin", "none")
        origin = connection.headers.get("origin", "").lower()
        if not origin or origin in (self._public_origin, self.shared_url):
            return False
        if self._public_origin and not _is_local_socket(connection, origin):
            return True
        return origin.partition("://")[2] != _host(connection).lower()


def is_only_for_this_computer(link: str) -> bool:
    try:
        host = urlsplit(link).hostname or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _is_local_socket(connection: HTTPConnection, origin: str) -> bool:
    """A page at the local address vouches for its posts with Sec-Fetch-Site, which a socket's handshake lacks."""
    is_socket = connection.scope["type"] == "websocket"
    return is_socket and is_only_for_this_computer(origin) and not _is_forwarded(connection)


def _is_forwarded(connection: HTTPConnection) -> bool:
    return "x-forwarded-for" in connection.headers or "cf-connecting-ip" in connection.headers


def _host(connection: HTTPConnection) -> str:
    return connection.headers.get("host", "localhost")[:255]
