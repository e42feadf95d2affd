"""Copies of a SQLite file, its log, what is set aside, and a disk that fills up."""

import asyncio
import os
import random
import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from sqlalchemy import delete, insert

from blackjack.store.db import engines, transfer
from blackjack.store.db.errors import DatabaseProblem
from blackjack.store.db.schema import guests
from blackjack.store.db.writer import Write
from blackjack.store.sqlite import disk, last_stamp
from blackjack.store.sqlite import file as sqlite_file
from blackjack.store.sqlite.log import log_of
from blackjack.text.refusals import Unavailable
from blackjack.tournament.terms import Terms
from tests.store.store import ANN, opened_store
from tests.store.test_format import restore as load_dump
from tests.support.databases import every_row, sql
from tests.support.long_nights import holds

CODE = "TAB1E001"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "night.db"


def set_aside_beside(file):
    return sorted(file.parent.glob("*.set-aside.*"))


async def play_and_stop(file, rounds):
    with opened_store(str(file)) as store:
        table = await store.rooms.load(CODE) if sql(file, "SELECT code FROM rooms") else await store.open(ANN)
        return await store.play_at_once(table, rounds)


async def play_and_be_killed(file, rounds):
    """Leaves the files as they were just after the last commit."""
    with opened_store(str(file)) as store:
        table = await store.play_at_once(await store.rooms.load(CODE), rounds)
        left = {path: path.read_bytes() for path in file.parent.glob(f"{file.name}*")}
    for path, content in left.items():
        if not path.exists() or path.read_bytes() != content:
            path.write_bytes(content)
    return table


async def served(file):
    with opened_store(str(file)) as store:
        assert sql(file, "SELECT * FROM pragma_integrity_check") == [("ok",)]
        return await store.rooms.load(CODE), store.database.restore_epoch


def by_the_backup_api(file, copy):
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)


def by_our_command(file, copy):
    transfer.backup(str(file), copy)


@pytest.mark.slow
async def test_soon_after_the_last_change_the_one_file_holds_everything(file, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_file, "_FOLD_SECONDS", 0.1)
    with opened_store(str(file)) as store:
        table = await store.play(await store.open(ANN), 3)
        while log_of(file).stat().st_size:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        shutil.copyfile(file, tmp_path / "copy.db")
    assert (await served(tmp_path / "copy.db"))[0].version == table.version


@pytest.mark.slow
async def test_after_a_kill_the_files_own_log_is_applied_and_nothing_is_renewed(file):
    await play_and_stop(file, 1)
    for _ in range(2):
        table = await play_and_be_killed(file, 2)
        assert await served(file) == (table, "")


@pytest.mark.slow
@pytest.mark.parametrize("ending", [play_and_be_killed, play_and_stop])
@pytest.mark.parametrize("make_copy", [shutil.copyfile, by_the_backup_api, by_our_command])
async def test_a_copy_that_is_put_back_gets_no_later_log_and_no_published_secret(file, tmp_path, make_copy, ending):
    then = await play_and_stop(file, 10)
    make_copy(file, tmp_path / "copy.db")
    await ending(file, 30)
    shutil.copyfile(tmp_path / "copy.db", file)
    table, epoch = await served(file)
    assert table.rounds_played == 10
    assert table.secret != then.secret
    assert epoch
    assert await served(file) == (table, epoch)


@pytest.mark.slow
async def test_a_whole_folder_that_is_put_back_gets_no_published_secret(file, tmp_path_factory, monkeypatch):
    then = await play_and_stop(file, 1)
    saved = shutil.copytree(file.parent, tmp_path_factory.mktemp("saved"), dirs_exist_ok=True)
    monkeypatch.setattr(last_stamp, "_SLACK_SECONDS", 0.8)
    await asyncio.sleep(0.8)
    await play_and_stop(file, 1)
    assert (await served(file))[1] == ""
    shutil.copytree(saved, file.parent, dirs_exist_ok=True)
    table, epoch = await served(file)
    assert (table.rounds_played, table.secret != then.secret, bool(epoch)) == (1, True, True)


