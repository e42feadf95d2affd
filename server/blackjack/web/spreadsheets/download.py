"""Answers a request for rows in the format that its path ends with."""

from collections.abc import AsyncGenerator, Iterable, Sequence

from starlette.responses import Response

from blackjack.web.http.downloads import Download
from blackjack.web.http.visit import Visit
from blackjack.web.spreadsheets.cells import Batches, Row
from blackjack.web.spreadsheets.csv_text import BYTE_ORDER_MARK, csv_lines
from blackjack.web.spreadsheets.workbook import workbook_pieces

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def spreadsheet(visit: Visit, code: str, columns: Sequence[str], batches: Batches) -> Response:
    if visit.connection.url.path.endswith(".csv"):
        return Download(visit, f"{code}.csv", _csv(columns, batches), "text/csv")
    return Download(visit, f"{code}.xlsx", workbook_pieces(columns, batches), XLSX)


async def one_batch(rows: Iterable[Row]) -> Batches:
    yield rows


async def _csv(columns: Sequence[str], batches: Batches) -> AsyncGenerator[str]:
    yield BYTE_ORDER_MARK + csv_lines([columns])
    async for rows in batches:
        yield csv_lines(rows)
