"""Format 3: tables and tournaments become rooms, and a name is stored once, in its member's row."""

import sqlalchemy as sa
from alembic import op
from blackjack.migrations.format_2 import conversion  # type: ignore[import-not-found]

from blackjack.store.db.columns import each, key, required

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


def _add_rooms() -> None:
    op.create_table(
        "rooms",
        key("code"),
        required("roster", sa.Text, index=True),
        sa.Column("owner", sa.Text, index=True, unique=True),
        *each(sa.Text, "kind", "phase"),
        required("version", sa.BigInteger),
        *each(sa.Integer, "format", "size"),
        required("active_at", sa.Double),
        sa.Column("due", sa.Double),
        *each(sa.BigInteger, "roster_version", "absent_version", "talk_version", server_default="0"),
        required("state", sa.Text),
        sa.Index("ix_rooms_due", "due", sqlite_where=_RUNNING, postgresql_where=_RUNNING),
    )
    op.create_table(
        "sightings", key("code"), key("server"), required("stamped_at", sa.Double), required("seen", sa.Text)
    )
    op.create_table("room_names", key("code"), required("name", sa.Text))
    op.create_table("deleted_rooms", key("code"), required("deleted_at", sa.Double, index=True))


def _add_rosters() -> None:
    op.create_table(
        "members",
        key("code"),
        key("id"),
        required("guest", sa.Text, index=True),
        *each(sa.Text, "name", "label", "picture"),
        *each(sa.Boolean, "bot", "removed", "banned", "erased"),
        sa.Column("alias_of", sa.Text),
    )
    op.create_table(
        "earlier_holders",
        key("code"),
        key("member"),
        key("guest", index=True),
        *each(sa.Double, "lost_at", "until"),
        *each(sa.Boolean, "was_opener", "renamed"),
    )
    op.create_table(
        "claims",
        key("code"),
        key("guest", index=True),
        required("member", sa.Text),
        required("asked_at", sa.Double),
        sa.Column("declined_at", sa.Double),
        required("told", sa.Boolean),
    )


def _add_players_talk_and_jobs() -> None:
    op.create_table(
        "players",
        key("code"),
        key("member"),
        *each(sa.BigInteger, "chips", "net", "match_score"),
        required("bot", sa.Boolean),
        *each(sa.Integer, *_TOTALS),
    )
    op.create_table(
        "messages",
        key("code"),
        key("number", sa.Integer),
        *each(sa.Text, "member", "text", "key"),
    )
    op.create_table("jobs", key("kind"), key("subject"), required("not_before", sa.Double))


def _add_challenges() -> None:
    op.create_table(
        "attempts",
        key("code"),
        key("member"),
        *each(sa.Text, "attempt", "marks"),
        required("finished", sa.Boolean),
        *each(sa.Integer, "cost", "decisions", "mistakes", "net"),
    )
    op.create_table("dailies", key("day"), required("code", sa.Text))
    op.create_table("finished_days", key("guest"), key("day"))
