"""A note beside a SQLite file of the last stamp that was put in it. A copy that is put back has an earlier one.

The note also says when it was written. If it is put back with its whole folder, the system has a later time for it.
"""

import os
from contextlib import suppress
from pathlib import Path

from blackjack.store.sqlite.log import Header

_RESTORED = "restored"
_WIDTH = 40
_SLACK_SECONDS = 3


def note(database: Path, stamp: int) -> None:
    with suppress(OSError):  # at worst, the next start takes the file for a copy
        _write(database, str(stamp))


def note_restored(database: Path) -> None:
    _write(database, _RESTORED)


def is_a_copy(database: Path, file: Header, stamp_with_log: int) -> bool:
    """A kill can come between a stamp's commit and its note, so the stamp without the log counts too."""
    path = _path(database)
    try:
        noted, _, written_at = path.read_text(errors="replace").strip().partition(" ")
    except FileNotFoundError:
        return file.earlier_checksum != 0  # it was served, but not here
    was_put_back = written_at.isdecimal() and abs(path.stat().st_ctime - int(written_at) / 1e9) > _SLACK_SECONDS
    return was_put_back or noted not in (str(file.stamp), str(stamp_with_log))


def _write(database: Path, text: str) -> None:
    """Over the old note and at its length, so that neither a kill nor a full disk leaves it empty."""
    with os.fdopen(os.open(_path(database), os.O_RDWR | os.O_CREAT, 0o600), "r+b", buffering=0) as file:
        file.write(text.ljust(_WIDTH).encode())
        file.seek(len(text))
        file.write(f" {os.fstat(file.fileno()).st_ctime_ns}".encode())  # by the disk's own clock


def _path(database: Path) -> Path:
    return Path(f"{database}.stamp")
