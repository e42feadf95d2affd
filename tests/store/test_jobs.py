"""Long histories are rewritten in batches, and read right before, between and after them."""

import asyncio
import re

import pytest

from blackjack.coach.service import Coach
from blackjack.game.actions import Action
from blackjack.game.errors import NotFound, SlowDown
from blackjack.game.verify import verify
from blackjack.live import upkeep
from blackjack.live.lobby import MOST_REASSIGNMENTS_WAITING, Lobby
from blackjack.metrics import Metrics
from blackjack.store import erasures, tables
from blackjack.store.history import LAST_NUMBER, read_record
from blackjack.store.jobs import BATCH
from blackjack.store.tables import Deleted
from tests.store.store import ANN, BO, CY, NAMES
from tests.support.databases import every_row, sql

ROUNDS = 2 * BATCH + 30


@pytest.fixture
def lobby(store, database, monkeypatch):
    monkeypatch.setattr(erasures, "_STRAGGLER_SECONDS", 0)
    for guest, name in NAMES.items():
        sql(database, f"INSERT INTO guests (id, name) VALUES ('{guest}', '{name}')")
    return Lobby(store.database, Coach(), store.metrics)


async def everything_read(store, code):
    table = await store.tables.load(code)
    return {
        "records": [
            read_record(text) async for batch in store.history.batches(code, table.rounds_played) for text in batch
        ],
        "results": await store.history.results(code, table.rounds_played),
        "matches": await store.season.matches(table),
        **{guest: await numbers_of(store, code, guest) for guest in NAMES},
    }


async def numbers_of(store, code, guest):
    return [read_record(text).number for text in await store.history.records(code, LAST_NUMBER, 1000, guest)]


async def read_the_same_after_each_batch(store, lobby, code, monkeypatch):
    expected = await everything_read(store, code)
    readings = []
    advance = upkeep.Upkeep._advance

    async def advance_and_read(self, job):
        await advance(self, job)
        readings.append(await everything_read(store, code))

    monkeypatch.setattr(upkeep.Upkeep, "_advance", advance_and_read)
    await lobby.upkeep.work_off()
    assert len(readings) >= 3
    assert all(reading == expected for reading in readings)
    return expected


async def test_a_chain_of_reassignments_reads_right_at_every_moment(store, lobby, database, monkeypatch):
    table = await store.act(await store.play_at_once(await store.open(BO), ROUNDS), ANN, "finish")
    table = await store.act(await store.act(table, CY, "sit"), ANN, "reassign", guest=BO, to=CY)
    table = await store.act(await store.act(table, ANN, "rematch"), BO, "sit")
    table = await store.act(await store.play(table, 2), ANN, "sit")
    table = await store.act(table, ANN, "reassign", guest=CY, to=ANN)
    assert sql(database, f"SELECT count(*) FROM plays WHERE guest = '{BO}'") == [(ROUNDS + 2,)]

    read = await read_the_same_after_each_batch(store, lobby, table.code, monkeypatch)
    assert read[ANN] == list(range(ROUNDS + 2, 0, -1))
    assert read[BO] == [ROUNDS + 2, ROUNDS + 1]
    assert read[CY] == []
    assert [place.guest for place in read["matches"][0].podium] == [ANN]
    verify(read["records"])
    rows = every_row(database)
    assert rows["jobs"] == []
    assert CY not in str([rows[name] for name in ("rounds", "plays", "matches")])


@pytest.mark.parametrize("erased", [BO, CY], ids=["the old guest", "the newcomer"])
async def test_erasing_reaches_rounds_that_are_still_being_reassigned(store, lobby, database, monkeypatch, erased):
    table = await store.play_at_once(await store.open(ANN, BO), ROUNDS)
    table = await store.act(await store.act(table, CY, "sit"), ANN, "reassign", guest=BO, to=CY)
    await store.play(table)
    await lobby.erase(erased)

    read = await read_the_same_after_each_batch(store, lobby, table.code, monkeypatch)
    names = [[guest.name for guest in record.guests] for record in read["records"]]
    assert names == [["Ann", "Former guest"]] * ROUNDS + [["Ann", NAMES[CY] if erased == BO else "Former guest"]]
    verify(read["records"])
    assert not re.search(rf"""["']{NAMES[erased]}["']""", str(every_row(database)))


