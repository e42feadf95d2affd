"""The headers that every answer carries."""

from starlette.types import Message, Send

_POLICY = (
    b"default-src 'self'; img-src 'self' data:; font-src 'self' data:; "  # small ones are in the joined styles
    b"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors "
)


def with_headers(send: Send, path: str) -> Send:
    headers = _headers_for(path)

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], *headers]
        await send(message)

    return sending


def _headers_for(path: str) -> list[tuple[bytes, bytes]]:
    # Without JavaScript, a table refreshes its felt in a frame, and so does a tournament's bar. Neither has a form.
    is_frame = (steps := path.split("/"))[1:2] + steps[3:] in (["t", "felt"], ["tournaments", "following"])
    headers = [
        (b"content-security-policy", _POLICY + (b"'self'" if is_frame else b"'none'")),
        (b"referrer-policy", b"same-origin"),  # with no-referrer, browsers would send `Origin: null`
        (b"x-content-type-options", b"nosniff"),
    ]
    return headers if path.startswith("/static/") else [*headers, (b"cache-control", b"no-store")]
