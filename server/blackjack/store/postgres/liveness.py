"""The stamp by which servers that share PostgreSQL know that one of them has been running all along.

It is a sequence and not a row, since a stamp each second then leaves no dead rows and waits for no lock.
"""

from sqlalchemy import text

from blackjack.store.db.database import Database

OUTAGE_SECONDS = 3

_NOW = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint"
_STAMP = text(f"SELECT setval('pulse', {_NOW})")
_STAMP_IF_FRESH = text(
    f"SELECT setval('pulse', {_NOW}) FROM pulse WHERE {_NOW} - last_value <= {OUTAGE_SECONDS * 1000}"
)


async def keep_up(database: Database) -> bool:
    """Gives False, and leaves the stamp as it is, if no server has made one lately."""
    return await database.glance(lambda connection: connection.scalar(_STAMP_IF_FRESH) is not None)


async def revive(database: Database) -> None:
    await database.glance(lambda connection: connection.scalar(_STAMP))
