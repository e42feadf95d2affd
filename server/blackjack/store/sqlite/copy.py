"""A whole copy of a SQLite database in one file, with what its log holds."""

import os
from contextlib import closing
from pathlib import Path

from sqlalchemy import Engine


def write_copy(reading: Engine, target: Path, by_way_of: Path) -> None:
    """Written under another name and then moved, so that a file with the target's name is always whole."""
    try:
        by_way_of.unlink(missing_ok=True)
        by_way_of.touch(0o600)
        with closing(reading.raw_connection()) as connection:
            connection.cursor().execute("VACUUM INTO ?", (str(by_way_of),))
        with by_way_of.open("r+b") as written:
            os.fsync(written)
        by_way_of.replace(target)
    finally:
        by_way_of.unlink(missing_ok=True)
