"""Files that are kept beside the database in case they are missed. They hold names, so they don't stay for long."""

import glob
import time
from itertools import count
from pathlib import Path

from blackjack.store.db.errors import log

DAYS = 14
HOW_LONG = f"It is deleted after {DAYS} days, or when a guest is erased."


def place(database: Path, what: str) -> Path:
    return Path(f"{database}.set-aside.{what}")


def new_place(database: Path, what: str) -> Path:
    places = (place(database, f"{what}-{time.strftime('%Y%m%d')}-{number}") for number in count(1))
    return next(path for path in places if not path.exists())


def move(file: Path, to: Path) -> Path:
    file.touch()  # its days count from now
    return file.replace(to)


def delete_expired(database: Path) -> None:
    _delete(database, changed_before=time.time() - DAYS * 24 * 60 * 60)


def delete_all(database: Path) -> bool:
    """Gives False if one is left."""
    return _delete(database, changed_before=float("inf"))


def _delete(database: Path, changed_before: float) -> bool:
    name = glob.escape(database.name)
    all_gone = True
    for pattern in (f"{name}.set-aside.*", f"{name}-wal.old"):  # the second is where version 1.1 put a log
        for path in database.parent.glob(pattern):
            try:
                if path.stat().st_mtime < changed_before:
                    path.unlink()
            except OSError as error:
                log.warning("%s can't be deleted (%s). Delete it yourself.", path, error.strerror)
                all_gone = False
    return all_gone
