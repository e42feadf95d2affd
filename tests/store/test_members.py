"""What is promised of members, through lobbies in this process: erasing, taking back, and a tournament's races."""

import asyncio

import pytest
from msgspec.structs import replace

from blackjack.game.room.commands import Action
from blackjack.game.room.state import Change
from blackjack.game.rules.rules import Rules
from blackjack.live import recovery
from blackjack.live.table_room import TableRoom
from blackjack.store.db.errors import Conflict
from blackjack.store.guests.guests import new_token
from blackjack.text.refusals import NotFound
from blackjack.tournament.terms import Terms
from tests.support.chores import tick
from tests.support.databases import every_row, sql
from tests.support.long_nights import holds
from tests.support.programs import eventually

NAME = "Zenobia"
WORDS = "My own words"
DAY = 24 * 60 * 60
RULES = Rules(turn_seconds=0, starting_chips=1_000_000)


async def guest(store, name=NAME, token=None):
    return await store.guests.register(token or new_token(), name)


async def table_of(store, opener, *others):
    room = await store.lobby.open_table(opener, f"{NAME}s Tisch", RULES)
    for each in (opener, *others):
        await room.act(each, Action("sit"))
    await room.act(opener, Action("say"), WORDS)
    return room


async def started_tournament(store):
    """Gives it, its one table, its host and its entrants."""
    host, *entrants = [await guest(store, name) for name in ("Host", NAME, "Bo")]
    rules = Rules(turn_seconds=600, match_rounds=5, rebuys=False)
    room = await store.lobby.open_tournament(host, Terms("Cup", heats=1, rules=rules))
    for each in entrants:
        await room.act(each, Action("enter"))
    await room.act(host, Action("start"))
    return room, await store.lobby.rooms.get(TableRoom, room.state.children[0]), host, *entrants


async def hand_on(room, old, new, by):
    await room.act(new, Action("claim", guest=old))
    await room.act(by, Action("grant", guest=new))


async def erase(store, whom, lobby=None):
    lobby = lobby or store.lobby
    await lobby.upkeep.erase(whom)
    store.ahead += 2
    await lobby.upkeep.finish_erasures()


def guests_left(database):
    return {id_ for (id_,) in sql(database, "SELECT id FROM guests")}


def nothing_is_left(database):
    return not (holds(database, NAME) or holds(database, WORDS) or sql(database, "SELECT * FROM jobs"))


@pytest.mark.slow
@pytest.mark.parametrize("phones", [1, 2, 25])
async def test_erasing_takes_every_earlier_phone_with_the_name_the_words_and_the_tables_name(store, database, phones):
    phone, bo = await guest(store), await guest(store, "Bo")
    room = await table_of(store, phone, bo)
    await store.play(room.state, 2)
    await room.refresh()
    for _ in range(phones - 1):
        old, phone = phone, await guest(store, "")
        await hand_on(room, old, phone, by=bo)
    assert holds(database, NAME)
    await erase(store, phone)
    assert guests_left(database) == {bo}
    assert nothing_is_left(database)
    assert (await room.rounds.numbered(1)).record.guests[0].name == "Former guest"


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
async def test_erasing_leaves_no_byte_in_a_large_file(store, database):
    zenobia = await guest(store)
    room = await table_of(store, zenobia)
    await store.play_at_once(room.state, 300)
    numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 40)"
    copies = "SELECT 'T' || i, number, results, record || hex(zeroblob(3000)) FROM n, rounds"
    sql(database, f"INSERT INTO rounds {numbers} {copies}")
    for number in range(60):
        await room.act(zenobia, Action("say"), f"{WORDS} {number}" * 8)
    await erase(store, zenobia)
    assert sql(database, "SELECT * FROM pragma_page_count")[0][0] * 4096 > 70_000_000
    assert nothing_is_left(database)


@pytest.mark.parametrize("erased_by", ["this server", "a server that never heard of the request"])
async def test_an_old_phone_that_made_a_request_since_stays_and_takes_the_member_back(store, database, erased_by):
    old, new, bo = await guest(store, token="old"), await guest(store, ""), await guest(store, "Bo")
    room = await table_of(store, old, bo)
    await store.play(room.state, 2)
    await room.refresh()
    await store.guests.owner("old")
    await hand_on(room, old, new, by=bo)
    await store.guests.owner("old")
    await erase(store, new, store.lobby if erased_by == "this server" else store.new_lobby())
    assert guests_left(database) == {old, bo}
    assert [name for name, rows in every_row(database).items() if NAME in str(rows)] == ["guests"]
    assert not holds(database, WORDS)

    await room.refresh()
    await room.act(old, Action("claim", guest=new))
    assert room.person(old).is_opener
    first = (await room.rounds.numbered(1)).record.guests[0]
    assert (first.guest, first.name) == (old, NAME)


async def taken_by_strangers_and_erased(store):
    """A day after the opener's last visit, one stranger sits down and gives her member to another."""
    opener = await guest(store, token="old")
    room = await table_of(store, opener)
    store.ahead += DAY
    seated, thief = await guest(store, "Bo"), await guest(store, "")
    await room.act(seated, Action("sit"))
    await hand_on(room, opener, thief, by=seated)
    await erase(store, thief)
    return room, opener, thief


