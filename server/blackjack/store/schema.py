"""The database's tables, as the migrations leave them. Amounts are in tenths of a chip."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, MetaData, Table, Text, text

metadata = MetaData()

guests = Table(
    "guests",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("guest", Text, nullable=False),
)

device_links = Table(
    "device_links",
    metadata,
    Column("guest", Text, primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("expires_at", Double, nullable=False),
)

tables = Table(
    "tables",
    metadata,
    Column("code", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("opener", Text, nullable=False, index=True),
    Column("version", BigInteger, nullable=False),
    Column("rounds_played", Integer, nullable=False),
    Column("active_at", Double, nullable=False),
    Column("due", Double),
    Column("format", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Index("ix_tables_due", "due", sqlite_where=text("due IS NOT NULL"), postgresql_where=text("due IS NOT NULL")),
)

members = Table(
    "members",
    metadata,
    Column("code", Text, primary_key=True),
    Column("guest", Text, primary_key=True, index=True),
    Column("name", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("chips", BigInteger, nullable=False),
    Column("bot", Boolean, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("net", BigInteger, nullable=False),
    Column("rebuys", Integer, nullable=False),
    Column("match_rounds", Integer, nullable=False),
    Column("match_score", BigInteger, nullable=False),
)

rounds = Table(
    "rounds",
    metadata,
    Column("code", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("results", Text, nullable=False),
    Column("record", Text, nullable=False),
)

plays = Table(
    "plays",
    metadata,
    Column("code", Text, primary_key=True),
    Column("guest", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    sqlite_with_rowid=False,
)

messages = Table(
    "messages",
    metadata,
    Column("code", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("guest", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),
)
