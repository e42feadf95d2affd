"""The ids of the guests who were erased. They are noted beside the database, where no restore can undo them."""

import os
from collections.abc import Iterable
from pathlib import Path

from blackjack.store.db.errors import log


def read(database: Path) -> set[str]:
    try:
        return set(_path(database).read_text(errors="replace").split())
    except FileNotFoundError:
        return set()


def note(database: Path, guests: Iterable[str]) -> None:
    path = _path(database)
    try:
        if new := set(guests) - read(database):
            path.touch(0o600)
            with path.open("a") as file:
                file.writelines(f"\n{guest}" for guest in new)  # apart from a line that a crash cut short
                file.flush()
                os.fsync(file)
    except OSError as error:
        log.warning("%s can't be written (%s), so a restore would undo an erasure.", path, error.strerror)


def _path(database: Path) -> Path:
    return Path(f"{database}.erased")
