"""A SQLite file and its log on disk: checkpoints, forgetting, and noticing that either was removed or replaced.

SQLite goes on writing to a file that has lost its name, and would fold its log into a backup that was copied over the
file. So its own checkpoints are off, and each of ours follows a look at both.

A time of change can move for harmless reasons, so it is the random stamp in the file's header that decides. The stamp
is above zero unless the file is owed a VACUUM.
"""

import secrets
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from blackjack.store.db import schema
from blackjack.store.db.errors import cause, log
from blackjack.store.sqlite import disk, last_stamp, set_aside
from blackjack.store.sqlite.log import Header, log_of

BUSY_SECONDS = 1.5
LOG_BYTES = 4_000_000
_FOLD_SECONDS = 2
_LOOK_SECONDS = 0.05
_READER_SECONDS = 0.01
_EXPIRY_SECONDS = 60 * 60

_FILE_LOST = (
    "The database %s was removed or replaced, so nothing more is stored. Stop the server. To carry on, put the file "
    "back; to go back to a backup, run `blackjack restore`. Then start the server again."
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


class SqliteFile:
    """Only the writer's thread may use it, apart from `lost` and `path`."""

    def __init__(self, path: Path, raw: BinaryIO, writing: Engine) -> None:
        self.lost = False
        self.path = path
        self._log_path = log_of(path)
        self._raw = raw
        self._writing = writing
        self._stamp = self._run("PRAGMA user_version")[0][0]
        # The last connection to close folds the log into the file, unless it is read-only, as this one is.
        self._last = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, check_same_thread=False)
        self._last.execute("PRAGMA user_version").fetchall()
        self._header = Header.of(raw)
        self._file = _marks(path)
        self._log = _marks(self._log_path)
        self.is_a_copy = last_stamp.is_a_copy(path, self._header, self._stamp)
        self._is_owed_vacuum = self._stamp <= 0  # as the first release's files are: they kept what was deleted
        self._is_log_stamped = False
        self._unfolded_since: float | None = None
        self._looked_at = time.monotonic()
        self._expired_at = 0.0

    def before_migration(self) -> None:
        """What a migration takes out must not linger, even if a kill comes before the VACUUM."""
        self._is_owed_vacuum = True
        self.stamp()
        self._checkpoint("TRUNCATE")  # or the log would fit any file with the same unstamped header
        self.stamp()

    def begin_serving(self) -> None:
        """Once whatever a copy needed is stored. Until then, the next start would take it for a copy too."""
        self.is_a_copy = False
        if self._is_owed_vacuum:
            self._vacuum()
        self.stamp()
        self._checkpoint("TRUNCATE")
        self._delete_expired()

    def stamp(self) -> None:
        """Comes first in each log, which then names the file that it belongs to."""
        stamp = (1 + secrets.randbits(30)) * (-1 if self._is_owed_vacuum else 1)
        with self._writing.begin() as connection:
            connection.exec_driver_sql(f"PRAGMA application_id = {Header.of(self._raw).checksum}")
            connection.exec_driver_sql(f"PRAGMA user_version = {stamp}")
        self._stamp = stamp
        self._is_log_stamped = True
        self._unfolded_since = self._unfolded_since or time.monotonic()
        if not self.is_a_copy:
            last_stamp.note(self.path, stamp)

    def before_commit(self) -> None:
        if not self._is_log_stamped:
            self.stamp()

    def tend(self, *, is_quiet: bool) -> None:
        """Cheap enough to call before each commit."""
        if time.monotonic() - self._looked_at < _LOOK_SECONDS:
            return
        earlier = self._log
        self._look()
        if self.lost:
            return
        is_long = self._log and self._log != earlier and self._log.size > LOG_BYTES
        if is_long or (self._unfolded_since and time.monotonic() - self._unfolded_since >= _FOLD_SECONDS):
            self._checkpoint("TRUNCATE" if is_quiet else "PASSIVE")  # commits are quicker in a log that need not grow
        if time.time() - self._expired_at >= _EXPIRY_SECONDS:
            self._delete_expired()

    def scrub(self) -> bool:
        """Leaves no piece of an old personal row. Gives False if it could not, as when a reader is in the way."""
        self._look()
        if self.lost:
            return False
        if not self._checkpoint("TRUNCATE", _READER_SECONDS):
            return False
        try:
            if self._is_owed_vacuum and self._file and disk.has_room(self.path, 2 * self._file.size):
                self._vacuum()
            self.stamp()
            self._rebuild_personal_tables()
        except DBAPIError as error:
            log.error("What was erased could not yet be cleared from the file: %s", cause(error))
            return False
        return self._checkpoint("TRUNCATE", _READER_SECONDS) and not self._is_owed_vacuum

    def close(self) -> None:
        self._look()
        if self.lost:
            self._writing.dispose()
        self._last.close()

    def _look(self) -> None:
        self._looked_at = time.monotonic()
        if self.lost:
            return
        file = _marks(self.path)
        now = _marks(self._log_path)
        if not self._is_the_same_file(file):
            self.lost = True
            log.error(_FILE_LOST, self.path)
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
        if file != self._file:  # after another program's checkpoint, the log begins anew
            self._is_log_stamped = False
        self._file = file
        self._log = now

    def _is_the_same_file(self, now: _Marks | None) -> bool:
        before = self._file
        if now is None or before is None or now.inode != before.inode or now.size < before.size:
            return False
        if now == before:
            return True
        header = Header.of(self._raw)
        return header.uses_a_log and header.stamp in (self._header.stamp, self._stamp)

    def _rebuild_personal_tables(self) -> None:
        """A page that was split can keep a piece of a row in its unused middle, even with `secure_delete`.

        Emptying a table frees all of its pages and those of its indexes, and a page that is freed is zeroed whole.
        """
        with self._writing.begin() as connection:
            for table in schema.PERSONAL:
                connection.exec_driver_sql(f'CREATE TEMP TABLE kept AS SELECT * FROM "{table.name}"')
                connection.exec_driver_sql(f'DELETE FROM "{table.name}"')
                connection.exec_driver_sql(f'INSERT INTO "{table.name}" SELECT * FROM temp.kept')
                connection.exec_driver_sql("DROP TABLE temp.kept")

    def _vacuum(self) -> None:
        self.before_commit()
        try:
            self._run("VACUUM")
            self._is_owed_vacuum = False
        except sqlite3.Error as error:
            log.warning("The database's unused space could not be cleared (%s). An erasure tries again.", error)

    def _delete_expired(self) -> None:
        self._expired_at = time.time()  # by the wall clock, which goes on while a laptop sleeps
        set_aside.delete_expired(self.path)

    def _checkpoint(self, mode: str, wait: float = 0) -> bool:
        done = False
        with suppress(sqlite3.Error):
            try:
                self._run(f"PRAGMA busy_timeout = {wait * 1000:.0f}")
                [(busy, frames, folded)] = self._run(f"PRAGMA wal_checkpoint({mode})")
                done = not busy and folded == frames
            finally:
                self._run(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
        self._is_log_stamped = False
        if done:
            self._unfolded_since = None
        self._header = Header.of(self._raw)
        self._file = _marks(self.path)
        self._log = _marks(self._log_path)
        return done

    def _run(self, statement: str) -> list[tuple[int, ...]]:
        """Outside any transaction."""
        with closing(self._writing.raw_connection()) as connection:
            cursor = connection.cursor()
            cursor.execute(statement)
            return list(cursor.fetchall())


def _marks(path: Path) -> _Marks | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return _Marks(found.st_ino, found.st_size, found.st_mtime_ns)
