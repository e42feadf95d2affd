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
from sqlalchemy import URL, Connection, Engine, QueuePool, create_engine, event
from sqlalchemy.exc import DBAPIError

from blackjack.store.db import restored
from blackjack.store.db.errors import DatabaseProblem, cause, log
from blackjack.store.db.migrate import HEAD, migrate, revision_of
from blackjack.store.db.progress import say
from blackjack.store.postgres import urls
from blackjack.store.postgres.older_servers import APPLICATION
from blackjack.store.sqlite import last_stamp, set_aside
from blackjack.store.sqlite.copy import write_copy
from blackjack.store.sqlite.file import BUSY_SECONDS, LOG_BYTES, SqliteFile
from blackjack.store.sqlite.log import Header, has_foreign_log, log_of
from blackjack.store.sqlite.problems import explained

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
    file: SqliteFile | None = None


def is_postgres(location: str) -> bool:
    """Also for a mistyped URL, which as a file's name would be printed with its password."""
    return bool(re.match(r"postgres(ql)?(\+psycopg)?:", location, re.IGNORECASE))


@contextmanager
def opened(location: str) -> Iterator[Engines]:
    """Creates or migrates the database at a SQLite path or a PostgreSQL URL."""
    with ExitStack() as stack:
        yield _open_postgres(location, stack) if is_postgres(location) else _open_sqlite(sqlite_path(location), stack)


@contextmanager
def read_only(location: str) -> Iterator[Connection]:
    """For a command that runs beside the server. It creates and migrates nothing."""
    with ExitStack() as stack:
        if is_postgres(location):
            url = _postgres_url(location)
            name = urls.shown(url)
            stack.enter_context(_explained_postgres(name))
            engine = create_engine(url, hide_parameters=True, execution_options={"postgresql_readonly": True})
            stack.callback(engine.dispose)
        else:
            path = existing_sqlite(location)
            name = str(path)
            stack.enter_context(explained(path))
            engine = stack.enter_context(reading_sqlite(path))
        connection = stack.enter_context(engine.connect())
        if revision_of(connection, name) != HEAD:
            raise DatabaseProblem(f"This version has not served {name} yet. Start the server on it first.")
        yield connection


@contextmanager
def reading_sqlite(path: Path, *, at_rest: bool = False) -> Iterator[Engine]:
    """A file that is `at_rest` is read without making any beside it, so its folder may be read-only."""
    with path.open("rb", buffering=0) as raw:
        # A running server can fold its log between the look at the file and that at the log, but not every time.
        if all(has_foreign_log(path, Header.of(raw)) for _ in range(3)):
            raise DatabaseProblem(f"{log_of(path)} is another database's log. Move it away, and try again.")
    engine = sqlite_engine(path, writes=False, at_rest=at_rest)
    try:
        yield engine
    finally:
        engine.dispose()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    try:
        lock = FileLock(f"{path}.lock").acquire(timeout=0)
    except Timeout:
        raise DatabaseProblem(f"Another server is using {path}. Stop it, or name another database.") from None
    with lock:
        yield


def sqlite_path(location: str) -> Path:
    if "://" in location:
        raise DatabaseProblem("The database must be a SQLite file's path or a postgresql:// URL.")
    return Path(location).expanduser().resolve()


def existing_sqlite(location: str) -> Path:
    path = sqlite_path(location)
    if not path.is_file():
        raise DatabaseProblem(f"There is no database at {path}. Name the file that the server uses.")
    return path


