"""What a migration shows on the terminal while the server can't serve yet."""

import sys
from contextlib import suppress

_shown: dict[str, int] = {}


def say(line: str, end: str = "\n") -> None:
    with suppress(OSError):  # a closed terminal is no reason to give up
        print(line, end=end, file=sys.stderr, flush=True)


def progress(what: str, done: int, total: int) -> None:
    """Call it as often as you like. A terminal gets one line that counts up, and a log a line for each tenth."""
    if not total:
        return
    on_terminal = sys.stderr.isatty()
    step = done * (100 if on_terminal else 10) // total
    if _shown.get(what) != step:
        _shown[what] = step
        say(f"{what}: {done:,} of {total:,}", end="\r" if on_terminal and done < total else "\n")
