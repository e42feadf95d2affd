"""The headers that every answer carries."""

from starlette.types import Message, Send

_POLICY = (
    b"default-src 'self'; img-src 'self' data:; font-src 'self' data:; "  # small ones are in the joined styles
    b"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors "
)
_ALWAYS = [
    (b"referrer-policy", b"same-origin"),  # with no-referrer, browsers would send `Origin: null`
    (b"x-content-type-options", b"nosniff"),
]
_NOT_STORED = (b"cache-control", b"no-store")
_FOR_FILES = [(b"content-security-policy", _POLICY + b"'none'"), *_ALWAYS]
_FOR_PAGES = [*_FOR_FILES, _NOT_STORED]
# Without JavaScript, a table refreshes its felt in a frame, and so does a tournament's bar. Neither has a form.
_FOR_FRAMES = [(b"content-security-policy", _POLICY + b"'self'"), *_ALWAYS, _NOT_STORED]


def with_headers(send: Send, path: str) -> Send:
    headers = _headers_for(path)

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], *headers]
        await send(message)

    return sending


def _headers_for(path: str) -> list[tuple[bytes, bytes]]:
    if path.startswith("/static/"):
        return _FOR_FILES
    if (steps := path.split("/"))[1:2] + steps[3:] in (["t", "felt"], ["tournaments", "following"]):
        return _FOR_FRAMES
    return _FOR_PAGES
