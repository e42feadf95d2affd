import stat

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect
from sqlalchemy.exc import OperationalError

from blackjack.store.db import engines
from blackjack.store.db.errors import DatabaseProblem
from blackjack.store.db.migrate import HEAD, MIGRATIONS
from blackjack.store.db.schema import metadata
from tests.store.dumps import restore
from tests.support.databases import every_row, sql


@pytest.mark.parametrize("dump", [None, "format_1.sql", "format_2.sql", "format_3.sql"])
def test_the_migrations_give_exactly_the_schema(database, dump, tmp_path):
    if dump:
        restore(dump, database, tmp_path)
    with engines.opened(database) as opened, opened.reading.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        for name, table in metadata.tables.items():  # Alembic does not compare primary keys
            assert (
                inspect(connection).get_pk_constraint(name)["constrained_columns"] == table.primary_key.columns.keys()
            )


def test_the_server_knows_the_last_migration_by_its_number():
    revisions = [script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()]
    assert revisions == [f"{number:04}" for number in range(int(HEAD), 0, -1)]


def test_opening_a_database_again_changes_no_row(database, tmp_path):
    restore("format_2.sql", database, tmp_path)
    with engines.opened(database):
        before = every_row(database)
    with engines.opened(database):
        assert every_row(database) == before


def test_a_database_from_a_newer_version_is_refused(database):
    with engines.opened(database):
        sql(database, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(DatabaseProblem, match="newer version"), engines.opened(database):
        pass
    assert sql(database, "SELECT * FROM alembic_version") == [("9999",)]


def test_another_programs_database_is_refused(database):
    sql(database, "CREATE TABLE recipes (name TEXT)")
    with pytest.raises(DatabaseProblem, match="another program"), engines.opened(database):
        pass


def test_sqlite_syncs_each_commit_to_a_write_ahead_log_also_after_reconnecting(tmp_path):
    with engines.opened(str(tmp_path / "night.db")) as opened:
        for _ in range(2):
            with opened.writing.connect() as connection:
                assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
                assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL
                connection.invalidate()


def test_sqlites_readers_cannot_write(tmp_path):
    with (
        engines.opened(str(tmp_path / "night.db")) as opened,
        opened.reading.connect() as connection,
        pytest.raises(OperationalError, match="readonly"),
    ):
        connection.exec_driver_sql("DELETE FROM guests")


def test_a_new_sqlite_file_and_its_log_are_for_their_owner_alone(tmp_path):
    with engines.opened(str(tmp_path / "night.db")):
        assert {stat.S_IMODE((tmp_path / name).stat().st_mode) for name in ("night.db", "night.db-wal")} == {0o600}


def test_a_sqlite_path_may_hold_any_character(tmp_path):
    name = "100% night? #1 é.db"
    with engines.opened(str(tmp_path / name)):
        assert (tmp_path / name).stat().st_size


def test_names_in_any_script_survive_a_postgresql_that_was_set_up_without_a_locale(postgres, start_server):
    server = start_server(database=postgres.new_database("ENCODING 'SQL_ASCII' TEMPLATE template0"))
    [cy] = server.api.table("Cy 陈 🂡")
    seats = cy.view()["seats"]
    server.restart()
    assert cy.view()["seats"] == seats
    assert seats[0]["name"] == "Cy 陈 🂡"


def test_a_postgresql_that_cannot_hold_every_name_is_refused(postgres):
    url = postgres.new_database("ENCODING 'LATIN1' TEMPLATE template0")
    with pytest.raises(DatabaseProblem, match="UTF8"), engines.opened(url):
        pass
