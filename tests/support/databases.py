"""Looking into a database, or meddling with it, behind the server's back."""

import json
import sqlite3
from contextlib import closing

from blackjack.store.db.schema import metadata


def is_postgres(database):
    return str(database).startswith("postgresql://")


def sql(database, statement):
    with closing(_connected(database, only_reads=statement.startswith("SELECT"))) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else []


def every_row(database):
    with closing(_connected(database, only_reads=True)) as connection:
        return {name: sorted(connection.execute(f"SELECT * FROM {name}")) for name in metadata.tables}


def stored_table(database, code):
    [(state,)] = sql(database, f"SELECT state FROM rooms WHERE code = '{code}'")
    return json.loads(state)


def set_last_active(database, code, when):
    state = json.dumps(stored_table(database, code) | {"active_at": when})
    sql(database, f"UPDATE rooms SET active_at = {when}, state = '{state}' WHERE code = '{code}'")


def _connected(database, only_reads):
    if is_postgres(database):
        import psycopg

        return psycopg.connect(database, autocommit=True)
    return sqlite3.connect(f"file:{database}?mode={'ro' if only_reads else 'rwc'}", 20, isolation_level=None, uri=True)
