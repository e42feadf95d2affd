"""Brings a database to this version's schema, or refuses it untouched."""

from importlib.resources import files
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text

from blackjack.store.errors import DatabaseProblem

MIGRATIONS = Path(str(files("blackjack.migrations")))
# A migration's file name starts with its revision, so an up-to-date database needs no Alembic, which is slow to load.
REVISIONS = sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))
_MIGRATION_LOCK = 21_21_21


def revision_of(connection: Connection, name: str) -> str | None:
    """None for an empty database."""
    found = inspect(connection).get_table_names()
    if not found:
        return None
    if not {"alembic_version", "tables"} <= set(found):
        raise DatabaseProblem(f"{name} holds another program's data. Name a Blackjack Table database, or a new one.")
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision not in REVISIONS:
        raise DatabaseProblem(f"{name} is from a newer version of Blackjack Table. Upgrade, or name another database.")
    return revision


def migrate(engine: Engine, name: str) -> None:
    with engine.begin() as connection:
        if engine.name == "postgresql":
            if connection.scalar(text("SHOW server_encoding")) not in ("UTF8", "SQL_ASCII"):
                raise DatabaseProblem(f"{name} can't hold names in every script. Create one with ENCODING 'UTF8'.")
            # Servers that start together take turns, however long a turn lasts.
            connection.execute(text("SET LOCAL statement_timeout = 0"))
            connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
        if revision_of(connection, name) == REVISIONS[-1]:
            return
        from alembic import command, config

        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(settings, "head")
