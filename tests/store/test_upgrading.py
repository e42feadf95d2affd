"""Migrations beside other servers and through a kill, and the other ways into a database."""

import signal
import subprocess
import sys
import threading

import psycopg
import pytest
from sqlalchemy import delete
from sqlalchemy.exc import DBAPIError

from blackjack.store.db import engines, facts, schema
from blackjack.store.db.errors import DatabaseProblem
from blackjack.store.db.migrate import HEAD
from blackjack.store.db.progress import progress
from blackjack.store.postgres import notices, older_servers
from blackjack.text.refusals import Unavailable
from tests.store.store import ANN, opened_store
from tests.store.test_format import restore as load_dump
from tests.support.databases import sql
from tests.support.programs import free_port

KILLED_WHILE_MIGRATING = """
import os, signal, sys
from sqlalchemy import Engine, event
from blackjack.store.db import engines

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if statement.startswith("INSERT INTO facts"):
        os.kill(os.getpid(), signal.SIGKILL)

with engines.opened(sys.argv[1]):
    pass
"""


def revision(database):
    return sql(database, "SELECT version_num FROM alembic_version")[0][0]


@pytest.mark.slow
def test_a_migration_that_is_killed_is_done_again_by_the_next_start(database, tmp_path):
    load_dump("format_1.sql", database, tmp_path)
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_MIGRATING, database], capture_output=True, text=True)
    assert killed.returncode == -signal.SIGKILL
    assert "Upgrading" in killed.stderr
    assert revision(database) == "0001"
    with engines.opened(database):
        assert revision(database) == HEAD
        assert sql(database, "SELECT count(*) FROM rounds") == [(2,)]


def test_progress_in_a_log_takes_a_line_for_each_tenth(capsys):
    for done in range(1, 5001):
        progress("Rounds", done, 5000)
    lines = capsys.readouterr().err.splitlines()
    assert (len(lines), lines[-1]) == (11, "Rounds: 5,000 of 5,000")


@pytest.mark.parametrize(
    "sign", ["LISTEN blackjack_tables", "ROLLBACK", "SET application_name = 'blackjack-table 0002'"]
)
def test_postgresql_is_not_migrated_while_an_older_server_is_connected(postgres, tmp_path, monkeypatch, sign):
    url = postgres.new_database()
    load_dump("format_1.sql", url, tmp_path)
    with psycopg.connect(url, autocommit=True) as older, monkeypatch.context() as patch:
        patch.setattr(older_servers, "_LOOKS", 1)
        older.execute(sign)
        with pytest.raises(DatabaseProblem, match=r"127\.0\.0\.1.*Stop every older"), engines.opened(url):
            pass
    assert revision(url) == "0001"
    with psycopg.connect(url, autocommit=True), engines.opened(url):
        assert revision(url) == HEAD


def test_a_server_of_version_1_that_comes_back_after_the_migration_stores_nothing(postgres, tmp_path):
    url = postgres.new_database()
    load_dump("format_1.sql", url, tmp_path)
    with engines.opened(url), psycopg.connect(url, autocommit=True) as older:
        older.execute("SET statement_timeout = '30s'; SET idle_in_transaction_session_timeout = '4s'")
        with pytest.raises(psycopg.Error, match="Upgrade this server"):
            older.execute("DELETE FROM tokens")


async def test_a_server_whose_database_was_migrated_under_it_stores_nothing_more(postgres):
    url = postgres.new_database()
    with opened_store(url) as store:
        table = await store.open(ANN)
        sql(url, "UPDATE alembic_version SET version_num = '9999'")
        for attempt in (store.act(table, ANN, "lock"), store.database.check_health()):
            with pytest.raises(Unavailable, match="older than its database"):
                await attempt
        assert await store.rooms.load(table.code) == table


async def test_postgresql_begins_anew_when_it_was_loaded_from_a_dump(postgres):
    url = postgres.new_database()
    with opened_store(url) as store:
        table = await store.open(ANN)
    sql(url, "VACUUM (FULL, FREEZE)")
    with opened_store(url) as store:
        assert (await store.rooms.load(table.code), store.database.restore_epoch) == (table, "")
    sql(url, "WITH dumped AS (DELETE FROM facts RETURNING *) INSERT INTO facts SELECT * FROM dumped")
    with opened_store(url) as store:
        assert (await store.rooms.load(table.code)).secret != table.secret
        assert store.database.restore_epoch


@pytest.mark.parametrize("form", ["{user}@{down},{up}/{name}", "{user}@/{name}?host={down}&host={up}"])
def test_a_url_with_several_hosts_is_served_and_listened_to(postgres, form):
    user, _, rest = postgres.new_database().partition("@")
    up, _, name = rest.partition("/")
    stop = threading.Event()
    with engines.opened(form.format(user=user, down=f"127.0.0.1:{free_port()}", up=up, name=name)) as opened:
        listener = threading.Thread(target=notices.listen, args=(opened.reading.url, print, stop.set, stop))
        listener.start()
        is_listening = stop.wait(20)
        stop.set()
        listener.join()
    assert is_listening


def test_the_signing_key_can_be_read_beside_a_server_and_nothing_written(database):
    with pytest.raises(DatabaseProblem), engines.read_only(database):
        pass
    with opened_store(database) as store, engines.read_only(database) as connection:
        assert facts.read(connection, facts.SIGNING_KEY) == store.database.signing_key
        assert len(store.database.signing_key) == 64
        with pytest.raises(DBAPIError, match=r"read-?only"):
            connection.execute(delete(schema.facts))
