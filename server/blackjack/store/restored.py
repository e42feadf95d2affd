"""A database that has gone back in time: pages have seen later boards, and guests the secrets of later rounds."""

import secrets
from contextlib import suppress

from msgspec.structs import replace
from sqlalchemy import Connection, select, text, update

from blackjack.store import facts, format
from blackjack.store.errors import Unreadable, log
from blackjack.store.schema import tables

_WAS_MOVED = text("SELECT value <> tableoid || ' ' || xmin FROM facts WHERE name = :name")
_HERE_AND_NOW = text("SELECT 'facts'::regclass::oid || ' ' || txid_current() % 4294967296")


def begin_anew(connection: Connection) -> None:
    facts.write(connection, facts.RESTORE_EPOCH, secrets.token_hex(4))
    _renew_secrets(connection)
    log.info("The database is a restored backup or a copy. Open pages reload, and each next round has a new secret.")


def begin_anew_if_loaded_from_a_dump(connection: Connection) -> None:
    """For PostgreSQL, where loading a dump writes each row in a new table and a new transaction."""
    was_moved = connection.scalar(_WAS_MOVED, {"name": facts.WRITTEN_AT})
    if was_moved:
        begin_anew(connection)
    if was_moved or was_moved is None:
        facts.write(connection, facts.WRITTEN_AT, connection.execute(_HERE_AND_NOW).scalar_one())


def _renew_secrets(connection: Connection) -> None:
    """A round in play keeps its secret, which its cards so far follow from. Its end draws a new one."""
    for code in connection.scalars(select(tables.c.code)).all():
        row = connection.execute(select(tables.c.format, tables.c.state).filter_by(code=code)).one()
        with suppress(Unreadable):
            table = format.table_from(code, row.format, row.state)
            if not table.live_round:
                state = format.state_of(replace(table, secret=secrets.token_hex(32)))
                connection.execute(update(tables).filter_by(code=code).values(state=state, format=format.FORMAT))
