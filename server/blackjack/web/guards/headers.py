"""The headers that every answer carries."""

from starlette.types import Message, Send

_POLICY = b"default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"referrer-policy", b"same-origin"),  # with no-referrer, browsers would send `Origin: null`
    (b"x-content-type-options", b"nosniff"),
]
_NOT_STORED = [*_HEADERS, (b"cache-control", b"no-store")]


def with_headers(send: Send, path: str) -> Send:
    headers = _HEADERS if path.startswith("/static/") else _NOT_STORED

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], *headers]
        await send(message)

    return sending
