"""What every download shares: its name, CSV lines, and keeping users' text from running in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel garbles accents

# Where a spreadsheet would begin a formula (some split cells at semicolons), or would read a number or a date.
_NOT_TEXT = re.compile(r"(?:^|(?<=;))(?=\s*\"?[=+\-@＝＋－＠])|^(?=[$(.]?\d[\d\s.,:/%)eE+-]*$)")


def as_text(name: str) -> str:
    return _NOT_TEXT.sub("'", name)


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def download_headers(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="blackjack-{name}"'}
