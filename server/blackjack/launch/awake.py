"""Keeping the host's computer from idling to sleep while guests play on it."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

CHECK_SECONDS = 2
BREAK_SECONDS = 30 * 60  # a computer that nobody has touched would sleep as soon as a break began

log = logging.getLogger("blackjack")


@contextmanager
def keeping_awake(is_in_play: Callable[[], bool]) -> Iterator[None]:
    """In a thread, since asking the system may block, and wakepy's modes belong to one thread."""
    stopping = threading.Event()
    thread = threading.Thread(target=_watch, args=[is_in_play, stopping], name="awake", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(0.5)  # the end of the process lets go too


def _watch(is_in_play: Callable[[], bool], stopping: threading.Event) -> None:
    try:
        while not stopping.wait(CHECK_SECONDS):
            if is_in_play():
                _stay_awake(is_in_play, stopping)
    except Exception:  # whatever the system lacks, play goes on
        log.info("This computer can't be kept awake from here. If it sleeps when idle, turn that off while you play.")


def _stay_awake(is_in_play: Callable[[], bool], stopping: threading.Event) -> None:
    from wakepy import keep  # which most starts never need

    with keep.running(on_fail="error"):
        played_at = time.monotonic()
        while not stopping.wait(CHECK_SECONDS) and time.monotonic() - played_at < BREAK_SECONDS:
            if is_in_play():
                played_at = time.monotonic()
