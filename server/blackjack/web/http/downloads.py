"""Answers that a browser saves as a file."""

from collections.abc import AsyncIterator

from starlette.responses import Response, StreamingResponse

from blackjack.web.http.visit import Visit


def download(visit: Visit, name: str, pieces: AsyncIterator[str | bytes], kind: str = "application/json") -> Response:
    """Counted against the limits, and made at a pace that leaves the server to those who play."""
    paced = visit.site.limits.download(visit.address, pieces)
    return StreamingResponse(paced, headers=download_headers(name), media_type=kind)


def download_headers(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="blackjack-{name}"'}
