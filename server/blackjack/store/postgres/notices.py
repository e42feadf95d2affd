"""How servers that share PostgreSQL hear of each other's changes.

A notice holds only a room's code and its version, or a guest's id and what became of them. Those of one commit travel
together.
"""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import URL

from blackjack.store.db.errors import cause, log
from blackjack.store.db.writer import Prepared, Values, Write
from blackjack.store.postgres.urls import connection_settings

CHANNEL = "blackjack_tables"
ERASED = 0
LOST_A_MEMBER = 1

Notices = list[tuple[str, int]]

_IN_ONE_PAYLOAD = 200  # each takes under 40 of its 8,000 bytes
_RETRY_SECONDS = 0.5
# Every server hears of every commit. One that has had no use for the notices lately lets them gather, and wakes less.
_LATELY_SECONDS = 1
_GATHER_SECONDS = 0.025


def _payloads(rows: Sequence[Values]) -> list[tuple[str]]:
    notices = [f"{subject}:{version}" for versions in rows for subject, version in versions.items()]
    return [(" ".join(notices[start : start + _IN_ONE_PAYLOAD]),) for start in range(0, len(notices), _IN_ONE_PAYLOAD)]


_NOTIFY = Prepared(f"SELECT pg_notify('{CHANNEL}', %s)", _payloads)


def notifying(versions: Mapping[str, int]) -> Write:
    return Write(_NOTIFY, [versions] if versions else [])


def listen_beside(
    url: URL,
    is_news: Callable[[str, int], bool],
    noticed: Callable[[str, int], None],
    listening: Callable[[], None],
    stop: threading.Event,
) -> None:
    """As `listen`, in a thread of its own, which also asks `is_news`. The other callbacks run on this loop."""
    loop = asyncio.get_running_loop()
    news_at = -math.inf

    def on_the_loop(callback: Callable[..., None], *arguments: object) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(callback, *arguments)

    def tell(news: Notices) -> None:
        for notice in news:
            noticed(*notice)

    def heard(notices: Notices) -> None:
        nonlocal news_at
        if news := [notice for notice in notices if is_news(*notice)]:
            news_at = time.monotonic()
            on_the_loop(tell, news)
        elif time.monotonic() - news_at > _LATELY_SECONDS:
            time.sleep(_GATHER_SECONDS)

    arguments = (url, heard, partial(on_the_loop, listening), stop)
    threading.Thread(target=listen, args=arguments, name="listener", daemon=True).start()


def listen(url: URL, heard: Callable[[Notices], None], listening: Callable[[], None], stop: threading.Event) -> None:
    """Blocks until `stop`. `listening` is called on each connection, since notices are lost while there is none."""
    import psycopg

    settings: dict[str, Any] = connection_settings(url)
    while not stop.is_set():
        try:
            with psycopg.connect(autocommit=True, **settings) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                listening()
                while not stop.is_set():
                    arrived = connection.notifies(timeout=_RETRY_SECONDS, stop_after=1)  # and all that came with it
                    if (notices := _read(one.payload for one in arrived)) and not stop.is_set():
                        heard(notices)
        except psycopg.Error as error:
            log.warning("Not listening to PostgreSQL: %s", cause(error))
            stop.wait(_RETRY_SECONDS)


def _read(payloads: Iterable[str]) -> Notices:
    parts = [notice.partition(":") for payload in payloads for notice in payload.split()]
    return [(subject, int(version)) for subject, _, version in parts if version.isdecimal()]
