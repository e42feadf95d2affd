"""Brings a database to this version's schema, or refuses it untouched."""

import secrets
from importlib.resources import files
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from blackjack.store.db import facts, schema
from blackjack.store.db.errors import DatabaseProblem
from blackjack.store.db.progress import say
from blackjack.store.postgres import older_servers

HEAD = "0006"  # the last migration. It is named here, so that only a start which upgrades has to load Alembic.
MIGRATIONS = Path(str(files("blackjack.migrations")))
REVISION = text("SELECT version_num FROM alembic_version")
_MIGRATION_LOCK = 21_21_21


def revision_of(connection: Connection, name: str) -> str | None:
    """None for an empty database."""
    found = inspect(connection).get_table_names()
    if not found:
        return None
    if not {"alembic_version", "guests", "tokens"} <= set(found):
        raise DatabaseProblem(f"{name} holds another program's data. Name a Blackjack Table database, or a new one.")
    revision: str | None = connection.scalar(REVISION)
    if revision is None or revision > HEAD:
        raise DatabaseProblem(f"{name} is from a newer version of Blackjack Table. Upgrade, or name another database.")
    return revision


def migrate(connection: Connection, name: str) -> None:
    """All in the caller's transaction, so that a kill leaves the database as it was."""
    if connection.dialect.name == "postgresql":
        _check_encoding(connection, name)
        _wait_for_turn(connection)
    revision = revision_of(connection, name)
    if revision is None:
        _create(connection)
    elif revision != HEAD:
        _upgrade(connection, name)


def _create(connection: Connection) -> None:
    schema.metadata.create_all(connection, checkfirst=False)
    facts.write(connection, facts.SIGNING_KEY, secrets.token_hex(32))
    connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)"))
    connection.execute(text("INSERT INTO alembic_version VALUES (:head)"), {"head": HEAD})


def _upgrade(connection: Connection, name: str) -> None:
    from alembic import command, config

    if connection.dialect.name == "postgresql":
        older_servers.refuse_while_connected(connection, name)
        connection.execute(text("LOCK TABLE alembic_version"))  # which each server reads before it writes
    say(f"Upgrading {name}. If this is interrupted, nothing is lost, and the next start does it again.")
    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, "head")


def _check_encoding(connection: Connection, name: str) -> None:
    if connection.scalar(text("SHOW server_encoding")) not in ("UTF8", "SQL_ASCII"):
        raise DatabaseProblem(f"{name} can't hold names in every script. Create one with ENCODING 'UTF8'.")


def _wait_for_turn(connection: Connection) -> None:
    """Servers that start together take turns, however long a turn lasts."""
    connection.execute(text("SET LOCAL statement_timeout = 0"))
    connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
    connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
