import pytest

from blackjack.game.round.verify import verify
from blackjack.store.history.rounds import LAST_NUMBER
from blackjack.text.refusals import NotFound
from tests.store.store import ANN, BO, CY, player
from tests.support.databases import every_row


async def numbers(store, table, before=LAST_NUMBER, limit=50, guest=None):
    return [stored.number for stored in await store.rounds(table).before(before, limit, guest)]


async def results_of(store, table):
    stretches = await store.rounds(table).stretches(1, table.rounds_played)
    return [result for stretch in stretches for result in stretch.results()]


async def test_rounds_come_newest_first_a_page_at_a_time(store):
    await store.play(await store.open(BO, code="0THER001"), rounds=9)
    table = await store.play(await store.open(ANN), rounds=7)
    assert await numbers(store, table, limit=3) == [7, 6, 5]
    assert await numbers(store, table, before=5, limit=3) == [4, 3, 2]
    assert await numbers(store, table, before=2, limit=3) == [1]
    assert await numbers(store, table, before=-(10**30)) == []
    assert await numbers(store, table, before=10**30, limit=1) == [7]


async def test_only_finished_rounds_exist(store):
    table = await store.act(await store.play(await store.open(ANN)), ANN, "bet", amount=5)
    assert table.live_round.number == 2
    assert (await store.rounds(table).numbered(1)).record.number == 1
    for number in (0, 2, -1, 10**30):
        with pytest.raises(NotFound):
            await store.rounds(table).numbered(number)


async def test_history_can_be_narrowed_to_one_guests_rounds(store):
    table = await store.play(await store.open(ANN), rounds=2)
    table = await store.play(await store.act(table, BO, "sit"), rounds=3)
    table = await store.play(await store.act(table, BO, "leave"))
    assert await numbers(store, table, guest=BO) == [5, 4, 3]
    assert await numbers(store, table, guest=BO, before=5, limit=1) == [4]
    assert await numbers(store, table, guest=CY) == []


@pytest.mark.slow
async def test_an_export_holds_every_round_once_oldest_first(store):
    table = await store.play(await store.open(ANN), rounds=102)
    await store.play(table)
    records = [stored.record async for batch in store.rounds(table).batches() for stored in batch]
    assert [record.number for record in records] == list(range(1, 103))
    assert len(await results_of(store, table)) == 102
    verify(records)


async def test_a_guests_tables_are_those_they_opened_or_sat_at_the_latest_first(store):
    await store.open(code="EMPTY001")
    table = await store.play(await store.open(ANN, BO), rounds=2)
    ann = player(table, ANN)
    listed = [(mine.code, mine.rounds, mine.wins, mine.net) for mine in await store.lobby.tables_of(ANN)]
    assert listed == [(table.code, 2, ann.wins, ann.net), ("EMPTY001", None, None, None)]
    assert [mine.code for mine in await store.lobby.tables_of(BO)] == [table.code]
    assert await store.lobby.tables_of(CY) == []


@pytest.mark.parametrize("together", [0, 2], ids=["apart", "in the same rounds"])
async def test_reassigning_moves_the_rounds_to_the_newcomer(store, database, together):
    elsewhere = await store.play(await store.open(BO, code="0THER001"))
    table = await store.play(await store.open(ANN, BO), rounds=3)
    table = await store.play(await store.act(table, CY, "sit"), rounds=together)
    before = every_row(database)
    table = await store.reassign(table, BO, CY)

    assert await store.rooms.load(table.code) == table
    assert await numbers(store, table, guest=CY) == list(range(3 + together, 0, -1))
    assert await numbers(store, table, guest=BO) == []
    assert all(every_row(database)[name] == before[name] for name in ("rounds", "plays", "jobs"))
    records = [stored.record for stored in await store.rounds(table).before(LAST_NUMBER, 50)]
    verify(records)
    nets = [guest.net for record in records for guest in record.guests if guest.guest == CY]
    results = await results_of(store, table)
    assert len(nets) == sum(result.guest == CY for result in results) == 3 + 2 * together
    assert player(table, CY).rounds == 3 + together
    assert sum(nets) * 10 == player(table, CY).net
    assert await numbers(store, elsewhere, guest=BO) == [1]
    assert BO in (await store.rounds(elsewhere).numbered(1)).json


async def test_a_guest_returns_to_their_live_hand_and_not_to_the_busiest_table(store):
    assert await store.lobby.table_to_return_to(BO) is None
    busy = await store.play(await store.act(await store.open(ANN, BO, code="0THER001"), BO, "leave"), rounds=9)
    assert await store.lobby.table_to_return_to(BO) == busy.code
    seated = await store.play(await store.open(BO, code="SEATED01"), rounds=4)
    assert await store.lobby.table_to_return_to(BO) == seated.code
    in_a_hand = await store.act(await store.play(await store.open(BO)), BO, "bet", amount=5)
    assert in_a_hand.live_round
    assert await store.lobby.table_to_return_to(BO) == in_a_hand.code
