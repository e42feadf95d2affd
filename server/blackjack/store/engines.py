"""Opening a database: one connection that writes, and a pool that reads."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout
from sqlalchemy import Engine, QueuePool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from blackjack.store.errors import DatabaseProblem, cause, is_damage
from blackjack.store.migrate import migrate, revision_of
from blackjack.store.sqlite_file import BUSY_SECONDS, LOG_BYTES, SqliteFile, set_stale_log_aside

READERS = 4
_SQLITE_WRITER = """
    PRAGMA fullfsync = ON;  -- on macOS a plain fsync stops at the drive's cache
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA secure_delete = ON;
"""
_OWN_CHECKPOINTS = f"PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = {LOG_BYTES}"
# The second limit frees the rows that a server which froze in mid-write would hold for ever.
_POSTGRES_LIMITS = "SET statement_timeout = '30s'; SET idle_in_transaction_session_timeout = '4s'"
# So that a database that has gone silent gives an error, and not a table that hangs.
_POSTGRES_TIMEOUTS = {
    "connect_timeout": "3",
    "tcp_user_timeout": "5000",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
}


class Engines(NamedTuple):
    writing: Engine
    reading: Engine


def is_postgres(location: str) -> bool:
    """Also for a mistyped URL, which as a file's name would be printed with its password."""
    return bool(re.match(r"postgres(ql)?(\+psycopg)?:", location, re.IGNORECASE))


@contextmanager
def opened(location: str) -> Iterator[Engines]:
    """Creates or migrates the database at a SQLite path or a PostgreSQL URL."""
    with ExitStack() as stack:
        yield _open_postgres(location, stack) if is_postgres(location) else _open_sqlite(sqlite_path(location), stack)


def file_of(engines: Engines) -> SqliteFile | None:
    file: SqliteFile | None = engines.writing.get_execution_options().get("sqlite_file")
    return file


def sqlite_path(location: str) -> Path:
    if "://" in location:
        raise DatabaseProblem("The database must be a SQLite file's path or a postgresql:// URL.")
    return Path(location).expanduser().resolve()


def sqlite_engine(path: Path, *, writes: bool) -> Engine:
    inodes: set[int] = set()

    def connect() -> sqlite3.Connection:
        address = f"{path.as_uri()}?mode={'rw' if writes else 'ro'}"
        connection = sqlite3.connect(address, BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
        with suppress(OSError):
            inodes.add(path.stat().st_ino)
        if len(inodes) > 1:  # its first statement would empty the `-shm` that the others have mapped, and crash them
            connection.close()
            raise sqlite3.OperationalError("the file was replaced")
        if writes:
            connection.executescript(_SQLITE_WRITER + _OWN_CHECKPOINTS)
        else:  # on damaged text the driver would raise an error that quotes the row
            connection.text_factory = lambda stored: stored.decode(errors="replace")
        return connection

    size = 1 if writes else READERS
    engine = create_engine("sqlite://", creator=connect, poolclass=QueuePool, pool_size=size, hide_parameters=True)
    # The driver would begin no transaction for reads or for schema changes.
    event.listen(
        engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
    )
    return engine


def check_sqlite(engine: Engine, path: Path) -> str | None:
    try:
        with engine.connect() as connection:
            return revision_of(connection, str(path))
    except DBAPIError as error:
        raise _unreadable(path, error) from None


def _unreadable(path: Path, error: DBAPIError) -> DatabaseProblem:
    advice = "Restore a backup, or name another file." if is_damage(error) else "Name another file."
    return DatabaseProblem(f"{path} can't be read as a database ({cause(error)}). {advice}")


def _open_sqlite(path: Path, stack: ExitStack) -> Engines:
    engines = Engines(sqlite_engine(path, writes=True), sqlite_engine(path, writes=False))
    try:
        # For its owner alone, since it holds the secrets of rounds in play.
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        stack.enter_context(FileLock(f"{path}.lock", timeout=0))
        raw = stack.enter_context(path.open("rb", buffering=0))  # closed after SQLite, whose locks that would drop
        for engine in engines:  # the writer closes last, and so folds the log into the file
            stack.callback(engine.dispose)
        set_stale_log_aside(path, raw)
        _roll_back_journal(path)
        check_sqlite(engines.reading, path)
        migrate(engines.writing, str(path))
        file = stack.enter_context(closing(SqliteFile(path, raw, engines.writing)))
        engines.writing.update_execution_options(sqlite_file=file)
    except Timeout:
        raise DatabaseProblem(f"Another server is using {path}. Stop it, or name another database.") from None
    except (OSError, DBAPIError) as error:
        if isinstance(error, DBAPIError) and is_damage(error):
            raise _unreadable(path, error) from None
        reason = error.strerror if isinstance(error, OSError) else cause(error)
        advice = "Name a file in a folder that exists and that you can write to, with --database."
        raise DatabaseProblem(f"The database {path} can't be written ({reason}). {advice}") from None
    return engines


def _roll_back_journal(path: Path) -> None:
    """A crash before the switch to WAL leaves a journal, which stops every read-only connection."""
    if Path(f"{path}-journal").exists():
        with suppress(sqlite3.Error), closing(sqlite3.connect(path, BUSY_SECONDS)) as connection:
            connection.execute("PRAGMA schema_version")


def _open_postgres(location: str, stack: ExitStack) -> Engines:
    if not find_spec("psycopg"):
        raise DatabaseProblem("PostgreSQL needs the extra 'postgres'. Run: uv run --extra postgres blackjack")
    if location.count("@") > 1:  # the rest of the password would be taken for the host, and shown
        raise DatabaseProblem("The database's URL has more than one @. In a name or password, write it as %40.")
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        raise DatabaseProblem("Write the database as postgresql://USER:PASSWORD@HOST:PORT/NAME.") from None
    name = url.set(query={}).render_as_string(hide_password=True)
    url = url.set(drivername="postgresql+psycopg", query={**_POSTGRES_TIMEOUTS, **url.query})
    url = url.update_query_dict({"client_encoding": "utf8"})
    engines = Engines(
        create_engine(url, pool_size=1, pool_pre_ping=True, hide_parameters=True),
        create_engine(
            url, pool_size=READERS, pool_pre_ping=True, hide_parameters=True, isolation_level="REPEATABLE READ"
        ),
    )
    for engine in engines:
        stack.callback(engine.dispose)
        if "options" not in url.query:  # with which whoever runs the server sets limits of their own
            event.listen(engine, "connect", _set_limits)
    try:
        migrate(engines.writing, name)
    except DBAPIError as error:
        raise DatabaseProblem(
            f"The database {name} can't be used ({cause(error)}). Check the URL and the server."
        ) from None
    return engines


def _set_limits(connection: Any, _: object) -> None:
    """By statements, since PgBouncer refuses them as start-up parameters."""
    connection.execute(_POSTGRES_LIMITS)
    connection.commit()
