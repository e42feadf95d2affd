"""Files that are kept beside the database in case they are missed. They hold names, so they don't stay for long."""

import glob
import time
from itertools import count
from pathlib import Path

from blackjack.store.db.errors import log

DAYS = 14
HOW_LONG = f"It is deleted after {DAYS} days."
BEFORE_RESTORE = "before-restore"
BEFORE_UPGRADE = "before-upgrade"
COMPANIONS = ("-wal", "-journal", "-shm")  # how the names of a database's other files end


def place(database: Path, what: str) -> Path:
    return Path(f"{database}.set-aside.{what}")


def new_place(database: Path, what: str) -> Path:
    places = (place(database, f"{what}-{time.strftime('%Y%m%d')}-{number}") for number in count(1))
    return next(path for path in places if not path.exists())


def move(file: Path, to: Path) -> Path:
    file.touch()  # its days count from now
    return file.replace(to)


def files(database: Path) -> list[Path]:
    name = glob.escape(database.name)
    patterns = (f"{name}.set-aside.*", f"{name}-wal.old")  # the second is where version 1.1 put a log
    return [path for pattern in patterns for path in database.parent.glob(pattern)]


def delete_expired(database: Path) -> None:
    for path in files(database):
        try:
            if path.stat().st_mtime < time.time() - DAYS * 24 * 60 * 60:
                path.unlink()
        except OSError as error:
            log.warning("%s can't be deleted (%s). Delete it yourself.", path, error.strerror)
