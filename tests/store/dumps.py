"""Databases as earlier versions left them."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from alembic import command, config
from sqlalchemy import MetaData, create_engine, delete, event, insert, inspect, select

from blackjack.store.db.migrate import MIGRATIONS
from tests.support.databases import is_postgres, sql


@contextmanager
def connected(database):
    address = database.replace("postgresql", "postgresql+psycopg") if is_postgres(database) else f"sqlite:///{database}"
    engine = create_engine(address)
    with engine.begin() as connection:
        yield connection
    engine.dispose()


def restore(dump, database, tmp_path):
    """Leaves the database as the version that made the dump would have."""
    file = tmp_path / "dumped.db" if is_postgres(database) else database
    _load(dump, file)
    if not is_postgres(database):
        return
    [(revision,)] = sql(file, "SELECT * FROM alembic_version")
    with connected(file) as reading, connected(database) as writing:
        _create_format_1(writing, tmp_path)
        settings = config.Config(attributes={"connection": writing})
        settings.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(settings, revision)
        dumped = MetaData()
        dumped.reflect(reading)
        for table in dumped.tables.values():
            writing.execute(delete(table))
            for row in reading.execute(select(table)).mappings():
                writing.execute(insert(table), dict(row))


def _load(dump, file):
    with closing(sqlite3.connect(file)) as old:
        old.executescript(Path(__file__).with_name(dump).read_text(encoding="utf-8"))


def _create_format_1(connection, tmp_path):
    """Empty, for the migrations to begin from."""
    _load("format_1.sql", tmp_path / "format_1.db")
    first = MetaData()
    event.listen(first, "column_reflect", lambda _, __, column: column.update(type=column["type"].as_generic()))
    with connected(str(tmp_path / "format_1.db")) as reading:
        first.reflect(reading)
    first.create_all(connection)
    connection.execute(insert(first.tables["alembic_version"]).values(version_num="0001"))


def rows_of(database):
    """By table, whatever the schema."""
    with connected(database) as connection:
        names = inspect(connection).get_table_names()
        return {name: sorted(connection.exec_driver_sql(f"SELECT * FROM {name}"), key=str) for name in names}
