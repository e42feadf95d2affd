"""How servers that share PostgreSQL hear of each other's changes.

A notice holds only a room's code and its version, or a guest's id and what became of them.
"""

import asyncio
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import URL, bindparam, func, select

from blackjack.store.db.errors import cause, log
from blackjack.store.db.writer import Write
from blackjack.store.postgres.urls import connection_settings

CHANNEL = "blackjack_tables"
ERASED = 0
LOST_A_MEMBER = 1
_NOTIFY = select(func.pg_notify(CHANNEL, bindparam("notice")))
_RETRY_SECONDS = 0.5


def notifying(versions: Mapping[str, int]) -> Write:
    return Write(_NOTIFY, [{"notice": f"{subject}:{version}"} for subject, version in versions.items()])


def listen_beside(
    url: URL, changed: Callable[[str, int], None], listening: Callable[[], None], stop: threading.Event
) -> None:
    """As `listen`, in a thread of its own. The callbacks run on this loop."""
    loop = asyncio.get_running_loop()

    def on_the_loop(callback: Callable[..., None], *arguments: object) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(callback, *arguments)

    arguments = (url, partial(on_the_loop, changed), partial(on_the_loop, listening), stop)
    threading.Thread(target=listen, args=arguments, name="listener", daemon=True).start()


def listen(url: URL, changed: Callable[[str, int], None], listening: Callable[[], None], stop: threading.Event) -> None:
    """Blocks until `stop`. `listening` is called on each connection, since notices are lost while there is none."""
    import psycopg

    settings: dict[str, Any] = connection_settings(url)
    while not stop.is_set():
        try:
            with psycopg.connect(autocommit=True, **settings) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                listening()
                while not stop.is_set():
                    for notice in connection.notifies(timeout=_RETRY_SECONDS):
                        code, _, version = notice.payload.partition(":")
                        if version.isdecimal() and not stop.is_set():
                            changed(code, int(version))
        except psycopg.Error as error:
            log.warning("Not listening to PostgreSQL: %s", cause(error))
            stop.wait(_RETRY_SECONDS)
