"""A SQLite file and its log on disk: checkpoints, and noticing that either was removed or replaced.

SQLite goes on writing to a file that has lost its name, and would fold its log into a backup that was copied over the
file. So its own checkpoints are off, and each of ours follows a look at both. Only `stat` is used for that, since
closing any other descriptor of the file would drop SQLite's locks.
"""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Engine

from blackjack.store.errors import log

BUSY_SECONDS = 1.5
LOG_BYTES = 4_000_000
SCRUBBED = 1  # the `user_version` of a file that is owed no VACUUM
_QUICK_VACUUM_BYTES = 2_000_000
_LOOK_SECONDS = 0.05
_READER_SECONDS = 0.01
_WRITE_VERSION = slice(18, 19)  # in the file's header: 1 with a rollback journal, as backups have, and 2 with a log


class _Marks(NamedTuple):
    inode: int
    size: int
    modified: int


class SqliteFile:
    """Only the writer's thread may use it, apart from `lost`."""

    def __init__(self, path: Path, writing: Engine) -> None:
        self.lost = False
        self._path = path
        self._log_path = log_of(path)
        self._writing = writing
        # The last connection to close folds the log into the file, unless it is read-only, as this one is.
        self._last = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, check_same_thread=False)
        self._last.execute("PRAGMA schema_version")
        self._file = _marks(path)
        self._log = _marks(self._log_path)
        self._looked_at = time.monotonic()

    def tend(self) -> None:
        """Cheap enough to call before each commit."""
        if time.monotonic() - self._looked_at >= _LOOK_SECONDS:
            self._look()
            if not self.lost and self._log and self._log.size > LOG_BYTES:
                self._checkpoint("PASSIVE")

    def scrub(self) -> bool:
        """Drops the old pages that the log still holds. Gives False if it could not, as when a reader is in the way.

        Even with `secure_delete`, a page that was split can keep a piece of a row in its unused middle. Only VACUUM
        clears that, and it holds up every table, so a large file has it at the next start.
        """
        self._look()
        if self.lost or not self._checkpoint("PASSIVE") or self._file is None:
            return False
        try:
            with closing(self._writing.raw_connection()) as connection:
                is_small = self._file.size <= _QUICK_VACUUM_BYTES
                connection.cursor().execute("VACUUM" if is_small else "PRAGMA user_version = 0")
        except sqlite3.Error as error:
            log.warning("The database could not be cleared of an erased guest (%s). That is tried again.", error)
            return False
        return self._checkpoint("TRUNCATE", _READER_SECONDS)

    def close(self) -> None:
        self._look()
        if self.lost:
            self._writing.dispose()
        self._last.close()

    def _look(self) -> None:
        self._looked_at = time.monotonic()
        if self.lost:
            return
        now = _marks(self._log_path)
        if _marks(self._path) != self._file:
            self.lost = True
            log.error(
                "The database %s was removed, replaced or changed by another program, so nothing more is stored. "
                "Stop the server. To carry on, put the file back; to restore a backup, delete %s and then copy the "
                "backup over the database. Then start the server again.",
                self._path,
                self._log_path,
            )
        elif self._log and not (now and now.inode == self._log.inode and now.size >= min(self._log.size, LOG_BYTES)):
            self.lost = True
            unlinked = now is None or now.inode != self._log.inode
            # An unlinked log is still whole behind the open descriptor, and the file is the one that it belongs to.
            saved = unlinked and self._checkpoint("FULL", BUSY_SECONDS)
            log.error(
                "The database's log %s was removed or replaced, so nothing more is stored. %s "
                "Stop the server and start it again, and leave that file alone while it runs.",
                self._log_path,
                "What it held is now in the database." if saved else "The latest play may be lost.",
            )
        else:
            self._log = now

    def _checkpoint(self, mode: str, wait: float = 0) -> bool:
        done = False
        with closing(self._writing.raw_connection()) as connection, suppress(sqlite3.Error):  # commits report these
            cursor = connection.cursor()
            cursor.execute(f"PRAGMA busy_timeout = {wait * 1000:.0f}")
            try:
                cursor.execute(f"PRAGMA wal_checkpoint({mode})")
                done = not cursor.fetchall()[0][0]
            finally:
                cursor.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
        self._file = _marks(self._path)
        self._log = _marks(self._log_path)
        return done


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def set_stale_log_aside(path: Path) -> None:
    """Before any connection is open. A log beside a restored backup is the old database's, and would wreck it."""
    stale = log_of(path)
    with path.open("rb") as file:
        is_backup = file.read(_WRITE_VERSION.stop)[_WRITE_VERSION] == b"\1"
    if is_backup and stale.exists() and stale.stat().st_size:
        aside = stale.replace(f"{stale}.old")
        log.warning("%s is a restored backup, so the log of the database before it was moved to %s.", path, aside)


def _marks(path: Path) -> _Marks | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return _Marks(found.st_ino, found.st_size, found.st_mtime_ns)
