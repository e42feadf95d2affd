"""Servers that share PostgreSQL: what a move costs them, and that one which is behind never acts on what it recalls."""

import asyncio
import threading
from contextlib import contextmanager

import psycopg
import pytest
from sqlalchemy import event

from blackjack.game.room.commands import Action
from blackjack.live.table_room import TableRoom
from blackjack.store.db import writer
from blackjack.store.postgres import notices
from blackjack.text.refusals import Deleted, NotNow, Unavailable
from tests.store.store import ANN, BO, CY
from tests.support.databases import sql

BET = Action("bet", amount=5)


@pytest.fixture
def database(postgres):
    return postgres.new_database()


@contextmanager
def statements(store):
    """The first word of each."""
    run = []

    def note(_connection, _cursor, statement, *_):
        run.append("NOTIFY" if "pg_notify" in statement else statement.split()[0])

    for engine in (store.engines.writing, store.engines.reading):
        event.listen(engine, "before_cursor_execute", note)
    yield run
    for engine in (store.engines.writing, store.engines.reading):
        event.remove(engine, "before_cursor_execute", note)


async def room_that_hears_nothing(store):
    table = await store.open(ANN, BO, CY, turn_seconds=0)
    return await store.lobby.rooms.get(TableRoom, table.code)


async def test_a_move_reads_nothing_but_the_schemas_revision(store):
    room = await room_that_hears_nothing(store)
    with statements(store) as run:
        await room.act(ANN, BET)
    assert [word for word in run if word != "INSERT"] == ["SELECT", "UPDATE", "NOTIFY"]


async def test_moves_made_elsewhere_at_many_tables_are_read_by_one_statement(store):
    tables = [await store.open(ANN, BO, code=f"TAB1E{number:03}") for number in range(10)]
    moved = [await store.act(table, ANN, "bet", amount=5) for table in tables[:5]]
    with statements(store) as run:
        assert await asyncio.gather(*(store.rooms.load(table.code, table) for table in tables)) == moved + tables[5:]
    assert run == ["SELECT"]


async def test_a_server_that_is_behind_judges_an_action_on_what_is_stored(store):
    room = await room_that_hears_nothing(store)
    table = await store.act(room.state, ANN, "bet", amount=5)
    await room.act(ANN, Action("withdraw"))  # which its memory would refuse
    await store.act(room.state, BO, "bet", amount=5)
    await room.act(ANN, BET)  # which it would store without Bo's
    assert [seat.bet is not None for seat in room.state.seats.values()] == [True, True, False]
    await store.act(room.state, ANN, "withdraw")
    with pytest.raises(NotNow):
        await room.act(ANN, Action("withdraw"))  # which it would accept
    assert room.state == await store.rooms.load(table.code)
    await store.act(room.state, ANN, "lock")
    await room.change(lambda state, _: None)
    assert room.state.locked
    await store.rooms.delete(room.state, 1)
    with pytest.raises(Deleted):
        await room.act(ANN, BET)
    room.close()


async def test_a_write_that_postgresql_does_not_begin_is_refused_and_never_stored(store, database, monkeypatch):
    table = await store.open(ANN)
    with monkeypatch.context() as patch, psycopg.connect(database) as in_the_way:
        patch.setattr(writer, "SILENT_SECONDS", 0.1)
        in_the_way.execute("LOCK TABLE alembic_version")
        with pytest.raises(Unavailable, match="can't reach"):
            await store.act(table, ANN, "lock")
    await store.database.check_health()
    assert await store.rooms.load(table.code) == table


async def test_a_write_that_has_begun_is_waited_for(store, database, monkeypatch):
    table = await store.open(ANN)
    gave_up = asyncio.Event()
    loop, give_up, updating = asyncio.get_running_loop(), writer._give_up_unless_begun, threading.Event()

    def once_it_updates(write):
        assert updating.wait(20)
        give_up(write)
        gave_up.set()

    def note(_connection, _cursor, statement, *_):
        if statement.startswith("UPDATE"):
            updating.set()

    event.listen(store.engines.writing, "before_cursor_execute", note)
    monkeypatch.setattr(writer, "SILENT_SECONDS", 0)
    monkeypatch.setattr(writer, "_give_up_unless_begun", once_it_updates)
    with psycopg.connect(database) as in_the_way:
        in_the_way.execute("LOCK TABLE rooms")
        locking = loop.create_task(store.act(table, ANN, "lock"))
        await gave_up.wait()
    assert await locking == await store.rooms.load(table.code)


async def test_a_change_whose_commit_was_not_answered_is_shown_all_the_same(store, monkeypatch):
    room = await room_that_hears_nothing(store)
    shown, save = asyncio.Event(), store.rooms.save
    room.watchers.add(shown.set)

    async def unanswered(*change):
        await save(*change)
        raise Unavailable

    monkeypatch.setattr(store.rooms, "save", unanswered)
    with pytest.raises(Unavailable):
        await room.act(ANN, Action("lock"))
    await shown.wait()
    assert room.state.locked


async def test_connections_that_were_lost_while_idle_cost_no_refusal(store, database):
    table = await store.open(ANN)
    await asyncio.gather(*(store.rooms.load(table.code) for _ in range(8)))
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    sql(database, f"SELECT pg_terminate_backend(pid, 10000) {others}")
    locked = await store.act(table, ANN, "lock")
    assert await asyncio.gather(*(store.rooms.load(table.code) for _ in range(8))) == [locked] * 8


async def test_more_notices_than_one_payload_holds_all_arrive(store):
    sent = {f"g{number:016x}": 2**62 for number in range(1000)}
    heard, listening, stop = asyncio.Queue(), asyncio.Event(), threading.Event()
    notices.listen_beside(store.database.url, lambda *_: True, lambda *one: heard.put_nowait(one), listening.set, stop)
    try:
        await listening.wait()
        await store.database.write("", [notices.notifying(sent)])
        assert dict([await heard.get() for _ in sent]) == sent
    finally:
        stop.set()
