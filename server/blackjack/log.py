"""What the server tells whoever runs it: each trouble once, and nothing about an orderly stop."""

import asyncio
import logging
import threading

from cachetools import TTLCache

REPEAT_SECONDS = 10


def start_logging() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.raiseExceptions = False  # the log may be on the disk that is full
    logging.getLogger("blackjack").setLevel(logging.INFO)
    logging.getLogger("blackjack").addFilter(_NoRepeats())
    logging.getLogger("uvicorn.error").addFilter(_is_not_about_stopping)
    # The store reports each failure itself, in words that quote no row.
    logging.getLogger("psycopg").setLevel(logging.CRITICAL)


class _NoRepeats:
    """While the database is away, every request and every clock fails in the same words."""

    def __init__(self) -> None:
        self._said: TTLCache[str, bool] = TTLCache(1000, REPEAT_SECONDS)
        self._lock = threading.Lock()

    def __call__(self, record: logging.LogRecord) -> bool:
        message = record.getMessage()
        with self._lock:
            if message in self._said:
                return False
            self._said[message] = True
        return True


def _is_not_about_stopping(record: logging.LogRecord) -> bool:
    """Requests that still wait a second after the signal are cancelled, which uvicorn takes for errors."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))