async def test_two_servers_can_work_off_the_same_jobs(store, lobby, database):
    table = await store.play_at_once(await store.open(ANN, BO), ROUNDS)
    table = await store.act(await store.act(table, CY, "sit"), ANN, "reassign", guest=BO, to=CY)
    await lobby.erase(ANN)
    expected = await everything_read(store, table.code)
    other = Lobby(store.database, Coach(), Metrics())
    while sql(database, "SELECT * FROM jobs"):
        await asyncio.gather(lobby.upkeep.work_off(), other.upkeep.work_off())
    assert await everything_read(store, table.code) == expected
    assert "Ann" not in str(every_row(database))


async def test_a_long_history_goes_in_batches_after_its_table_and_ends_its_other_jobs(store, lobby, database):
    before = every_row(database)
    table = await store.play_at_once(await store.open(ANN, BO), ROUNDS)
    await store.tables.delete(await store.act(await store.act(table, CY, "sit"), ANN, "reassign", guest=BO, to=CY))
    assert sql(database, "SELECT count(*) FROM rounds") == [(ROUNDS - BATCH,)]
    assert sql(database, "SELECT kind FROM jobs") == [("drop",)]
    await lobby.upkeep.work_off()
    assert every_row(database) == before


async def test_reassigning_counts_shared_rounds_and_podiums_once(store, lobby):
    table = await store.play(await store.open(ANN, BO), 5)
    table = await store.act(await store.play(await store.act(table, CY, "sit"), 6), ANN, "finish")
    room = await lobby.room(table.code)
    await lobby.act(room, ANN, Action("reassign", guest=BO, to=CY))
    records = [read_record(text) for text in await store.history.records(table.code, LAST_NUMBER, 50)]
    won = [record for record in records if any(guest.guest == CY and guest.net > 0 for guest in record.guests)]
    merged = room.table.member(CY)
    assert (merged.rounds, merged.wins, merged.matches) == (11, len(won), 1)
    [match] = await store.season.matches(room.table)
    assert sorted(place.guest for place in match.podium) == [ANN, CY]


async def test_only_the_latest_deletions_are_remembered(store, database):
    remembered = tables.DELETIONS_REMEMBERED
    numbers = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {remembered})"
    sql(database, f"INSERT INTO deleted_tables {numbers} SELECT 'T' || i, i FROM n")
    table = await store.open()
    await store.tables.delete(table, remember=True)
    assert sql(database, "SELECT count(*) FROM deleted_tables") == [(remembered,)]
    for code, kind in ((table.code, Deleted), ("T2", Deleted), ("T1", NotFound)):
        with pytest.raises(NotFound) as refusal:
            await store.tables.load(code)
        assert refusal.type is kind


async def test_a_host_cannot_pile_up_reassignments_without_end(store, lobby):
    room = await lobby.room((await store.play_at_once(await store.open(BO), ROUNDS)).code)

    async def hand_on():
        [old] = room.table.seats.keys() & {member.guest for member in room.table.members() if member.rounds}
        new = CY if old == BO else BO
        if new not in room.table.seats:
            await lobby.act(room, new, Action("sit"))
        await lobby.act(room, ANN, Action("reassign", guest=old, to=new))

    for _ in range(MOST_REASSIGNMENTS_WAITING):
        await hand_on()
    with pytest.raises(SlowDown):
        await hand_on()
    await lobby.upkeep.work_off()
    await hand_on()
    assert len(await numbers_of(store, room.table.code, CY)) == ROUNDS
