"""Downloads are counted, and give way to play. Their effect on a move's time is in the benchmarks."""

import asyncio

import pytest

from blackjack.web.http.guards import pace
from blackjack.web.http.limits import Limits
from tests.support.api import play_round


async def pieces(made, name, count):
    for number in range(count):
        made.append(f"{name} begins")
        await asyncio.sleep(0)
        made.append(f"{name} ends")
        yield number


async def whole(download):
    return [piece async for piece in download]


async def test_one_piece_is_made_at_a_time_and_an_address_with_many_downloads_gets_one_turn_in_two():
    limits = Limits(enabled=True)
    made = []
    downloads = [limits.download("greedy", pieces(made, "greedy", 5)) for _ in range(8)]
    downloads.append(limits.download("modest", pieces(made, "modest", 5)))
    assert await asyncio.gather(*map(whole, downloads)) == [list(range(5))] * 9
    assert [event.split()[1] for event in made] == ["begins", "ends"] * 45
    assert made[:20].count("modest ends") == 5


async def test_a_reader_who_stalls_or_leaves_holds_up_nobody():
    limits = Limits(enabled=True)
    stalled = limits.download("here", pieces([], "stalled", 5))
    await anext(stalled)
    leaving = asyncio.create_task(whole(limits.download("here", pieces([], "leaving", 5))))
    await asyncio.sleep(0)
    leaving.cancel()
    assert await whole(limits.download("here", pieces([], "reading", 5))) == list(range(5))
    await stalled.aclose()


async def test_downloads_rest_only_while_guests_play(monkeypatch):
    rests = []

    async def note(seconds):
        rests.append(seconds)

    async def one_piece():
        yield "piece"

    limits = Limits(enabled=False)
    monkeypatch.setattr(pace.asyncio, "sleep", note)
    await whole(limits.download("here", one_piece()))
    limits.actions.count("ann")
    await whole(limits.download("here", one_piece()))
    monkeypatch.setattr(pace, "PLAY_LASTS_SECONDS", 0)
    await whole(limits.download("here", one_piece()))
    assert [rest > 0 for rest in rests] == [False, True, False]


@pytest.mark.parametrize(
    ("most", "paths"), [(120, ["/history.csv", "/history.json"]), (600, ["/rounds/1.json", "/rounds/1"])]
)
def test_an_address_may_ask_for_only_so_much_history(start_server, most, paths):
    (ann,) = start_server(limits=True).api.table("Ann")
    play_round([ann])
    assert all(ann.page(paths[0]).is_success for _ in range(most))
    assert [ann.page(path).status_code for path in paths] == [429, 429]
    assert ann.page(paths[1], headers={"X-Forwarded-For": "192.0.2.1"}).is_success
