"""A database that goes or breaks under a running server."""

import asyncio
import shutil
from functools import partial
from pathlib import Path

import pytest
from sqlalchemy.exc import OperationalError

from blackjack.store.db import engines
from blackjack.store.sqlite.file import LOG_BYTES
from blackjack.store.sqlite.log import log_of
from blackjack.text.refusals import Unavailable
from tests.live.test_failures import UNAVAILABLE, full_disk
from tests.store.store import ANN, BO, opened_store
from tests.support.api import play_round, refusal
from tests.support.databases import sql
from tests.support.long_nights import long_night
from tests.support.programs import eventually
from tests.support.server import run_blackjack


def health(server):
    return server.api.http.get("/healthz")


def has_stopped_storing(server, guest):
    eventually(lambda: "nothing more is stored" in server.log)
    assert refusal(health(server)) == UNAVAILABLE
    response = guest.attempt("lock")
    assert refusal(response) == UNAVAILABLE
    return "removed or replaced" in response.json()["detail"]


def backup_after_one_round_of_three(server, copy):
    guests = server.api.table("Ann")
    play_round(guests)
    assert run_blackjack("backup", copy, "--database", server.database).returncode == 0
    play_round(guests)
    play_round(guests)
    return guests[0]


def test_a_file_that_is_moved_away_is_noticed_and_can_be_put_back(start_server, tmp_path):
    server = start_server()
    guests = [ann] = server.api.table("Ann")
    before = play_round(guests)
    server.database.rename(tmp_path / "elsewhere.db")
    assert has_stopped_storing(server, ann)
    server.stop()
    (tmp_path / "elsewhere.db").rename(server.database)
    assert ann.via(server.start()).view() == before


def test_a_log_that_is_removed_is_noticed_and_what_it_held_is_saved(start_server):
    server = start_server()
    guests = [ann] = server.api.table("Ann")
    before = play_round(guests)
    log_of(server.database).unlink()
    assert has_stopped_storing(server, ann)
    assert ann.via(server.restart()).view() == before


@pytest.mark.parametrize("put", [shutil.copyfile, Path.replace], ids=["cp", "mv"])
def test_a_backup_put_in_the_files_place_is_noticed_and_left_whole(start_server, tmp_path, put):
    server = start_server()
    ann = backup_after_one_round_of_three(server, tmp_path / "copy.db")
    backup = (tmp_path / "copy.db").read_bytes()
    put(tmp_path / "copy.db", server.database)
    assert has_stopped_storing(server, ann)
    server.stop()
    assert server.database.read_bytes() == backup
    assert ann.via(server.start()).view()["rounds_played"] == 1
    assert sql(server.database, "PRAGMA integrity_check") == [("ok",)]


def test_no_connection_opens_on_a_file_that_took_the_databases_place(tmp_path):
    file = tmp_path / "night.db"
    with engines.opened(str(file)) as opened, opened.reading.connect():
        Path(shutil.copyfile(file, tmp_path / "copy.db")).replace(file)
        for engine in (opened.writing, opened.reading):
            engine.dispose()
            with pytest.raises(OperationalError, match="replaced"):
                engine.connect()


def test_a_plain_copy_from_an_earlier_run_is_noticed_too(start_server):
    server = start_server()
    [ann] = server.api.table("Ann")
    server.stop()
    earlier = server.database.read_bytes()
    play_round([ann.via(server.start())])
    server.database.write_bytes(earlier)
    assert has_stopped_storing(server, ann)
    server.stop()
    assert server.database.read_bytes() == earlier


async def test_an_earlier_log_that_is_copied_over_the_log_is_noticed(tmp_path):
    wal = log_of(tmp_path / "night.db")
    with opened_store(str(tmp_path / "night.db")) as store:
        table = await store.open(ANN)
        earlier = wal.read_bytes()
        table = await store.play(table, 3)
        await asyncio.sleep(0.1)  # so that the next write begins with a look
        await store.database.check_health()
        wal.write_bytes(earlier)
        await asyncio.sleep(0.1)
        with pytest.raises(Unavailable, match="removed or replaced"):
            await store.act(table, ANN, "lock")


async def test_touching_the_file_or_checkpointing_it_from_outside_is_no_loss(tmp_path):
    file = tmp_path / "night.db"
    with opened_store(str(file)) as store:
        table = await store.open(ANN)
        for meddle in (file.touch, partial(sql, file, "PRAGMA wal_checkpoint(TRUNCATE)")):
            table = await store.play_at_once(table, 20)
            meddle()
            await store.database.scrub()  # which looks first
        assert await store.rooms.load(table.code) == table


def test_a_backup_restored_after_a_crash_is_not_mixed_with_the_old_log(start_server, tmp_path):
    server = start_server()
    ann = backup_after_one_round_of_three(server, tmp_path / "copy.db")
    server.kill()
    shutil.copyfile(tmp_path / "copy.db", server.database)
    assert ann.via(server.start()).view()["rounds_played"] == 1
    assert "restored backup" in server.log


async def test_the_log_is_folded_into_the_file_as_play_goes_on_with_no_false_alarm(tmp_path):
    file = tmp_path / "night.db"
    with opened_store(str(file)) as store:
        table = await store.open(ANN, BO, starting_chips=1_000_000)
        size = file.stat().st_size
        for _ in range(2):
            while file.stat().st_size == size:
                table = await store.play_at_once(table, 200)
                assert table.rounds_played * 1000 < 10 * LOG_BYTES
            size = file.stat().st_size
        await store.database.check_health()
    assert not log_of(file).exists()


def test_health_fails_while_the_disk_is_full_even_if_nobody_plays(start_server):
    server = start_server()
    with full_disk(server):
        assert refusal(health(server)) == UNAVAILABLE
    assert health(server).status_code == 200


def test_a_malformed_database_is_named_as_such(start_server, tmp_path):
    file = tmp_path / "night.db"
    [ann] = long_night(file, ["Ann"], rounds=3)
    [(page,)] = sql(file, "SELECT rootpage FROM sqlite_master WHERE name = 'rounds'")
    with file.open("r+b") as damaged:
        damaged.seek((page - 1) * 4096)
        damaged.write(b"\xff" * 4096)
    server = start_server(database=file)
    for response in (ann.via(server).request("GET", "/rounds"), health(server)):
        assert refusal(response) == UNAVAILABLE
        assert "damaged" in response.json()["detail"]
    assert "malformed" in server.log
    assert "restore a backup" in server.log


def test_sqlite_is_asked_for_a_full_sync_as_macos_needs(tmp_path):
    with engines.opened(str(tmp_path / "night.db")) as opened, opened.writing.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
