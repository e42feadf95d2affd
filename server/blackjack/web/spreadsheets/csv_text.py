"""Rows as CSV."""

import csv
import io
import re
from collections.abc import Iterable

from blackjack.web.spreadsheets.cells import Cells, Typed

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel garbles accents

# Where a spreadsheet would begin a formula (some split cells at semicolons), or would read a number or a date.
_NOT_TEXT = re.compile(r"(?:^|(?<=;))(?=\s*\"?[=+\-@＝＋－＠])|^(?=[$(.]?\d[\d\s.,:/%)eE+-]*$)")


def csv_lines(rows: Iterable[Cells]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        writer.writerow([_NOT_TEXT.sub("'", cell) if isinstance(cell, Typed) else cell for cell in row])
    return text.getvalue()
