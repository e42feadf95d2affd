"""A SQLite file and its log on disk: checkpoints, forgetting, and noticing that either was removed or replaced.

SQLite goes on writing to a file that has lost its name, and would fold its log into a backup that was copied over the
file. So its own checkpoints are off, and each of ours follows a look at both.

A time of change can move for harmless reasons, so each checkpoint also leaves a random stamp in the file's header, as
its `user_version`. The stamp is above zero unless the file is owed a VACUUM.
"""

import secrets
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from sqlalchemy import Engine

from blackjack.store.errors import log

BUSY_SECONDS = 1.5
LOG_BYTES = 4_000_000
_QUICK_VACUUM_BYTES = 2_000_000
_LOOK_SECONDS = 0.05
_READER_SECONDS = 0.01

_FILE_LOST = (
    "The database %s was removed or replaced, so nothing more is stored. Stop the server. To carry on, put the file "
    "back; to restore a backup, delete %s and then copy the backup over the database. Then start the server again."
)
_LOG_LOST = (
    "The database's log %s was removed or replaced, so nothing more is stored. %s "
    "Stop the server and start it again, and leave that file alone while it runs."
)
_PLAY_LOST = "The latest play may be lost."


class _Marks(NamedTuple):
    inode: int
    size: int
    modified: int


class _Header(NamedTuple):
    """See https://www.sqlite.org/fileformat.html#the_database_header."""

    write_version: bytes
    stamp: int

    @classmethod
    def of(cls, raw: BinaryIO) -> "_Header":
        raw.seek(0)
        start = raw.read(64)
        return cls(start[18:19], int.from_bytes(start[60:], signed=True))


_WITH_A_JOURNAL = b"\1"  # as `blackjack backup` writes them
_WITH_A_LOG = b"\2"


class SqliteFile:
    """Only the writer's thread may use it, apart from `lost`."""

    def __init__(self, path: Path, raw: BinaryIO, writing: Engine) -> None:
        self.lost = False
        self._path = path
        self._log_path = log_of(path)
        self._raw = raw
        self._writing = writing
        # The last connection to close folds the log into the file, unless it is read-only, as this one is.
        self._last = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, check_same_thread=False)
        self._stamp: int = self._last.execute("PRAGMA user_version").fetchall()[0][0]
        self._header = _Header.of(raw)
        self._file = _marks(path)
        self._log = _marks(self._log_path)
        self._is_owed_vacuum = self._stamp <= 0  # as the first release's files are: they kept what was deleted
        if self._is_owed_vacuum:
            self._vacuum()
        self._stamp_anew()
        self._checkpoint("TRUNCATE")
        self._looked_at = time.monotonic()

    def tend(self) -> None:
        """Cheap enough to call before each commit."""
        if time.monotonic() - self._looked_at >= _LOOK_SECONDS:
            earlier = self._log
            self._look()
            if not self.lost and self._log and self._log != earlier and self._log.size > LOG_BYTES:
                self._stamp_anew()
                self._checkpoint("PASSIVE")

    def scrub(self) -> bool:
        """Drops the old pages that the log still holds. Gives False if it could not, as when a reader is in the way.

        Even with `secure_delete`, a page that was split can keep a piece of a row in its unused middle. Only VACUUM
        clears that, and it holds up every table, so a large file has it at the next start.
        """
        self._look()
        if self.lost or not self._checkpoint("TRUNCATE", _READER_SECONDS):
            return False
        self._is_owed_vacuum = True
        if self._file and self._file.size <= _QUICK_VACUUM_BYTES:
            self._vacuum()
        return self._stamp_anew() and self._checkpoint("TRUNCATE", _READER_SECONDS)

    def close(self) -> None:
        self._look()
        if self.lost:
            self._writing.dispose()
        self._last.close()

    def _look(self) -> None:
        self._looked_at = time.monotonic()
        if self.lost:
            return
        file = _marks(self._path)
        now = _marks(self._log_path)
        if not self._is_the_same_file(file):
            self.lost = True
            log.error(_FILE_LOST, self._path, self._log_path)
        elif self._log and (now is None or now.inode != self._log.inode):
            self.lost = True
            # The log is still whole behind its open descriptor, and the file is the one that it belongs to.
            saved = self._checkpoint("FULL", BUSY_SECONDS)
            log.error(_LOG_LOST, self._log_path, "What it held is now in the database." if saved else _PLAY_LOST)
        elif self._log and now and now.size < min(self._log.size, LOG_BYTES):
            was_checkpointed = now.size == 0 and file != self._file  # by another program
            if not was_checkpointed:
                self.lost = True
                log.error(_LOG_LOST, self._log_path, _PLAY_LOST)
        self._file = file
        self._log = now

    def _is_the_same_file(self, now: _Marks | None) -> bool:
        before = self._file
        if now is None or before is None or now.inode != before.inode or now.size < before.size:
            return False
        return now == before or _Header.of(self._raw) in (self._header, _Header(_WITH_A_LOG, self._stamp))

    def _vacuum(self) -> None:
        try:
            self._run("VACUUM")
            self._is_owed_vacuum = False
        except sqlite3.Error as error:
            log.warning("The database's unused space could not be cleared (%s). The next start tries again.", error)

    def _stamp_anew(self) -> bool:
        stamp = (1 + secrets.randbits(30)) * (-1 if self._is_owed_vacuum else 1)
        with suppress(sqlite3.Error):  # commits report these
            self._run(f"PRAGMA user_version = {stamp}")
            self._stamp = stamp
        return self._stamp == stamp

    def _checkpoint(self, mode: str, wait: float = 0) -> bool:
        done = False
        with suppress(sqlite3.Error):
            try:
                self._run(f"PRAGMA busy_timeout = {wait * 1000:.0f}")
                done = not self._run(f"PRAGMA wal_checkpoint({mode})")[0][0]
            finally:
                self._run(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
        self._header = _Header.of(self._raw)
        self._file = _marks(self._path)
        self._log = _marks(self._log_path)
        return done

    def _run(self, statement: str) -> list[tuple[int, ...]]:
        """Outside any transaction."""
        with closing(self._writing.raw_connection()) as connection:
            cursor = connection.cursor()
            cursor.execute(statement)
            return list(cursor.fetchall())


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def set_stale_log_aside(path: Path, raw: BinaryIO) -> None:
    """Before any connection is open. A log beside a restored backup is the old database's, and would wreck it."""
    stale = log_of(path)
    if _Header.of(raw).write_version == _WITH_A_JOURNAL and stale.exists() and stale.stat().st_size:
        aside = stale.replace(f"{stale}.old")
        log.warning("%s is a restored backup, so the log of the database before it was moved to %s.", path, aside)


def _marks(path: Path) -> _Marks | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return _Marks(found.st_ino, found.st_size, found.st_mtime_ns)
