"""Answers that a browser saves as a file."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from blackjack.web.http.visit import Visit


class Download(StreamingResponse):
    """Counted against the limits, and made at a pace that leaves the server to those who play."""

    def __init__(
        self, visit: Visit, name: str, pieces: AsyncGenerator[str | bytes], media_type: str = "application/json"
    ) -> None:
        paced = visit.site.limits.download(visit.address, pieces)
        super().__init__(paced, headers=download_headers(name), media_type=media_type)
        self._pieces = pieces

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """If the reader leaves, a zip must be closed in order, which the garbage collector would not do."""
        async with aclosing(self._pieces):
            await super().__call__(scope, receive, send)


def download_headers(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="blackjack-{name}"'}