@pytest.mark.slow
async def test_a_backup_is_not_made_through_another_files_log(file, tmp_path):
    await play_and_stop(file, 1)
    earlier = file.read_bytes()
    await play_and_be_killed(file, 1)
    file.write_bytes(earlier)
    with pytest.raises(DatabaseProblem, match="another database's log"):
        transfer.backup(str(file), tmp_path / "copy.db")


@pytest.mark.slow
async def test_restoring_keeps_what_was_there_with_its_log_and_begins_anew_each_time(file, tmp_path):
    then = await play_and_stop(file, 1)
    transfer.backup(str(file), tmp_path / "copy.db")
    await play_and_be_killed(file, 2)
    kept = transfer.restore(tmp_path / "copy.db", str(file))
    first, first_epoch = await served(file)
    transfer.restore(tmp_path / "copy.db", str(file))
    second, second_epoch = await served(file)
    assert first.rounds_played == second.rounds_played == 1
    assert len({then.secret, first.secret, second.secret}) == len({"", first_epoch, second_epoch}) == 3
    transfer.restore(kept, str(file))
    assert (await served(file))[0].rounds_played == 3


async def test_restoring_a_plain_copy_writes_nothing_in_its_folder(file, tmp_path):
    (tmp_path / "stick").mkdir()
    await play_and_stop(file, 1)
    copy = shutil.copyfile(file, tmp_path / "stick/copy.db")
    transfer.restore(copy, str(file))
    assert list(copy.parent.iterdir()) == [copy]
    assert (await served(file))[0].rounds_played == 1


async def test_what_is_no_whole_backup_is_not_restored(file, tmp_path):
    await play_and_stop(file, 20)
    before = file.read_bytes()
    [(page,)] = sql(file, "SELECT rootpage FROM sqlite_master WHERE name = 'rounds'")
    damaged = before[: (page - 1) * 4096] + bytes(4096) + before[page * 4096 :]
    for content in (b"", b"Milk, eggs, a new deck of cards", before[:5000], damaged):
        (tmp_path / "copy.db").write_bytes(content)
        with pytest.raises(DatabaseProblem, match=r"copy\.db"):
            transfer.restore(tmp_path / "copy.db", str(file))
    assert file.read_bytes() == before
    assert set_aside_beside(file) == []


def test_a_copy_is_kept_before_a_migration_for_fourteen_days(file, tmp_path, capsys):
    load_dump("format_2.sql", file, tmp_path)
    for days, stays in ((13, True), (15, True), (0, False)):
        with engines.opened(str(file)):
            assert bool(set_aside_beside(file)) == stays
        for copy in set_aside_beside(file):
            assert sql(copy, "SELECT * FROM alembic_version") == [("0002",)]
            os.utime(copy, (0, time.time() - days * 24 * 60 * 60))
    assert str(copy) in capsys.readouterr().err


@pytest.mark.slow
async def test_scrubbing_a_large_file_leaves_no_piece_of_a_deleted_row(file):
    chance = random.Random(1)
    names = [f"{chance.choice(['Zenobia', 'Ann'])} " * chance.randrange(1, 60) for _ in range(15_000)]
    with opened_store(str(file)) as store:
        rows = [{"id": f"g{chance.random()}", "name": name} for name in names]
        await store.database.write("", [Write(insert(guests), rows)])
        await store.database.write("", [Write(delete(guests).where(guests.c.name.startswith("Zenobia")), [{}])])
        before = every_row(file)
        await store.database.scrub()
        assert file.stat().st_size > 2_000_000
        assert not holds(file, "Zenobia")
        assert every_row(file) == before


async def test_with_little_disk_left_play_goes_on_and_nothing_new_begins(file, monkeypatch):
    with opened_store(str(file)) as store:
        table = await store.open(ANN)
        assert not store.database.is_short_of_disk
        monkeypatch.setattr(disk, "RESERVE_BYTES", 2**62)
        with pytest.raises(Unavailable, match="nearly full"):
            await store.open(code="TAB1E002")
        with pytest.raises(Unavailable, match="nearly full"):
            await store.lobby.open_tournament(ANN, Terms())
        with pytest.raises(Unavailable, match="nearly full"):
            await store.guests.register("token", "Bo")
        assert (await store.play(table)).rounds_played == 1
