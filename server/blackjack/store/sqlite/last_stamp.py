"""A note beside a SQLite file of the last stamp that was put in it. A copy that is put back has an earlier one."""

from contextlib import suppress
from pathlib import Path

from blackjack.store.sqlite.log import Header

_RESTORED = "restored"
_WIDTH = 12


def note(database: Path, stamp: int) -> None:
    with suppress(OSError):  # at worst, the next start takes the file for a copy
        _write(database, str(stamp))


def note_restored(database: Path) -> None:
    _write(database, _RESTORED)


def is_a_copy(database: Path, file: Header, stamp_with_log: int) -> bool:
    """A kill can come between a stamp's commit and its note, so the stamp without the log counts too."""
    try:
        noted = _path(database).read_text(errors="replace").strip()
    except FileNotFoundError:
        return file.earlier_checksum != 0  # it was served, but not here
    return noted not in (str(file.stamp), str(stamp_with_log))


def _write(database: Path, text: str) -> None:
    """Over the old note and at its length, so that neither a kill nor a full disk leaves it empty."""
    path = _path(database)
    path.touch(0o600)
    with path.open("r+") as file:
        file.write(text.ljust(_WIDTH))


def _path(database: Path) -> Path:
    return Path(f"{database}.stamp")
