"""Rows as an .xlsx file. They go to temporary files as they come, so that memory holds one at a time."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from tempfile import TemporaryDirectory
from typing import IO, Any

from blackjack.web.spreadsheets.cells import Cells, Time

ROWS_PER_SHEET = 1_048_576  # the most that Excel opens
_WIDTHS = {"finished_at": 19, "name": 22, "guest": 16, "cards": 16, "house_cards": 16}
_USUAL_WIDTH = 12


class Workbook:
    def __init__(self, file: IO[bytes], columns: Sequence[str]) -> None:
        import xlsxwriter  # here, so that a start does not wait for it

        self._columns = columns
        self._folder = TemporaryDirectory(prefix="blackjack-", ignore_cleanup_errors=True)
        options = {"constant_memory": True, "tmpdir": self._folder.name, "remove_timezone": True, "use_zip64": True}
        self._book = xlsxwriter.Workbook(file, options)
        self._heading = self._book.add_format({"bold": True})
        self._time = self._book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self._sheet = self._new_sheet()
        self._row = 1

    def add(self, rows: Iterable[Cells]) -> None:
        for row in rows:
            if self._row == ROWS_PER_SHEET:
                self._sheet, self._row = self._new_sheet(), 1
            for column, cell in enumerate(row):
                self._write(column, cell)
            self._row += 1

    def close(self) -> None:
        """Packs the rows into the file, which for many takes a while."""
        from xlsxwriter.exceptions import FileCreateError

        with self._folder:
            try:
                self._book.close()
            except FileCreateError as error:
                raise OSError(str(error)) from error

    def _write(self, column: int, cell: object) -> None:
        if isinstance(cell, Time):
            self._sheet.write_datetime(self._row, column, datetime.fromisoformat(cell), self._time)
        elif isinstance(cell, int | float):
            self._sheet.write_number(self._row, column, cell)
        elif cell:
            self._sheet.write_string(self._row, column, str(cell))

    def _new_sheet(self) -> Any:
        sheet = self._book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(self._columns):
            sheet.set_column(column, column, _WIDTHS.get(name, _USUAL_WIDTH))
            sheet.write_string(0, column, name, self._heading)
        return sheet