def sqlite_engine(path: Path, *, writes: bool, at_rest: bool = False) -> Engine:
    inodes: set[int] = set()

    def connect() -> sqlite3.Connection:
        address = f"{path.as_uri()}?mode={'rw' if writes else 'ro'}&immutable={at_rest:d}"
        connection = sqlite3.connect(address, BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
        with suppress(OSError):
            inodes.add(path.stat().st_ino)
        if len(inodes) > 1:  # its first statement would empty the `-shm` that the others have mapped, and crash them
            connection.close()
            raise sqlite3.OperationalError("the file was replaced")
        if writes:
            connection.executescript(_SQLITE_WRITER + _OWN_CHECKPOINTS)
        # On damaged text the driver would raise an error that quotes the row, and a migration would end there.
        connection.text_factory = lambda stored: stored.decode(errors="replace")
        return connection

    size = 1 if writes else READERS
    engine = create_engine("sqlite://", creator=connect, poolclass=QueuePool, pool_size=size, hide_parameters=True)
    # The driver would begin no transaction for reads or for schema changes.
    event.listen(
        engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
    )
    return engine


def _open_sqlite(path: Path, stack: ExitStack) -> Engines:
    writing, reading = sqlite_engine(path, writes=True), sqlite_engine(path, writes=False)
    with explained(path):
        # For its owner alone, since it holds the secrets of rounds in play.
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        stack.enter_context(locked(path))
        raw = stack.enter_context(path.open("rb", buffering=0))  # closed after SQLite, whose locks that would drop
        for engine in (writing, reading):  # the writer closes last, and so folds the log into the file
            stack.callback(engine.dispose)
        header = Header.of(raw)
        _set_foreign_log_aside(path, header)
        _roll_back_journal(path)
        with reading.connect() as connection:
            revision = revision_of(connection, str(path))
        if revision and not header.uses_a_log:
            last_stamp.note_restored(path)
        if revision and revision != HEAD:
            _keep_a_copy(path, reading, revision)
        file = stack.enter_context(closing(SqliteFile(path, raw, writing)))
        if revision is None:
            file.is_a_copy = False
        _bring_up_to_date(file, writing, revision)
    return Engines(writing, reading, file)


def _set_foreign_log_aside(path: Path, header: Header) -> None:
    """Before any connection is open, since the first would apply it."""
    if has_foreign_log(path, header):
        last_stamp.note_restored(path)
        aside = set_aside.move(log_of(path), set_aside.new_place(path, "log"))
        log.warning(
            "The log beside %s belongs to another file, and was moved to %s. %s", path, aside, set_aside.HOW_LONG
        )


def _keep_a_copy(path: Path, reading: Engine, revision: str) -> None:
    """Under one name, so that starts which fail again and again don't fill the disk."""
    copy = set_aside.place(path, f"{set_aside.BEFORE_UPGRADE}-{revision}")
    with explained(copy):
        write_copy(reading, copy, by_way_of=set_aside.place(path, "unfinished"))
    say(f"A copy of the database from before the upgrade is at {copy}. {set_aside.HOW_LONG}")
    say("It goes sooner if a guest in it is erased, so move it if you may want the older version back.")


def _bring_up_to_date(file: SqliteFile, writing: Engine, revision: str | None) -> None:
    if revision != HEAD:
        file.before_migration()
    file.before_commit()
    with writing.begin() as connection:
        migrate(connection, str(file.path))
        if file.is_a_copy:
            restored.begin_anew(connection)
    if revision not in (None, HEAD):
        say("Clearing the database's unused space.")
    file.begin_serving()


def _roll_back_journal(path: Path) -> None:
    """A crash before the switch to WAL leaves a journal, which stops every read-only connection."""
    if Path(f"{path}-journal").exists():
        with suppress(sqlite3.Error), closing(sqlite3.connect(path, BUSY_SECONDS)) as connection:
            connection.execute("PRAGMA schema_version")


def _postgres_url(location: str) -> URL:
    if not find_spec("psycopg"):
        raise DatabaseProblem("PostgreSQL needs the extra 'postgres'. Run: uv run --extra postgres blackjack")
    url = urls.parse(location)
    return url.set(query={**_POSTGRES_TIMEOUTS, **url.query, "client_encoding": "utf8"})


def _open_postgres(location: str, stack: ExitStack) -> Engines:
    # By this name a later version knows that an older server is still connected.
    url = _postgres_url(location).update_query_dict({"application_name": f"{APPLICATION} {HEAD}"})
    name = urls.shown(url)
    writing = create_engine(url, pool_size=1, hide_parameters=True)
    reading = create_engine(url, pool_size=READERS, hide_parameters=True, isolation_level="REPEATABLE READ")
    for engine in (writing, reading):
        stack.callback(engine.dispose)
        if "options" not in url.query:  # with which whoever runs the server sets limits of their own
            event.listen(engine, "connect", _set_limits)
    with _explained_postgres(name), writing.begin() as connection:
        migrate(connection, name)
        restored.begin_anew_if_loaded_from_a_dump(connection)
    return Engines(writing, reading)


@contextmanager
def _explained_postgres(name: str) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        from psycopg.pq import Conninfo

        advice = "Check the URL and the server."
        heeded = {option.envvar.decode() for option in Conninfo.get_defaults() if option.envvar}
        if variables := sorted(heeded & os.environ.keys()):
            advice += f" The environment also sets {', '.join(variables)}."
        raise DatabaseProblem(f"The database {name} can't be used ({cause(error)}). {advice}") from None


def _set_limits(connection: Any, _: object) -> None:
    """By statements, since PgBouncer refuses them as start-up parameters."""
    connection.execute(_POSTGRES_LIMITS)
    connection.commit()
