"""A database that has gone back in time: pages have seen later boards, and guests the secrets of later rounds."""

import secrets
from contextlib import suppress

from msgspec.structs import replace
from sqlalchemy import Connection, select, text, update

from blackjack.game.table.state import Table
from blackjack.store.db import facts
from blackjack.store.db.errors import Unreadable, log
from blackjack.store.db.schema import rooms
from blackjack.store.rooms import format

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
    for code in connection.scalars(select(rooms.c.code)).all():
        row = connection.execute(select(*rooms.c["kind", "format", "state"]).filter_by(code=code)).one()
        with suppress(Unreadable):
            if isinstance(table := format.state_from(code, *row), Table) and not table.live_round:
                secret = table.secret_for(table.rounds_played + 1, secrets.token_hex(32))
                state = format.columns_of(replace(table, secret=secret))["state"]
                connection.execute(update(rooms).filter_by(code=code).values(state=state))
