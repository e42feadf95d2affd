"""The database's tables, as the migrations leave them. Amounts are in tenths of a chip."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, MetaData, Table, Text, false, text

metadata = MetaData()

_RUNNING = text("due IS NOT NULL")

guests = Table(
    "guests",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("picture", Text, nullable=False, server_default=""),
    Column("seen_at", Double, nullable=False, server_default="0"),
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("guest", Text, nullable=False, index=True),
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
    Column("tournament", Text),
    # The versions at which the absent members and the talk last changed, so that a move need not read them again.
    Column("absent_version", BigInteger, nullable=False, server_default="0"),
    Column("talk_version", BigInteger, nullable=False, server_default="0"),
    Index("ix_tables_due", "due", sqlite_where=_RUNNING, postgresql_where=_RUNNING),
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
    Column("banned", Boolean, nullable=False, server_default=false()),
    Column("erased", Boolean, nullable=False, server_default=false()),
    Column("matches", Integer, nullable=False, server_default="0"),
    Column("matches_won", Integer, nullable=False, server_default="0"),
    Column("colour", Integer, nullable=False, server_default="0"),
    Column("picture", Text, nullable=False, server_default=""),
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
    Column("guest", Text, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("key", Text, nullable=False, server_default=""),
)

matches = Table(
    "matches",
    metadata,
    Column("code", Text, primary_key=True),
    Column("last_round", Integer, primary_key=True, autoincrement=False),
    Column("number", Integer, nullable=False),
    Column("first_round", Integer, nullable=False),
    Column("finished_at", Text, nullable=False),
    Column("rules", Text, nullable=False),
    Column("podium", Text, nullable=False),
    Index("ix_matches_number", "code", "number", unique=True),
)

# Plays that were reassigned away from a guest. Their records still hold that guest's name.
former_plays = Table(
    "former_plays",
    metadata,
    Column("code", Text, primary_key=True),
    Column("guest", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    sqlite_with_rowid=False,
)

# Tables that may hold the name of a guest who is no member: one who claimed a seat, or was reassigned away.
mentions = Table(
    "mentions",
    metadata,
    Column("code", Text, primary_key=True),
    Column("guest", Text, primary_key=True, index=True),
)

jobs = Table(
    "jobs",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("turn", BigInteger, primary_key=True, autoincrement=False),
    Column("state", Text, nullable=False),
)

deleted_tables = Table(
    "deleted_tables",
    metadata,
    Column("code", Text, primary_key=True),
    Column("deleted_at", Double, nullable=False, index=True),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("code", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("host", Text, nullable=False, index=True),
    Column("version", BigInteger, nullable=False),
    Column("phase", Text, nullable=False),
    Column("entrants", Integer, nullable=False),
    Column("active_at", Double, nullable=False, index=True),
    Column("due", Double),
    Column("format", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Index("ix_tournaments_due", "due", sqlite_where=_RUNNING, postgresql_where=_RUNNING),
)

entrants = Table(
    "entrants",
    metadata,
    Column("code", Text, primary_key=True),
    Column("guest", Text, primary_key=True, index=True),
)

practice = Table(
    "practice",
    metadata,
    Column("guest", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("used_at", Double, nullable=False),
    Column("state", Text, nullable=False),
)

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# Rebuilt after an erasure while every write waits, so they must stay small.
PERSONAL = (guests, members, messages, tournaments, tables)
