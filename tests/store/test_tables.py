import asyncio
import threading

import pytest
from sqlalchemy import event

from blackjack.store.db.errors import Conflict
from blackjack.text.refusals import NotFound
from tests.store.store import ANN, BO, CY, change_by, player
from tests.support.databases import every_row, sql


async def test_a_table_is_loaded_as_it_was_saved(store):
    table = await store.play(await store.open(ANN, BO, CY), rounds=3)
    table = await store.act(table, BO, "leave")
    table = await store.act(table, ANN, "add_bot")
    table = await store.act(table, ANN, "bet", amount=7, seed="x7")
    table = await store.act(table, CY, "bet", amount=500)
    table = await store.say(table, CY, "Viel Glück 🍀")
    assert table.live_round
    assert table.clocks
    assert list(table.absent) == [table.roster.held[BO].id]
    assert await store.rooms.load(table.code) == table


async def test_a_change_to_an_absent_member_is_stored(store):
    table = await store.play(await store.open(ANN, BO), rounds=3)
    table = await store.act(table, BO, "leave")
    assert player(table, BO).chips != 10_000
    table = await store.act(await store.act(table, ANN, "finish"), ANN, "rematch")
    assert player(await store.rooms.load(table.code), BO).chips == 10_000


async def test_only_the_last_50_messages_are_kept(store, database):
    table = await store.open(ANN)
    for number in range(1, 56):
        table = await store.say(table, ANN, f"line {number}")
    loaded = await store.rooms.load(table.code)
    assert [message.text for message in loaded.talk] == [f"line {number}" for number in range(6, 56)]
    assert loaded == table
    assert sql(database, "SELECT count(*) FROM messages") == [(50,)]


async def test_an_old_version_is_a_conflict_and_writes_nothing(store, database):
    old = await store.open(ANN)
    await store.act(old, BO, "sit")
    before = every_row(database)
    for attempt in (store.act(old, CY, "sit"), store.say(old, ANN, "late"), store.rooms.delete(old, 1)):
        with pytest.raises(Conflict):
            await attempt
    assert every_row(database) == before


async def test_a_code_that_is_taken_is_a_conflict(store):
    table = await store.open(ANN)
    with pytest.raises(Conflict):
        await store.open(code=table.code)
    assert await store.rooms.load(table.code) == table


async def behind_a_busy_writer(store, saves):
    """The saves queue up while the writer is held in its first transaction, so that they are grouped."""
    queued = threading.Event()
    event.listen(store.engines.writing, "begin", lambda _: queued.wait())
    tasks = [asyncio.ensure_future(save) for save in saves]
    await asyncio.sleep(0)
    queued.set()
    return await asyncio.gather(*tasks, return_exceptions=True)


async def test_a_conflict_spoils_none_of_the_writes_grouped_with_it(store):
    tables = [await store.open(ANN, code=f"TAB1E{number:03}") for number in range(20)]
    newest = await store.act(tables[10], BO, "sit")
    changes = [change_by(table, CY, "sit") for table in tables]
    answers = await behind_a_busy_writer(store, map(store.rooms.save, tables, changes))
    assert [type(answer) for answer in answers] == [type(None)] * 10 + [Conflict] + [type(None)] * 9
    expected = [change.state for change in changes]
    expected[10] = newest
    assert [await store.rooms.load(table.code) for table in tables] == expected


async def test_waiting_writes_share_a_commit(store):
    tables = [await store.open(ANN, code=f"TAB1E{number:03}") for number in range(20)]

    def commits():
        return store.metrics.registry.get_sample_value("blackjack_commit_seconds_count")

    before = commits()
    await behind_a_busy_writer(store, [store.say(table, ANN, "hello") for table in tables])
    assert 1 <= commits() - before <= 2


async def test_of_two_writes_to_one_version_in_one_group_only_one_is_stored(store):
    table = await store.open(ANN)
    answers = await behind_a_busy_writer(store, [store.act(table, guest, "sit") for guest in (BO, CY) * 3])
    [stored] = [answer for answer in answers if not isinstance(answer, Conflict)]
    assert await store.rooms.load(table.code) == stored


async def test_deleting_a_table_leaves_no_row_of_it_and_every_row_of_another(store, database):
    await store.say(await store.play(await store.open(ANN, BO, code="KEPT0001")), ANN, "hello")
    before = every_row(database)
    table = await store.say(await store.play(await store.open(ANN, BO)), ANN, "hello")
    await store.rooms.delete(await store.act(table, BO, "leave"), 1)
    assert every_row(database) == before | {"deleted_rooms": [(table.code, 1)]}
    with pytest.raises(NotFound):
        await store.rooms.load(table.code)


async def test_tables_are_found_by_their_clocks(store):
    await store.open(ANN, BO, code="Q0000001")
    table = await store.act(await store.open(ANN, BO), ANN, "bet", amount=5)
    assert await store.rooms.due_by(table.due - 1) == []
    assert await store.rooms.due_by(table.due) == [table.code]
