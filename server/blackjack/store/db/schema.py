"""The tables that a new database gets, and that migrations give an old one. Amounts are in tenths of a chip."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, MetaData, Sequence, Table, Text, text

from blackjack.store.db.columns import key, required

metadata = MetaData()

_RUNNING = text("due IS NOT NULL")


def _table(name: str, *parts: Column[Any] | Index, **options: Any) -> Table:
    return Table(name, metadata, *parts, **options)


guests = _table(
    "guests",
    key("id"),
    required("name", Text),
    required("picture", Text, server_default=""),
    required("seen_at", Double, server_default="0"),
)

tokens = _table("tokens", key("hash"), required("guest", Text, index=True))

device_links = _table(
    "device_links",
    key("guest"),
    required("hash", Text, unique=True),
    required("expires_at", Double),
)

rooms = _table(
    "rooms",
    key("code"),
    required("kind", Text),
    required("roster", Text, index=True),  # whose name and members it has: its own, or its parent's
    Column("owner", Text, index=True, unique=True),  # the guest whose own table it is, who so has one at most
    required("version", BigInteger),
    required("active_at", Double),
    Column("due", Double),
    required("format", Integer),
    required("state", Text),
    # For lists, which read no state. `size` is a table's rounds, or another room's entrants.
    required("phase", Text),
    required("size", Integer),
    # The versions at which its other rows last changed, so that a move need not read them again.
    required("roster_version", BigInteger, server_default="0"),
    required("absent_version", BigInteger, server_default="0"),  # or a challenge's attempts
    required("talk_version", BigInteger, server_default="0"),
    Index("ix_rooms_due", "due", sqlite_where=_RUNNING, postgresql_where=_RUNNING),
)

room_names = _table("room_names", key("code"), required("name", Text))

members = _table(
    "members",
    key("code"),
    key("id"),
    required("guest", Text, index=True),
    required("name", Text),
    required("label", Text),
    required("picture", Text),
    required("bot", Boolean),
    required("removed", Boolean),
    required("banned", Boolean),
    required("erased", Boolean),
    Column("alias_of", Text),
)

earlier_holders = _table(
    "earlier_holders",
    key("code"),
    key("member"),
    key("guest", index=True),
    required("lost_at", Double),
    required("until", Double),
    required("was_opener", Boolean),
    required("joined", Text),
    required("host_joined", Boolean),
    required("name", Text),
    required("removed", Boolean),
)

claims = _table(
    "claims",
    key("code"),
    key("guest", index=True),
    required("member", Text),
    required("asked_at", Double),
    Column("declined_at", Double),
    required("told", Boolean),
)

players = _table(
    "players",
    key("code"),
    key("member"),
    required("chips", BigInteger),
    required("bot", Boolean),
    required("rounds", Integer),
    required("wins", Integer),
    required("net", BigInteger),
    required("rebuys", Integer),
    required("match_rounds", Integer),
    required("match_score", BigInteger),
    required("matches", Integer),
    required("matches_won", Integer),
    required("colour", Integer),
)

rounds = _table(
    "rounds",
    key("code"),
    key("number", Integer),
    required("results", Text),
    required("record", Text),
)

plays = _table(
    "plays",
    key("code"),
    key("member"),
    key("number", Integer),
    key("seat", Integer),
    sqlite_with_rowid=False,
)

messages = _table(
    "messages",
    key("code"),
    key("number", Integer),
    required("member", Text),
    required("text", Text),
    required("key", Text),
)

matches = _table(
    "matches",
    key("code"),
    key("last_round", Integer),
    required("number", Integer),
    required("first_round", Integer),
    required("finished_at", Text),
    required("rules", Text),
    required("podium", Text),
    Index("ix_matches_number", "code", "number", unique=True),
)

sightings = _table(
    "sightings",
    key("code"),
    key("server"),  # random, and new at each start
    key("guest"),
    required("seen_at", Double),
    required("stamped_at", Double),
    sqlite_with_rowid=False,
)

attempts = _table(
    "attempts",
    key("code"),  # the challenge's
    key("member"),
    required("attempt", Text),
    required("finished", Boolean),
    required("cost", Integer),  # in hundredths of a chip
    required("decisions", Integer),
    required("mistakes", Integer),
    required("net", Integer),
    required("marks", Text),
)

dailies = _table("dailies", key("day"), required("code", Text))

finished_days = _table("finished_days", key("guest"), key("day"))

jobs = _table(
    "jobs",
    key("kind"),  # `erase` a guest, `erase later` a phone, or `drop` a table's history
    key("subject"),
    required("not_before", Double),
)

deleted_rooms = _table("deleted_rooms", key("code"), required("deleted_at", Double, index=True))

practice = _table(
    "practice",
    key("guest"),
    required("version", Integer),
    required("used_at", Double),
    required("state", Text),
)

facts = _table("facts", key("name"), required("value", Text))

Sequence("pulse", metadata=metadata)  # on PostgreSQL alone: see `store/postgres/liveness.py`

# What is deleted at once with a guest, and with a room. A room's history is left to a job.
OF_A_GUEST = (tokens, device_links, finished_days, practice)
OF_A_ROOM = (rooms, room_names, members, earlier_holders, claims, players, messages, sightings, attempts, dailies)
# Rebuilt after an erasure while every write waits, so they must stay small.
PERSONAL = (guests, members, earlier_holders, messages, room_names)
