"""What holds for the whole database, and so for every server on it."""

from sqlalchemy import Connection, delete, insert, select

from blackjack.store.db.schema import facts

SIGNING_KEY = "signing_key"
RESTORE_EPOCH = "restore_epoch"  # random, and new after each restore
WRITTEN_AT = "written_at"  # on PostgreSQL: the table and the transaction that this very row was written in


def read(connection: Connection, name: str) -> str:
    return connection.scalar(select(facts.c.value).filter_by(name=name)) or ""


def write(connection: Connection, name: str, value: str) -> None:
    connection.execute(delete(facts).filter_by(name=name))
    connection.execute(insert(facts).values(name=name, value=value))
