"""What the server tells whoever runs it: each trouble once, and nothing about an orderly stop."""

import asyncio
import logging
from collections.abc import Iterator
from itertools import count

from cachetools.func import ttl_cache

REPEAT_SECONDS = 10


def start_logging() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.raiseExceptions = False  # the log may be on the disk that is full
    logging.getLogger("blackjack").setLevel(logging.INFO)
    logging.getLogger("blackjack").addFilter(_is_no_repeat)
    logging.getLogger("uvicorn.error").addFilter(_is_not_about_stopping)
    # The store reports each failure itself, in words that quote no row.
    logging.getLogger("psycopg").setLevel(logging.CRITICAL)


def _is_no_repeat(record: logging.LogRecord) -> bool:
    """While the database is away, every request and every clock fails in the same words."""
    return next(_times_said(record.getMessage())) == 1


@ttl_cache(1000, REPEAT_SECONDS)
def _times_said(message: str) -> Iterator[int]:
    return count(1)


def _is_not_about_stopping(record: logging.LogRecord) -> bool:
    """Requests that still wait a second after the signal are cancelled, which uvicorn takes for errors."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))
