import pytest
from msgspec.structs import replace

from blackjack.game.round.record import Result
from blackjack.game.view.standings import standings_of
from blackjack.store.history.rounds import EVENING_GAP
from blackjack.store.history.season import Seasons
from blackjack.store.history.season_records import SeasonRecord, Tally
from blackjack.text.refusals import NotFound
from tests.store import store as played
from tests.store.store import ANN, BO, CY
from tests.support.databases import sql


async def three_matches(store):
    """Rounds 1 to 3 and 4 to 5 with one deck, and from round 6 a match with six that is still running."""
    table = await store.act(await store.play(await store.open(ANN, BO), 3), ANN, "finish")
    table = await store.act(await store.play(await store.act(table, ANN, "rematch"), 2), ANN, "finish")
    table = await store.act(await store.act(table, ANN, "rematch"), ANN, "finish")  # no round, so not kept
    return await store.play(await store.act(table, ANN, "rematch", rules={"decks": 6}), 2)


async def records_of(seasons):
    return await seasons.records(await seasons.numbered(seasons.count))


async def test_every_match_with_a_round_is_kept(store):
    table = await three_matches(store)
    matches = await store.seasons(table).matches()
    assert [(match.number, match.first_round, match.last_round) for match in matches] == [(2, 4, 5), (1, 1, 3)]
    assert await store.seasons(table).matches(before=2) == [await store.seasons(table).match(1)] == matches[1:]
    for number in (0, 3, 10**30):
        with pytest.raises(NotFound):
            await store.seasons(table).match(number)


async def test_each_round_knows_its_match_and_its_rules(store):
    table = await three_matches(store)
    assert await store.rounds(table).match_numbers(1, 99) == {1: 1, 2: 1, 3: 1, 4: 2, 5: 2, 6: 3, 7: 3}
    assert await store.rounds(table).match_numbers(2, 4) == {2: 1, 3: 1, 4: 2}
    for first, last, expected in ((1, 7, [(1, [1, 2, 3, 4, 5]), (6, [6, 7])]), (2, 2, [(1, [2])]), (8, 7, [])):
        stretches = await store.rounds(table).stretches(first, last)
        numbers = [sorted({result.number for result in each.results()}) for each in stretches]
        assert list(zip([each.rules.decks for each in stretches], numbers, strict=True)) == expected


async def test_tonight_starts_after_the_last_long_gap(store, monkeypatch):
    table = await store.open(ANN)
    assert await store.rounds(table).tonight() == 1
    on_time = played.moment
    for late in (0, 2 * EVENING_GAP, 2.9 * EVENING_GAP, 3.8 * EVENING_GAP):
        monkeypatch.setattr(played, "moment", lambda n, late=late: on_time(n)._replace(now=on_time(n).now + late))
        table = await store.play(table, 2)
    assert await store.rounds(table).tonight() == 3
    assert await store.rounds(replace(table, rounds_played=2)).tonight() == 1


async def test_newer_pages_lead_back_to_the_newest(store):
    table = await store.play(await store.act(await store.play(await store.open(ANN), 3), BO, "sit"), 4)
    assert [await store.rounds(table).newer_page(after, 3) for after in (0, 2, 6, 7)] == [4, 6, 8, None]
    assert [await store.rounds(table).newer_page(after, 3, BO) for after in (0, 7)] == [7, None]


@pytest.mark.slow
async def test_records_that_are_counted_on_equal_those_counted_afresh(store):
    table = await store.open(ANN, BO)
    for _ in range(3):
        table = await store.play_at_once(table, 90)
        assert await records_of(store.seasons(table)) == await records_of(Seasons(store.database, table, {}))
    table = await store.reassign(await store.act(table, CY, "sit"), BO, CY)
    table = await store.reassign(table, ANN, CY)
    records = await records_of(store.seasons(table))
    assert records == await records_of(Seasons(store.database, table, {}))
    assert records.biggest_win.guest == CY


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
async def test_what_counts_as_a_record(store):
    table = await store.open(ANN, BO)
    tally = Tally()
    ann = [-300, -200, 400, 200, -900, 700, 700]
    bo = [50, 50, 50, 0, 50, 600, -50]
    for number, nets in enumerate(zip(ann, bo, strict=True), 1):
        results = [
            Result(number, 1, guest, 10, net, 0, net > 0, False, "T", "")
            for guest, net in zip((ANN, BO), nets, strict=True)
        ]
        tally.count(results, betting=True, new_match=number in (1, 6))
    records = tally.records(standings_of(table))
    assert records.biggest_win == SeasonRecord(ANN, "Ann", 70, 6)
    assert records.longest_streak == SeasonRecord(BO, "Bo", 3, 1)
    assert records.best_comeback == SeasonRecord(ANN, "Ann", 60, 4)  # the low of round 5 was another match's


@pytest.mark.parametrize("damage", ["substr(record, 1, 40)", """replace(record, '"net":', '"net":"x","was":')"""])
async def test_a_damaged_record_spoils_no_query(store, database, damage):
    table = await store.play(await store.open(ANN, BO), 3)
    records = await records_of(store.seasons(table))
    stretches = await store.rounds(table).stretches(1, 3)
    sql(
        database,
        """UPDATE rounds SET record = replace(record, '"automatic":false', '"automatic":true') WHERE number = 1""",
    )
    sql(database, f"UPDATE rounds SET record = {damage} WHERE number = 1")
    assert await records_of(Seasons(store.database, table, {})) == records
    assert await store.rounds(table).stretches(1, 3) == stretches
    assert await store.rounds(table).tonight() == 1
    table = await store.act(table, ANN, "ban", guest=BO)
    assert '"Bo"' not in "".join(stored.json for stored in await store.rounds(table).before(4, 50))
