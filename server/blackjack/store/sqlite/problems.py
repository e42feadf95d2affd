"""Why a SQLite file can't be opened or copied, in words for whoever runs the server."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from blackjack.store.db.errors import DatabaseProblem, cause, is_damage, sqlite_code
from blackjack.store.sqlite import disk

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_MAKE_ROOM = "Free some space on its disk, and try again."


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, DBAPIError) as error:
        raise DatabaseProblem(_sentence(path, error)) from None


def _sentence(path: Path, error: Exception) -> str:
    code = sqlite_code(error)
    if is_damage(error):
        return f"{path} can't be read as a database ({cause(error)}). Restore a backup, or name another file."
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return f"Another program has locked {path}. Close it, and try again."
    if code == sqlite3.SQLITE_FULL:
        return f"{path} can't be written (the disk is full). {_MAKE_ROOM}"
    trouble = error if isinstance(error, OSError) else disk.trouble_beside(path)
    if trouble is None:
        return f"{path} can't be used ({cause(error)}). Check it, the files beside it, and its disk."
    if trouble.errno in _NO_ROOM:
        return f"{path} can't be written, since the disk is full ({trouble.strerror}). {_MAKE_ROOM}"
    advice = "Name a file in a folder that exists and that you can write to."
    return f"{path} can't be written ({trouble.strerror}). {advice}"
