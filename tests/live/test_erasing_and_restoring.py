"""Where erasing meets backups, and the files that are set aside beside a SQLite database."""

import shutil
from dataclasses import replace

import pytest

from blackjack.store.db import transfer
from blackjack.store.sqlite import set_aside
from tests.store.test_format import restore as load_dump
from tests.support.api import answer, deal_live_round, finish_round, play_round, refusal
from tests.support.databases import sql
from tests.support.in_process import InProcessServer
from tests.support.ledger import check_ledger
from tests.support.long_nights import holds, long_night

pytestmark = pytest.mark.slow

NAME = "Zenobia"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "blackjack.db"


def erase(server, guest_id):
    server.run(server.lobby.upkeep.erase(guest_id))
    finish_erasing(server)


def finish_erasing(server):
    server.advance(2)
    server.run(server.lobby.upkeep.finish_erasures())
    assert not sql(server.database, "SELECT kind FROM jobs")


def files_holding(text, folder):
    return [path.name for path in folder.glob("blackjack.db*") if text.encode() in path.read_bytes()]


@pytest.mark.parametrize("put_back", [lambda backup, file: transfer.restore(backup, str(file)), shutil.copyfile])
def test_a_backup_brings_no_erased_guest_back(file, tmp_path, put_back):
    ann, zenobia = long_night(file, ["Ann", NAME], rounds=2)
    transfer.backup(str(file), tmp_path / "friday.db")
    with InProcessServer(tmp_path) as server:
        server.run(server.lobby.upkeep.erase(zenobia.id))  # and the server stops before the job is done
    put_back(tmp_path / "friday.db", file)
    with InProcessServer(tmp_path) as server:
        ann = ann.via(server)
        assert NAME not in ann.page("/history").text
        assert refusal(zenobia.via(server).request("GET")) == (401, "unknown_guest")
        play_round([ann])
        check_ledger(ann)
        finish_erasing(server)
    assert files_holding(NAME, tmp_path) == []


def test_erasing_leaves_everyone_elses_play_in_the_database_that_a_restore_replaced(file, tmp_path):
    zenobia, _ = long_night(file, [NAME, "Bo"], rounds=1)
    transfer.backup(str(file), tmp_path / "friday.db")
    with InProcessServer(tmp_path) as server:
        (ann,) = server.api.table("Ann")
        answer(ann.request("PATCH", json={"name": "Saturday"}))
        visitor = replace(zenobia.via(server), code=ann.code)
        visitor.act("sit")
        visitor.say("My own words")
        ann.say("Welcome")
        play_round([ann, visitor])
        deal_live_round([ann, visitor])
    kept = transfer.restore(tmp_path / "friday.db", str(file))
    set_aside_at = kept.stat().st_mtime
    with InProcessServer(tmp_path) as server:
        erase(server, zenobia.id)
    assert files_holding(NAME, tmp_path) == files_holding("My own words", tmp_path) == []
    assert kept.stat().st_mtime == pytest.approx(set_aside_at, abs=0.001)

    transfer.restore(kept, str(file))
    with InProcessServer(tmp_path) as server:
        finish_erasing(server)
        ann = ann.via(server)
        assert finish_round([ann])["name"] == "Saturday"
        assert [guest["name"] for guest in ann.get("/rounds/1")["guests"]] == ["Ann", "Former guest"]
        assert [message["text"] for message in ann.get("/talk")["messages"]] == ["Welcome"]
        check_ledger(ann)


def test_a_damaged_database_is_kept_as_it_is_and_a_log_is_deleted_and_both_are_named(file, tmp_path, caplog):
    _, zenobia = long_night(file, ["Ann", NAME], rounds=1)
    transfer.backup(str(file), tmp_path / "friday.db")
    damaged = bytes(100) + file.read_bytes()[100:]
    file.write_bytes(damaged)
    kept = transfer.restore(tmp_path / "friday.db", str(file))
    log = set_aside.new_place(file, "log")
    log.write_text(NAME)
    with InProcessServer(tmp_path) as server:
        erase(server, zenobia.id)
    assert (kept.read_bytes(), log.exists()) == (damaged, False)
    assert f"may stay in {kept}" in caplog.text
    assert f"{log} was deleted" in caplog.text


def test_the_copy_from_before_an_upgrade_goes_only_with_a_guest_who_is_in_it(file, tmp_path):
    load_dump("format_2.sql", file, tmp_path)
    guest_id, name = sql(file, "SELECT id, name FROM guests WHERE name <> '' ORDER BY id")[0]
    with InProcessServer(tmp_path) as server:
        finish_erasing(server)
    load_dump("format_2.sql", copy := tmp_path / "earlier.db", tmp_path)
    copy = copy.replace(set_aside.place(file, "before-upgrade-0002"))
    with InProcessServer(tmp_path) as server:
        erase(server, server.api.guest("Newcomer").id)
        assert holds(copy, name)
        erase(server, guest_id)
        assert not copy.exists()
