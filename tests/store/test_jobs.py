"""Reassigning rewrites no history. Deleting is the one long job, and goes in batches."""

import asyncio

import pytest

from blackjack.game.round.verify import verify
from blackjack.store.rooms.deleting import BATCH, DELETIONS_REMEMBERED
from blackjack.text.refusals import Deleted, NotFound
from tests.store.store import ANN, BO, CY, player
from tests.support.chores import tick
from tests.support.databases import every_row, sql

ROUNDS = 2 * BATCH + 30


async def records_of(store, table, guest=None):
    return [stored.record async for batch in store.rounds(table).batches(guest) for stored in batch]


async def numbers_of(store, table, guest):
    return [record.number for record in await records_of(store, table, guest)]


@pytest.mark.slow
async def test_a_chain_of_reassignments_reads_right_at_once(store, database):
    table = await store.act(await store.play_at_once(await store.open(BO), ROUNDS), ANN, "finish")
    table = await store.reassign(await store.act(table, CY, "sit"), BO, CY)
    table = await store.act(await store.act(table, ANN, "rematch"), BO, "sit")
    table = await store.reassign(await store.act(await store.play(table, 2), ANN, "sit"), CY, ANN)
    assert await numbers_of(store, table, ANN) == list(range(1, ROUNDS + 3))
    assert await numbers_of(store, table, BO) == [ROUNDS + 1, ROUNDS + 2]
    assert await numbers_of(store, table, CY) == []
    assert [place.guest for place in (await store.seasons(table).match(1)).podium] == [ANN]
    verify(await records_of(store, table))
    rows = every_row(database)
    assert rows["jobs"] == []
    assert not any(guest in str([rows["rounds"], rows["plays"], rows["matches"]]) for guest in (ANN, BO, CY))


@pytest.mark.slow
async def test_a_member_can_be_reassigned_again_and_again(store):
    table = await store.play(await store.open(BO), 3)
    for old, new in [(BO, CY), (CY, BO)] * 12:
        table = await store.reassign(await store.act(table, new, "sit"), old, new)
    assert await numbers_of(store, table, BO) == [1, 2, 3]
    assert await store.rooms.load(table.code) == table


async def test_reassigning_counts_shared_rounds_and_podiums_once(store):
    table = await store.play(await store.open(ANN, BO), 5)
    table = await store.act(await store.play(await store.act(table, CY, "sit"), 6), ANN, "finish")
    table = await store.reassign(table, BO, CY)
    records = await records_of(store, table)
    won = [record for record in records if any(guest.guest == CY and guest.net > 0 for guest in record.guests)]
    merged = player(table, CY)
    assert (merged.rounds, merged.wins, merged.matches) == (11, len(won), 1)
    [match] = await store.seasons(table).matches()
    assert sorted(place.guest for place in match.podium) == [ANN, CY]


@pytest.mark.parametrize("servers", [1, 2])
async def test_a_long_history_goes_in_batches_after_its_table(store, database, servers):
    before = every_row(database)
    table = await store.play_at_once(await store.open(ANN, BO), ROUNDS)
    await store.rooms.delete(await store.reassign(await store.act(table, CY, "sit"), BO, CY), 1)
    assert sql(database, "SELECT count(*) FROM rounds") == [(ROUNDS - BATCH,)]
    assert sql(database, "SELECT kind FROM jobs") == [("drop",)]
    while sql(database, "SELECT kind FROM jobs"):
        await asyncio.gather(*(tick(store.new_lobby()) for _ in range(servers)))
    assert every_row(database) == before | {"deleted_rooms": [(table.code, 1)]}


async def test_only_the_latest_deletions_are_remembered(store, database):
    numbers = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {DELETIONS_REMEMBERED})"
    sql(database, f"INSERT INTO deleted_rooms {numbers} SELECT 'T' || i, i FROM n")
    table = await store.open()
    await store.rooms.delete(table, table.active_at)
    assert sql(database, "SELECT count(*) FROM deleted_rooms") == [(DELETIONS_REMEMBERED,)]
    for code, kind in ((table.code, Deleted), ("T2", Deleted), ("T1", NotFound)):
        with pytest.raises(NotFound) as refusal:
            await store.rooms.load(code)
        assert refusal.type is kind


@pytest.mark.parametrize("guest", [None, BO])
async def test_a_download_gets_no_empty_batch_if_its_table_is_deleted_meanwhile(store, guest):
    table = await store.play(await store.open(BO), 3)
    batches = store.rounds(table).batches(guest, size=1)
    assert [stored.number for stored in await anext(batches)] == [1]
    await store.rooms.delete(table, 1)
    assert [batch async for batch in batches] == []
