"""Copying a whole SQLite database: into a backup, back from one, or into PostgreSQL."""

from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Engine, insert, select, text
from sqlalchemy.exc import DBAPIError

from blackjack.store.db import engines, facts, schema
from blackjack.store.db.errors import DatabaseProblem, cause
from blackjack.store.db.migrate import revision_of
from blackjack.store.sqlite import last_stamp, set_aside
from blackjack.store.sqlite.copy import write_copy
from blackjack.store.sqlite.log import log_of
from blackjack.store.sqlite.problems import explained

_ROWS_AT_ONCE = 1000


def backup(location: str, target: Path) -> None:
    if engines.is_postgres(location):
        raise DatabaseProblem("This command backs up SQLite. For PostgreSQL, use pg_dump.")
    source = engines.existing_sqlite(location)
    with explained(source), engines.reading_sqlite(source) as reading:
        with reading.connect() as connection:
            revision_of(connection, str(source))
        with explained(target):
            if target.exists() and target.stat().st_size:
                raise DatabaseProblem(f"{target} exists, and a backup never overwrites. Name a new file.")
            with TemporaryDirectory(dir=target.parent) as folder:
                write_copy(reading, target, by_way_of=Path(folder, target.name))


def restore(file: Path, location: str) -> Path | None:
    """Gives where the database that was there is kept. The next start sees to pages and secrets."""
    if engines.is_postgres(location):
        raise DatabaseProblem("This command restores SQLite. For PostgreSQL, use pg_restore.")
    path = engines.sqlite_path(location)
    source = file.expanduser().resolve()
    if not source.is_file():
        raise DatabaseProblem(f"There is no file at {source}. Name a backup.")
    if source == path:
        raise DatabaseProblem(f"{source} is the database itself. Name a backup.")
    if path.is_dir():
        raise DatabaseProblem(f"{path} is a folder. Name the file that the server uses.")
    ready = set_aside.place(path, "ready")
    with explained(path), engines.locked(path):
        with explained(source), engines.reading_sqlite(source, at_rest=not log_of(source).exists()) as reading:
            check_whole(reading, source)
            with explained(path):
                write_copy(reading, ready, by_way_of=set_aside.place(path, "unfinished"))
        last_stamp.note_restored(path)
        kept = _set_database_aside(path)
        ready.replace(path)
    return kept


def check_whole(reading: Engine, path: Path) -> None:
    with reading.connect() as connection:
        if revision_of(connection, str(path)) is None:
            raise DatabaseProblem(f"{path} is empty. Name a backup.")
        if connection.scalar(text("PRAGMA integrity_check(1)")) != "ok":
            raise DatabaseProblem(f"{path} is damaged. Name another backup.")


def _set_database_aside(path: Path) -> Path | None:
    """As it is and with its log, since it may be too damaged to read."""
    kept = set_aside.new_place(path, set_aside.BEFORE_RESTORE)
    for ending in ("", "-wal", "-journal"):
        if (part := Path(f"{path}{ending}")).exists():
            set_aside.move(part, Path(f"{kept}{ending}"))
    Path(f"{path}-shm").unlink(missing_ok=True)
    return kept if kept.exists() else None


def copy_to_postgres(location: str, url: str) -> dict[str, int]:
    """Gives the number of rows copied into each table. It copies everything or nothing."""
    if engines.is_postgres(location) or not engines.is_postgres(url):
        raise DatabaseProblem("Name the SQLite file first, and then a postgresql:// URL.")
    copied = dict.fromkeys(schema.metadata.tables, 0)
    with engines.opened(str(engines.existing_sqlite(location))) as source, engines.opened(url) as target:
        try:
            with source.reading.connect() as reading, target.writing.begin() as writing:
                writing.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
                writing.execute(text(f"LOCK TABLE {', '.join(copied)}"))
                for fact in reading.execute(select(schema.facts)):  # even an empty database has some of its own
                    facts.write(writing, *fact)
                for name, table in schema.metadata.tables.items():
                    if table is schema.facts:
                        continue
                    if writing.execute(select(table).limit(1)).first():
                        raise DatabaseProblem("That PostgreSQL database is in use already. Name an empty one.")
                    for rows in reading.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
                        writing.execute(insert(table), [dict(row) for row in rows])
                        copied[name] += len(rows)
        except DBAPIError as error:
            raise DatabaseProblem(f"Nothing was copied ({cause(error)}). Mend that and run it again.") from None
    return copied
