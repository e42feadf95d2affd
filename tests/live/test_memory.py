"""The lobby in this process, where a test can say what counts as idle, and what time it is."""

import asyncio

import pytest

from blackjack.game.room.commands import Action
from blackjack.game.rules.rules import Rules
from blackjack.text.refusals import Invalid
from tests.store.store import ANN, BO, opened_store


@pytest.fixture
def store(database):
    with opened_store(database) as opened:
        yield opened


@pytest.fixture
def lobby(store):
    return store.lobby


def in_memory(store):
    return store.lobby.rooms.tables_in_memory()


async def with_a_clock_running(lobby):
    room = await lobby.open_table(ANN, "Friday", Rules(turn_seconds=600), seat_as="Ann")
    await room.act(BO, Action("sit"), "Bo")
    await room.act(ANN, Action("bet", amount=5))
    return room


async def test_an_idle_table_leaves_memory_and_comes_back_the_same(store, lobby):
    room = await lobby.open_table(ANN, "Friday", Rules(turn_seconds=0), seat_as="Ann")
    await room.act(ANN, Action("bet", amount=5))
    await lobby.rooms.sweep(60)
    assert in_memory(store) == 1
    await lobby.rooms.sweep(idle_seconds=0)
    assert in_memory(store) == 0
    assert (await lobby.rooms.current(room.state.code)).state == room.state


async def test_a_table_that_is_watched_or_has_a_clock_running_stays_in_memory(store, lobby):
    (await lobby.open_table(ANN, "Watched", Rules())).watchers.add(lambda: None)
    await with_a_clock_running(lobby)
    await lobby.rooms.sweep(idle_seconds=0)
    assert in_memory(store) == 2


async def test_requests_that_load_a_table_at_once_share_one_room(store, lobby):
    table = await store.open(ANN)
    assert len(set(await asyncio.gather(*(lobby.rooms.current(table.code) for _ in range(6))))) == 1


async def test_a_clock_starts_again_in_full_when_the_laptop_wakes(store, lobby):
    room = await with_a_clock_running(lobby)
    changed = asyncio.Event()
    room.watchers.add(changed.set)
    store.ahead = 3600  # timers stand still during sleep
    await lobby.rooms.sweep(60)
    await asyncio.wait_for(changed.wait(), 20)
    assert room.view(BO).seconds_left > 500
    assert room.view(BO).phase == "betting"


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
async def test_a_change_by_another_server_while_a_table_loads_is_not_missed(store, lobby, monkeypatch):
    table = await store.open(ANN)
    read = store.database.read

    async def read_and_be_overtaken(query):
        monkeypatch.undo()
        answer = await read(query)
        await store.act(table, BO, "sit")
        return answer

    monkeypatch.setattr(store.database, "read", read_and_be_overtaken)
    assert (await lobby.rooms.current(table.code)).state.seat_of(BO)


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
async def test_a_table_that_another_server_plays_on_leaves_this_ones_memory(store, lobby):
    room = await with_a_clock_running(lobby)
    room.used_at -= 3600
    elsewhere = await store.new_lobby().rooms.current(room.state.code)
    await elsewhere.act(ANN, Action("lock"))
    await lobby.rooms.refresh(room.state.code)
    assert room.state.locked
    assert room.state.due
    await lobby.rooms.sweep(60)
    assert in_memory(store) == 0


async def test_after_another_servers_move_neither_talk_nor_absent_members_are_read_again(store):
    known = await store.say(await store.act(await store.open(ANN, BO), BO, "leave"), ANN, "Bye, Bo")
    table = await store.play(known)
    loaded = await store.rooms.load(table.code, known)
    assert loaded == table
    assert loaded.talk is known.talk
    assert loaded.absent is known.absent
    table = await store.say(await store.act(table, BO, "sit"), BO, "Back again")
    assert await store.rooms.load(table.code, known) == table


async def test_a_name_typed_at_a_second_table_holds_for_that_table_alone(lobby):
    guest = await lobby.guests.register("token", "Ann")
    first = await lobby.open_table(guest, "", Rules(), seat_as="Ann")
    second = await lobby.open_table(BO, "", Rules())
    await second.act(guest, Action("sit"), "Dr Smith")
    await second.act(guest, Action("leave"))
    await second.act(guest, Action("sit"))
    assert [room.state.roster.held[guest].name for room in (first, second)] == ["Ann", "Dr Smith"]
    assert await lobby.guests.name(guest) == "Ann"
    await lobby.rename(guest, "Ann")
    assert second.state.roster.held[guest].name == "Ann"


async def test_a_guest_who_has_only_practised_needs_a_name_to_sit_and_then_keeps_it(lobby):
    guest = await lobby.guests.register("token", "")
    room = await lobby.open_table(BO, "", Rules())
    with pytest.raises(Invalid, match="Type a name"):
        await room.act(guest, Action("sit"))
    await room.act(guest, Action("sit"), "Ann")
    assert await lobby.guests.name(guest) == "Ann"