async def test_strangers_cannot_erase_an_opener_who_was_not_there_to_object(store, database):
    room, opener, thief = await taken_by_strangers_and_erased(store)
    store.ahead += 6 * DAY
    await tick(store.lobby)
    assert await store.guests.owner("old") == opener
    await room.act(opener, Action("claim", guest=thief))
    assert room.person(opener).is_opener
    await room.act(opener, Action("sit"), NAME)
    assert room.person(opener).label == NAME

    store.ahead += 2 * DAY
    await tick(store.lobby)
    assert opener in guests_left(database)
    assert sql(database, "SELECT * FROM jobs") == []


async def test_a_long_unused_phone_loses_its_name_at_once_and_the_rest_after_seven_days(store, database):
    _, opener, _ = await taken_by_strangers_and_erased(store)
    assert not holds(database, NAME)
    assert not holds(database, WORDS)
    store.ahead += 7 * DAY
    await tick(store.lobby)
    store.ahead += 2
    await store.lobby.upkeep.finish_erasures()
    assert await store.guests.owner("old") is None
    assert opener not in guests_left(database)
    assert nothing_is_left(database)


async def test_an_old_phone_that_has_a_member_elsewhere_stays(store, database):
    old, new, bo = await guest(store), await guest(store, ""), await guest(store, "Bo")
    room, elsewhere = await table_of(store, old, bo), await table_of(store, old)
    await hand_on(room, old, new, by=bo)
    await erase(store, new)
    assert guests_left(database) == {old, bo}
    assert (elsewhere.person(old).label, room.state.name) == (NAME, "")


async def test_erasing_an_old_phone_leaves_the_member_with_the_new_one(store, database):
    old, new, bo = await guest(store), await guest(store, ""), await guest(store, "Bo")
    room = await table_of(store, old, bo)
    await hand_on(room, old, new, by=bo)
    await erase(store, old)
    assert room.person(new).label == NAME
    assert old not in str(every_row(database))


async def test_an_erasure_that_was_cut_off_after_its_first_commit_is_completed_by_two_servers(store, database):
    zenobia = await guest(store)
    await table_of(store, zenobia)
    await store.lobby.upkeep._erasures.begin(zenobia, 0)
    assert holds(database, WORDS)
    while sql(database, "SELECT * FROM jobs"):
        await asyncio.gather(tick(store.new_lobby()), tick(store.new_lobby()))
    assert nothing_is_left(database)


async def test_erasing_takes_an_entrants_old_phone_and_their_words_at_the_tournaments_tables(store, database):
    room, table, host, old, bo = await started_tournament(store)
    await table.act(old, Action("say"), WORDS)
    await hand_on(room, old, new := await guest(store, ""), by=host)
    await erase(store, new)
    assert guests_left(database) == {host, bo}
    assert nothing_is_left(database)
    assert not table.talk
    assert sql(database, "SELECT DISTINCT code FROM members") == [(room.code,)]


@pytest.mark.parametrize("order", [1, -1], ids=["first", "second"])
@pytest.mark.parametrize("ending", ["erase", "delete"])
async def test_a_message_in_the_commit_that_ends_its_writer_goes_too(store, database, monkeypatch, ending, order):
    room, table, _, zenobia, _ = await started_tournament(store)
    writes = []

    async def hold_back(key, steps):
        writes.append(steps)

    with monkeypatch.context() as patch:
        patch.setattr(store.database, "write", hold_back)
        await store.say(table.state, zenobia, WORDS)
        if ending == "erase":
            member = room.state.roster.held[zenobia]
            erased = room.state.next_version().with_members(replace(member, erased=True))
            await store.rooms.save(room.state, Change(erased))
        else:
            await store.rooms.delete(room.state, 1)
    await store.database.write("", [step for steps in writes[::order] for step in steps])
    assert sql(database, "SELECT * FROM messages") == []


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
@pytest.mark.parametrize("change", ["rename", "delete"])
async def test_a_change_that_reaches_a_tournaments_tables_meets_no_deadlock(store, database, change):
    """Another server's commit takes a table and then its tournament, in the order of their codes."""
    import psycopg

    room, table, host, *_ = await started_tournament(store)
    while table.code > room.code:
        room, table, host, *_ = await started_tournament(store)
    with psycopg.connect(database) as other:
        other.execute("UPDATE rooms SET due = due WHERE code = %s", [table.code])
        changing = asyncio.ensure_future(
            room.act(host, Action("rename"), "Hal") if change == "rename" else room.delete(by=host)
        )
        waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
        await asyncio.to_thread(eventually, lambda: sql(database, waiting))
        other.execute("SELECT 1 FROM rooms WHERE code = %s FOR UPDATE NOWAIT", [room.code])
    await changing


