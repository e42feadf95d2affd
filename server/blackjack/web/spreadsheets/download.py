"""Answers a request for rows in the format that its path ends with."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

from starlette.responses import Response, StreamingResponse

from blackjack.store.db.errors import log
from blackjack.text.refusals import Unavailable
from blackjack.text.sentences import sentence
from blackjack.web.http.visit import Visit, download_headers
from blackjack.web.spreadsheets.cells import Cells
from blackjack.web.spreadsheets.csv_text import BYTE_ORDER_MARK, csv_lines
from blackjack.web.spreadsheets.workbook import Workbook

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_PIECE_BYTES = 64 * 1024

Batches = AsyncIterator[Iterable[Cells]]


async def spreadsheet(visit: Visit, code: str, columns: Sequence[str], batches: Batches) -> Response:
    if visit.connection.url.path.endswith(".csv"):
        return visit.download(f"{code}.csv", _csv(columns, batches), "text/csv")
    try:
        file = await visit.while_connected(_workbook_file(visit, columns, batches))
    except OSError as error:
        log.error("A workbook could not be written to the temporary folder: %s", error)
        raise Unavailable(sentence("The server has no room to make this file. Download the CSV instead.")) from None
    headers = download_headers(f"{code}.xlsx") | {"content-length": str(file.tell())}
    return StreamingResponse(_contents(file), headers=headers, media_type=XLSX)


async def one_batch(rows: Iterable[Cells]) -> Batches:
    yield rows


async def _csv(columns: Sequence[str], batches: Batches) -> AsyncIterator[str]:
    yield BYTE_ORDER_MARK + csv_lines([columns])
    async for rows in batches:
        yield csv_lines(rows)


async def _workbook_file(visit: Visit, columns: Sequence[str], batches: Batches) -> IO[bytes]:
    """An address has one made at a time, which bounds the disk that it can take."""

    async def add_rows() -> AsyncIterator[None]:
        async for rows in batches:
            book.add(rows)
            yield None

    limits = visit.site.limits
    steps = limits.download(visit.address, add_rows())
    async with limits.workbooks.setdefault(visit.address, asyncio.Lock()):
        with ExitStack() as on_failure:
            file = on_failure.enter_context(TemporaryFile())
            book = Workbook(file, columns)
            try:
                async for _ in steps:
                    pass
            finally:
                await _close(book)
            on_failure.pop_all()
    return file


async def _close(book: Workbook) -> None:
    """To its end even if the reader has gone, since that also closes and removes its temporary files."""
    closing = asyncio.ensure_future(asyncio.to_thread(book.close))
    try:
        await asyncio.shield(closing)
    except asyncio.CancelledError:
        await closing
        raise


async def _contents(file: IO[bytes]) -> AsyncIterator[bytes]:
    with file:
        file.seek(0)
        while piece := file.read(_PIECE_BYTES):
            yield piece
