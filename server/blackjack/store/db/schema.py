"""The tables that a new database gets, and that migrations give an old one. Amounts are in tenths of a chip."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, MetaData, Sequence, Table, Text, text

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

rooms = Table(
    "rooms",
    metadata,
    Column("code", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("roster", Text, nullable=False, index=True),  # whose name and members it has: its own, or its parent's
    Column("owner", Text, index=True, unique=True),  # the guest whose own table it is, who so has one at most
    Column("version", BigInteger, nullable=False),
    Column("active_at", Double, nullable=False),
    Column("due", Double),
    Column("format", Integer, nullable=False),
    Column("state", Text, nullable=False),
    # For lists, which read no state. `size` is a table's rounds, or another room's entrants.
    Column("phase", Text, nullable=False),
    Column("size", Integer, nullable=False),
    # The versions at which its other rows last changed, so that a move need not read them again.
    Column("roster_version", BigInteger, nullable=False, server_default="0"),
    Column("absent_version", BigInteger, nullable=False, server_default="0"),  # or a challenge's attempts
    Column("talk_version", BigInteger, nullable=False, server_default="0"),
    Index("ix_rooms_due", "due", sqlite_where=_RUNNING, postgresql_where=_RUNNING),
)

room_names = Table(
    "room_names",
    metadata,
    Column("code", Text, primary_key=True),
    Column("name", Text, nullable=False),
)

members = Table(
    "members",
    metadata,
    Column("code", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("guest", Text, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("picture", Text, nullable=False),
    Column("bot", Boolean, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("banned", Boolean, nullable=False),
    Column("erased", Boolean, nullable=False),
    Column("alias_of", Text),
)

earlier_holders = Table(
    "earlier_holders",
    metadata,
    Column("code", Text, primary_key=True),
    Column("member", Text, primary_key=True),
    Column("guest", Text, primary_key=True, index=True),
    Column("lost_at", Double, nullable=False),
    Column("until", Double, nullable=False),
    Column("was_opener", Boolean, nullable=False),
    Column("renamed", Boolean, nullable=False),
)

claims = Table(
    "claims",
    metadata,
    Column("code", Text, primary_key=True),
    Column("guest", Text, primary_key=True, index=True),
    Column("member", Text, nullable=False),
    Column("asked_at", Double, nullable=False),
    Column("declined_at", Double),
    Column("told", Boolean, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("code", Text, primary_key=True),
    Column("member", Text, primary_key=True),
    Column("chips", BigInteger, nullable=False),
    Column("bot", Boolean, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("net", BigInteger, nullable=False),
    Column("rebuys", Integer, nullable=False),
    Column("match_rounds", Integer, nullable=False),
    Column("match_score", BigInteger, nullable=False),
    Column("matches", Integer, nullable=False),
    Column("matches_won", Integer, nullable=False),
    Column("colour", Integer, nullable=False),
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
    Column("member", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    sqlite_with_rowid=False,
)

messages = Table(
    "messages",
    metadata,
    Column("code", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("member", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("key", Text, nullable=False),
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

sightings = Table(
    "sightings",
    metadata,
    Column("code", Text, primary_key=True),
    Column("server", Text, primary_key=True),  # random, and new at each start
    Column("guest", Text, primary_key=True),
    Column("seen_at", Double, nullable=False),
    Column("stamped_at", Double, nullable=False),
    sqlite_with_rowid=False,
)

attempts = Table(
    "attempts",
    metadata,
    Column("code", Text, primary_key=True),  # the challenge's
    Column("member", Text, primary_key=True),
    Column("attempt", Text, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("cost", Integer, nullable=False),  # in hundredths of a chip
    Column("decisions", Integer, nullable=False),
    Column("mistakes", Integer, nullable=False),
    Column("net", Integer, nullable=False),
    Column("marks", Text, nullable=False),
)

dailies = Table(
    "dailies",
    metadata,
    Column("day", Text, primary_key=True),
    Column("code", Text, nullable=False),
)

finished_days = Table(
    "finished_days",
    metadata,
    Column("guest", Text, primary_key=True),
    Column("day", Text, primary_key=True),
)

jobs = Table(
    "jobs",
    metadata,
    Column("kind", Text, primary_key=True),  # `erase` a guest, `erase later` a phone, or `drop` a table's history
    Column("subject", Text, primary_key=True),
    Column("not_before", Double, nullable=False),
)

deleted_rooms = Table(
    "deleted_rooms",
    metadata,
    Column("code", Text, primary_key=True),
    Column("deleted_at", Double, nullable=False, index=True),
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

Sequence("pulse", metadata=metadata)  # on PostgreSQL alone: see `store/postgres/liveness.py`

# Rebuilt after an erasure while every write waits, so they must stay small.
PERSONAL = (guests, members, messages, room_names)
