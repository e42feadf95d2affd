import asyncio
import threading
import time
from contextlib import closing

from blackjack.metrics import Metrics
from blackjack.store.db import engines
from blackjack.store.db.database import Database


def logs_in(folder):
    return list(folder.rglob("*-wal"))


async def test_a_read_under_way_at_a_stop_leaves_no_connection_and_no_log_behind(database, monkeypatch, tmp_path):
    monkeypatch.setattr("blackjack.store.db.database.CLOSING_SECONDS", 60)
    begun = threading.Event()

    def slowly(connection):
        connection.exec_driver_sql("SELECT count(*) FROM guests").all()
        begun.set()
        time.sleep(0.2)
        return connection.connection.driver_connection

    with engines.opened(database) as opened, closing(Database(opened, Metrics())) as stopping:
        reading = asyncio.create_task(stopping.read(slowly))
        await asyncio.to_thread(begun.wait)
    used = await reading
    assert used.closed if engines.is_postgres(database) else not logs_in(tmp_path)


async def test_a_read_that_hangs_does_not_hold_up_a_stop(database, monkeypatch):
    monkeypatch.setattr("blackjack.store.db.database.CLOSING_SECONDS", 0.01)
    begun, closed = threading.Event(), threading.Event()

    def hanging(_):
        begun.set()
        return closed.wait(30)

    with engines.opened(database) as opened:
        with closing(Database(opened, Metrics())) as stopping:
            reading = asyncio.create_task(stopping.read(hanging))
            await asyncio.to_thread(begun.wait)
        closed.set()
        assert await reading
