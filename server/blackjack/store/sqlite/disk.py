"""The disk that a SQLite file is on."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryFile

RESERVE_BYTES = 100_000_000
_TRIAL_BYTES = 256_000


def has_room(file: Path, wanted: int) -> bool:
    """A disk that can't be asked is given the benefit of the doubt."""
    try:
        return shutil.disk_usage(file.parent).free >= wanted
    except OSError:
        return True


def trouble_beside(file: Path) -> OSError | None:
    """What the system says to a trial write. SQLite gives most of its answers as "disk I/O error"."""
    try:
        with TemporaryFile(dir=file.parent) as trial:
            trial.write(bytes(_TRIAL_BYTES))
            trial.flush()
            os.fsync(trial.fileno())
    except OSError as error:
        return error
    return None
