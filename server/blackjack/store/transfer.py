"""Copying a whole SQLite database: into a backup, or into PostgreSQL."""

import os
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import insert, select, text
from sqlalchemy.exc import DBAPIError

from blackjack.store import engines, schema
from blackjack.store.errors import DatabaseProblem, cause

_ROWS_AT_ONCE = 1000


def backup(location: str, target: Path) -> None:
    if engines.is_postgres(location):
        raise DatabaseProblem("This command backs up SQLite. For PostgreSQL, use pg_dump.")
    source = _existing(location)
    with ExitStack() as stack:
        reading = engines.sqlite_engine(source, writes=False)
        stack.callback(reading.dispose)
        engines.check_sqlite(reading, source)
        try:
            if target.exists() and target.stat().st_size:
                raise DatabaseProblem(f"{target} exists, and a backup never overwrites. Name a new file.")
            # Written beside the target and then moved, so that a file with that name is always whole.
            partial = Path(stack.enter_context(TemporaryDirectory(dir=target.parent))) / target.name
            partial.touch(0o600)
            with closing(reading.raw_connection()) as connection:
                connection.cursor().execute("VACUUM INTO ?", (str(partial),))
            with partial.open("r+b") as written:
                os.fsync(written)
            partial.replace(target)
        except (OSError, sqlite3.Error) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise DatabaseProblem(f"{target} can't be written ({reason}). Name a file in another folder.") from None


def copy_to_postgres(location: str, url: str) -> dict[str, int]:
    """Gives the number of rows copied into each table. It copies everything or nothing."""
    if engines.is_postgres(location) or not engines.is_postgres(url):
        raise DatabaseProblem("Name the SQLite file first, and then a postgresql:// URL.")
    copied = dict.fromkeys(schema.metadata.tables, 0)
    with engines.opened(str(_existing(location))) as source, engines.opened(url) as target:
        try:
            with source.reading.connect() as reading, target.writing.begin() as writing:
                writing.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
                writing.execute(text(f"LOCK TABLE {', '.join(copied)}"))
                for name, table in schema.metadata.tables.items():
                    if writing.execute(select(table).limit(1)).first():
                        raise DatabaseProblem("That PostgreSQL database is in use already. Name an empty one.")
                    for rows in reading.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
                        writing.execute(insert(table), [dict(row) for row in rows])
                        copied[name] += len(rows)
        except DBAPIError as error:
            raise DatabaseProblem(f"Nothing was copied ({cause(error)}). Mend that and run it again.") from None
    return copied


def _existing(location: str) -> Path:
    path = engines.sqlite_path(location)
    if not path.is_file():
        raise DatabaseProblem(f"There is no database at {path}. Name the file that the server uses.")
    return path