async def test_a_move_that_a_handover_in_its_tournament_overtook_is_not_stored(store):
    room, table, host, old, _ = await started_tournament(store)
    as_read = table.state
    await hand_on(room, old, new := await guest(store, ""), by=host)
    with pytest.raises(Conflict):
        await store.act(as_read, old, "bet", amount=5)
    await table.act(new, Action("bet", amount=5))


async def test_a_tournament_is_current_also_while_another_request_looks_at_its_tables(store, monkeypatch):
    room, table, _, *entrants = await started_tournament(store)
    for each in entrants:
        await table.act(each, Action("leave"))
    load_tables = store.rooms.load_tables
    looking = asyncio.Event()

    async def load_slowly(*arguments):
        looking.set()
        await asyncio.sleep(0.05)
        return await load_tables(*arguments)

    monkeypatch.setattr(store.rooms, "load_tables", load_slowly)
    first = asyncio.ensure_future(room.catch_up())
    await looking.wait()
    await room.catch_up()
    assert room.state.phase == "finished"
    await first


async def test_the_answer_to_the_last_entrant_who_leaves_is_a_finished_tournament(store):
    room, _, _, *entrants = await started_tournament(store)
    for each in entrants:
        await room.act(each, Action("leave"))
    assert room.state.phase == "finished"


@pytest.mark.slow
@pytest.mark.parametrize("contradicted", [False, True], ids=["quiet", "every write is a conflict"])
async def test_a_tournament_does_not_spin(store, monkeypatch, contradicted):
    room, table, _, zenobia, _ = await started_tournament(store)
    reads = []
    read = store.database.read

    async def refuse(*_):
        raise Conflict

    if contradicted:
        await table.act(zenobia, Action("leave"))
        monkeypatch.setattr(store.rooms, "save", refuse)
    monkeypatch.setattr(store.database, "read", lambda query: reads.append(query) or read(query))
    await room.catch_up()
    await asyncio.sleep(0.3)
    assert len(reads) <= 12


def test_a_recovery_link_lasts_ten_minutes_and_only_where_it_was_made():
    key = recovery.path_for("ours", "TAB1E001", 1000).removeprefix("/recover/")
    assert recovery.read_key("ours", f"{key}.", 1600) == ("TAB1E001", 1000)
    for signing_key, now in (("ours", 1601), ("theirs", 1000)):
        with pytest.raises(NotFound, match="ten minutes"):
            recovery.read_key(signing_key, key, now)


async def test_an_erasure_reaches_a_room_whose_state_cannot_be_read(store, database):
    leaver = await guest(store)
    await table_of(store, leaver)
    sql(database, "UPDATE rooms SET state = 'damaged'")
    await erase(store, leaver, store.new_lobby())
    assert (holds(database, NAME), holds(database, WORDS)) == (False, False)


async def test_a_name_that_was_kept_for_taking_back_is_erased_too(store, database):
    old, new, bo = await guest(store), await guest(store, ""), await guest(store, "Bo")
    room = await table_of(store, old, bo)
    await hand_on(room, old, new, by=bo)
    await store.lobby.rename(new, "Kim")
    assert sql(database, "SELECT name FROM earlier_holders") == [(NAME,)]
    sql(database, "UPDATE rooms SET state = 'damaged'")
    await erase(store, new, store.new_lobby())
    assert not holds(database, NAME)


async def test_a_phone_is_offered_its_members_name_only_while_it_holds_that(store, database):
    zenobia, stranger, bo = await guest(store), await guest(store, ""), await guest(store, "Bo")
    room = await table_of(store, zenobia, bo)
    await hand_on(room, zenobia, stranger, by=bo)
    assert await store.guests.name_to_offer(stranger) == NAME
    await store.lobby.seat_at_own_table(stranger)
    await store.lobby.open_tournament(stranger, Terms())
    await room.act(zenobia, Action("claim", guest=stranger))
    await erase(store, zenobia)
    assert (guests_left(database), nothing_is_left(database)) == ({stranger, bo}, True)


async def test_deleting_a_table_leaves_no_name_on_a_phone_that_only_it_knew(store, database):
    old, new, bo = await guest(store), await guest(store, ""), await guest(store, "Bo")
    room = await table_of(store, bo, old)
    await hand_on(room, old, new, by=bo)
    await room.delete(by=bo)
    await erase(store, new)
    assert (nothing_is_left(database), await store.guests.name(bo)) == (True, "Bo")


@pytest.mark.parametrize("elsewhere", ["left its lobby", "opened it without a name"])
async def test_an_old_phone_with_a_nameless_member_elsewhere_stays_only_if_it_runs_that_room(
    store, database, elsewhere
):
    old, new, bo = await guest(store, ""), await guest(store, ""), await guest(store, "Bo")
    runs_it = elsewhere == "opened it without a name"
    other = await store.lobby.open_tournament(old if runs_it else bo, Terms())
    if not runs_it:
        await other.act(old, Action("enter"), NAME)
        await other.act(old, Action("leave"))
    room = await table_of(store, bo)
    await room.act(old, Action("sit"), NAME)
    await hand_on(room, old, new, by=bo)
    await erase(store, new)
    assert guests_left(database) == ({old, bo} if runs_it else {bo})
