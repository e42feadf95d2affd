"""Answers a request for rows in the format that its path ends with."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Sequence
from contextlib import aclosing

from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from blackjack.web.http.downloads import download_headers
from blackjack.web.http.visit import Visit
from blackjack.web.spreadsheets.cells import Batches, Row
from blackjack.web.spreadsheets.csv_text import BYTE_ORDER_MARK, csv_lines
from blackjack.web.spreadsheets.workbook import workbook_pieces

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class _WorkbookResponse(StreamingResponse):
    def __init__(self, visit: Visit, code: str, pieces: AsyncGenerator[bytes]) -> None:
        paced = visit.site.limits.download(visit.address, pieces)
        super().__init__(paced, headers=download_headers(f"{code}.xlsx"), media_type=XLSX)
        self._pieces = pieces

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """If the reader leaves, the zip must be closed in order, which the garbage collector would not do."""
        async with aclosing(self._pieces):
            await super().__call__(scope, receive, send)


def spreadsheet(visit: Visit, code: str, columns: Sequence[str], batches: Batches) -> Response:
    if visit.connection.url.path.endswith(".csv"):
        lines = visit.site.limits.download(visit.address, _csv(columns, batches))
        return StreamingResponse(lines, headers=download_headers(f"{code}.csv"), media_type="text/csv")
    return _WorkbookResponse(visit, code, workbook_pieces(columns, batches))


async def one_batch(rows: Iterable[Row]) -> Batches:
    yield rows


async def _csv(columns: Sequence[str], batches: Batches) -> AsyncIterator[str]:
    yield BYTE_ORDER_MARK + csv_lines([columns])
    async for rows in batches:
        yield csv_lines(rows)
