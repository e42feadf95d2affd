"""What cannot be served is refused in a sentence, and left as it was."""

import resource
import shutil
import socket
import sqlite3
import subprocess
from contextlib import closing

import pytest

from blackjack.store.db import engines
from tests.support.api import play_round
from tests.support.databases import sql
from tests.support.postgres import PASSWORD
from tests.support.programs import eventually, free_port
from tests.support.server import BLACKJACK, clean_environment, refused


def refused_to_serve(database):
    return refused("--port", 0, "--database", database)


def from_a_newer_version(file):
    with engines.opened(str(file)):
        pass
    sql(file, "UPDATE alembic_version SET version_num = '9999'")


def cut_short(file):
    with engines.opened(str(file)):
        pass
    file.write_bytes(file.read_bytes()[:5000])


@pytest.mark.parametrize(
    ("make", "sentence"),
    [
        (from_a_newer_version, "is from a newer version"),
        (lambda file: sql(file, "CREATE TABLE recipes (name TEXT)"), "holds another program's data"),
        (lambda file: file.write_text("Milk, eggs, a new deck of cards\n"), "can't be read as a database"),
        (cut_short, "can't be read as a database"),
    ],
    ids=["newer version", "another program's", "no database", "cut short"],
)
def test_a_file_that_is_not_ours_to_use_is_refused_untouched(tmp_path, make, sentence):
    file = tmp_path / "night.db"
    make(file)
    before = file.read_bytes()
    assert f"{file} {sentence}" in refused_to_serve(file)
    assert file.read_bytes() == before


def test_a_second_server_on_the_same_file_is_refused_by_any_name_and_the_first_plays_on(start_server, tmp_path):
    server = start_server()
    guests = server.api.table("Ann")
    files = [server.database, server.folder / "blackjack.db-wal"]
    eventually(lambda: not files[1].stat().st_size)  # the server itself has finished writing
    before = [file.read_bytes() for file in files]
    (tmp_path / "alias.db").symlink_to(server.database)
    assert "Another server is using" in refused_to_serve(tmp_path / "alias.db")
    assert [file.read_bytes() for file in files] == before
    assert play_round(guests)["rounds_played"] == 1


def test_a_port_in_use_is_refused_before_any_file_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refused("--port", port, "--database", tmp_path / "night.db")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("path", ["missing/night.db", "."], ids=["in no folder", "a folder"])
def test_a_path_that_cannot_be_written_is_refused(tmp_path, path):
    assert "can't be written" in refused_to_serve(tmp_path / path)


def test_a_full_disk_is_named_as_such(tmp_path):
    with engines.opened(str(tmp_path / "night.db")):
        pass
    done = subprocess.run(
        [*BLACKJACK, "--port", "0", "--database", tmp_path / "night.db"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        env=clean_environment(PYTHONDONTWRITEBYTECODE="1"),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert "the disk is full" in done.stderr


def test_a_crash_in_the_very_first_write_does_not_spoil_the_file(tmp_path):
    """Until the file is switched to its write-ahead log, a crash leaves a journal to roll back."""
    with closing(sqlite3.connect(tmp_path / "first.db", isolation_level=None)) as first:
        first.executescript("PRAGMA cache_size = 1; BEGIN; CREATE TABLE half AS SELECT zeroblob(200000)")
        for ending in ("db", "db-journal"):
            shutil.copy(tmp_path / f"first.{ending}", tmp_path / f"crashed.{ending}")
    with engines.opened(str(tmp_path / "crashed.db")):
        assert sql(tmp_path / "crashed.db", "SELECT * FROM rooms") == []


@pytest.mark.parametrize(
    ("url", "sentence"),
    [
        ("postgresql://blackjack:hunter2@127.0.0.1:{port}/postgres", "password authentication failed"),
        ("postgresql://blackjack@127.0.0.1:{port}/postgres?password=hunter2", "password authentication failed"),
        ("postgresql://blackjack:{password}@127.0.0.1:{port}/missing", "does not exist"),
        ("postgresql://blackjack:hunter2@127.0.0.1:{closed}/night", "Connection refused"),
        ("postgresql://blackjack:hunter2/night", "Write the database as"),
        ("postgresql://blackjack:my@127.0.0.1:{closed}/hunter2@127.0.0.1/night", "%40"),
        ("postgresql:/blackjack:hunter2@127.0.0.1/night", "Write the database as"),
        ("mysql://blackjack:hunter2@127.0.0.1/night", "postgresql:// URL"),
    ],
    ids=["password", "password as option", "name", "port", "no host", "@ in password", "one slash", "another kind"],
)
def test_a_wrong_url_gives_a_sentence_that_does_not_show_the_password(postgres, url, sentence):
    said = refused_to_serve(url.format(port=postgres.port, closed=free_port(), password=PASSWORD))
    assert sentence in said
    assert "hunter2" not in said
    assert PASSWORD not in said
