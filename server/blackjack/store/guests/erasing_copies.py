"""Erasing guests from the files that were set aside, and losing nothing of anyone else's."""

import os
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection

from blackjack.store.db import engines, transfer
from blackjack.store.db.errors import DatabaseProblem, log
from blackjack.store.db.migrate import migrate
from blackjack.store.sqlite import set_aside
from blackjack.store.sqlite.log import log_of
from blackjack.store.sqlite.problems import explained


def erase_from_copies(database: Path, gone: list[str], blank: Callable[[Connection], None]) -> None:
    for file in set_aside.files(database):
        try:
            with explained(file):
                _erase_from(file, gone, blank)
        except DatabaseProblem as problem:
            log.warning("An erased guest may stay in %s until it is deleted. %s", file, problem)


def _erase_from(file: Path, gone: list[str], blank: Callable[[Connection], None]) -> None:
    if file.name.endswith(set_aside.COMPANIONS) and Path(str(file).rpartition("-")[0]).exists():
        return  # it is seen to with its database
    if set_aside.BEFORE_RESTORE in file.suffix:  # perhaps the only copy of what was played after the backup
        if _names_any(file, gone):
            _rewrite(file, blank)
    elif set_aside.BEFORE_UPGRADE not in file.suffix or _names_any(file, gone):
        file.unlink()
        log.warning("%s was deleted, since an erased guest can't be taken out of it.", file)


def _names_any(copy: Path, guests: list[str]) -> bool:
    """By its bytes, since it may be damaged or of any version."""
    ids = [guest.encode() for guest in guests]
    for path in filter(Path.exists, (copy, log_of(copy))):
        with path.open("rb") as file:
            if any(id_ in line for line in file for id_ in ids):
                return True
    return False


def _rewrite(copy: Path, blank: Callable[[Connection], None]) -> None:
    with engines.reading_sqlite(copy) as reading:
        transfer.check_whole(reading, copy)
    set_aside_at = copy.stat().st_mtime
    writing = engines.sqlite_engine(copy, writes=True)
    try:
        with writing.begin() as connection:
            migrate(connection, str(copy))
            blank(connection)
        with closing(writing.raw_connection()) as raw:
            raw.cursor().execute("VACUUM")
    finally:
        writing.dispose()
        os.utime(copy, (set_aside_at, set_aside_at))  # its days go on counting
