"""Rows as an .xlsx file, which is sent while it is made, since a proxy gives up on an answer that is long in coming.

XlsxWriter gives no byte before it has every row. So it makes only the frame, and the rows are zipped in as they come.
"""

import html
import io
import re
from collections.abc import AsyncGenerator, Sequence
from contextlib import ExitStack
from datetime import datetime, timedelta
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from blackjack.web.spreadsheets.cells import Batches, Row, Time

ROWS_PER_SHEET = 1_048_576  # the most that Excel opens
_WIDTHS = {"finished_at": 19, "name": 22, "guest": 16, "cards": 16, "house_cards": 16}
_USUAL_WIDTH = 12
_DAY_ZERO = datetime(1899, 12, 30)
_SHEETS = "xl/worksheets/sheet"
# Without its stated size, which would be wrong, and without its second row, which is a sample of a time.
_SHEET = re.compile(r'(.*)<dimension [^>]*>(.*)<row r="2".*? s="(\d+)".*(</sheetData>.*)', re.DOTALL)
# What XML can't hold is written as _xHHHH_, and so is the start of text that only looks like that.
_NOT_PLAIN = re.compile(r"[\x00-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class _Frame(NamedTuple):
    """What goes around the rows of a workbook's last sheet."""

    before: str
    after: str
    letters: list[str]  # of the columns
    time_style: str
    other_files: dict[str, bytes]


class _Outlet(io.BytesIO):
    def tell(self) -> int:
        """This tells `ZipFile` not to go back to what it has written."""
        raise io.UnsupportedOperation

    def take(self) -> bytes:
        piece = self.getvalue()
        self.seek(0)
        self.truncate()
        return piece


async def workbook_pieces(columns: Sequence[str], batches: Batches) -> AsyncGenerator[bytes]:
    outlet = _Outlet()
    with ZipFile(outlet, "w", ZIP_DEFLATED) as package:
        with ExitStack() as open_sheet:

            def next_sheet() -> tuple[_Frame, IO[bytes]]:
                open_sheet.close()
                number = len(package.namelist()) + 1
                frame = _frame(columns, number)
                sheet = open_sheet.enter_context(package.open(f"{_SHEETS}{number}.xml", "w"))
                sheet.write(frame.before.encode())
                open_sheet.callback(sheet.write, frame.after.encode())
                return frame, sheet

            (frame, sheet), last_row = next_sheet(), 1
            async for rows in batches:
                for row in rows:
                    if last_row == ROWS_PER_SHEET:
                        (frame, sheet), last_row = next_sheet(), 1
                    last_row += 1
                    sheet.write(_row(frame, last_row, row).encode())
                yield outlet.take()
        for name, content in frame.other_files.items():
            package.writestr(name, content)
    yield outlet.take()


def _frame(columns: Sequence[str], sheets: int) -> _Frame:
    from xlsxwriter import Workbook, utility  # here, so that a start does not wait for it

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        for _ in range(sheets):
            sheet = book.add_worksheet()
            sheet.freeze_panes(1, 0)
            for column, name in enumerate(columns):
                sheet.set_column(column, column, _WIDTHS.get(name, _USUAL_WIDTH))
            sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
            sheet.write_number(1, 0, 0, book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}))
    with ZipFile(file) as made:
        parts = _SHEET.fullmatch(made.read(f"{_SHEETS}{sheets}.xml").decode())
        others = {name: made.read(name) for name in made.namelist() if not name.startswith(_SHEETS)}
    assert parts
    opening, heading, time_style, ending = parts.groups()
    return _Frame(opening + heading, ending, [*map(utility.xl_col_to_name, range(len(columns)))], time_style, others)


def _row(frame: _Frame, number: int, row: Row) -> str:
    filled = [(letter, cell) for letter, cell in zip(frame.letters, row, strict=True) if cell not in ("", None)]
    cells = "".join([_cell(f"{letter}{number}", cell, frame.time_style) for letter, cell in filled])
    return f'<row r="{number}">{cells}</row>'


def _cell(place: str, cell: object, time_style: str) -> str:
    if isinstance(cell, Time):
        days = (datetime.fromisoformat(cell).replace(tzinfo=None) - _DAY_ZERO) / timedelta(days=1)
        return f'<c r="{place}" s="{time_style}"><v>{days}</v></c>'
    if isinstance(cell, int | float):
        return f'<c r="{place}"><v>{cell}</v></c>'
    text = html.escape(_NOT_PLAIN.sub(lambda found: f"_x{ord(found[0]):04X}_", str(cell)))
    return f'<c r="{place}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
