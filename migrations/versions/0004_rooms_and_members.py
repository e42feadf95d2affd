"""Format 3: tables and tournaments become rooms, and a name is stored once, in its member's row."""

import sqlalchemy as sa
from alembic import op
from blackjack.migrations.format_2 import conversion  # type: ignore[import-not-found]

revision = "0004"
down_revision = "0003"

_RUNNING = sa.text("due IS NOT NULL")
_TOTALS = ("rounds", "wins", "rebuys", "match_rounds", "matches", "matches_won", "colour")


def upgrade() -> None:
    rooms = conversion.Conversion(op.get_bind())
    for table in ("members", "messages", "jobs", "deleted_tables", "former_plays", "mentions", "entrants"):
        op.drop_table(table)
    op.execute("ALTER TABLE plays RENAME COLUMN guest TO member")
    _add_rooms()
    _add_rosters()
    _add_players_talk_and_jobs()
    _add_challenges()
    rooms.run()
    op.drop_table("tables")
    op.drop_table("tournaments")


def _key(name: str, index: bool = False) -> sa.Column[str]:
    return sa.Column(name, sa.Text, primary_key=True, index=index)


def _each(kind: type[sa.types.TypeEngine[object]] | type, *names: str) -> list[sa.Column[object]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _add_rooms() -> None:
    marks = ("roster_version", "absent_version", "talk_version")
    op.create_table(
        "rooms",
        _key("code"),
        sa.Column("roster", sa.Text, nullable=False, index=True),
        sa.Column("owner", sa.Text, index=True, unique=True),
        *_each(sa.Text, "kind", "phase"),
        *_each(sa.BigInteger, "version"),
        *_each(sa.Integer, "format", "size"),
        *_each(sa.Double, "active_at"),
        sa.Column("due", sa.Double),
        *(sa.Column(name, sa.BigInteger, nullable=False, server_default="0") for name in marks),
        *_each(sa.Text, "state"),
        sa.Index("ix_rooms_due", "due", sqlite_where=_RUNNING, postgresql_where=_RUNNING),
    )
    op.create_table("sightings", _key("code"), _key("server"), *_each(sa.Double, "stamped_at"), *_each(sa.Text, "seen"))
    op.create_table("room_names", _key("code"), *_each(sa.Text, "name"))
    op.create_table("deleted_rooms", _key("code"), sa.Column("deleted_at", sa.Double, nullable=False, index=True))


def _add_rosters() -> None:
    op.create_table(
        "members",
        _key("code"),
        _key("id"),
        sa.Column("guest", sa.Text, nullable=False, index=True),
        *_each(sa.Text, "name", "label", "picture"),
        *_each(sa.Boolean, "bot", "removed", "banned", "erased"),
        sa.Column("alias_of", sa.Text),
    )
    op.create_table(
        "earlier_holders",
        _key("code"),
        _key("member"),
        _key("guest", index=True),
        *_each(sa.Double, "lost_at", "until"),
        *_each(sa.Boolean, "was_opener", "renamed"),
    )
    op.create_table(
        "claims",
        _key("code"),
        _key("guest", index=True),
        *_each(sa.Text, "member"),
        *_each(sa.Double, "asked_at"),
        sa.Column("declined_at", sa.Double),
        *_each(sa.Boolean, "told"),
    )


def _add_players_talk_and_jobs() -> None:
    op.create_table(
        "players",
        _key("code"),
        _key("member"),
        *_each(sa.BigInteger, "chips", "net", "match_score"),
        *_each(sa.Boolean, "bot"),
        *_each(sa.Integer, *_TOTALS),
    )
    op.create_table(
        "messages",
        _key("code"),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        *_each(sa.Text, "member", "text", "key"),
    )
    op.create_table("jobs", _key("kind"), _key("subject"), *_each(sa.Double, "not_before"))


def _add_challenges() -> None:
    op.create_table(
        "attempts",
        _key("code"),
        _key("member"),
        *_each(sa.Text, "attempt", "marks"),
        *_each(sa.Boolean, "finished"),
        *_each(sa.Integer, "cost", "decisions", "mistakes", "net"),
    )
    op.create_table("dailies", _key("day"), *_each(sa.Text, "code"))
    op.create_table("finished_days", _key("guest"), _key("day"))
