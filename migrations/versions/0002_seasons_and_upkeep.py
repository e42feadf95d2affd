"""Matches, bans, pictures, erasing, tournaments and practice."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_RUNNING = sa.text("due IS NOT NULL")


def upgrade() -> None:
    _add_columns()
    _add_tables()
    op.execute(sa.text("UPDATE guests SET seen_at = :now").bindparams(now=time.time()))
    if op.get_bind().dialect.name == "postgresql":
        op.execute("CREATE SEQUENCE pulse")


def _add_columns() -> None:
    op.add_column("guests", sa.Column("picture", sa.Text, nullable=False, server_default=""))
    op.add_column("guests", sa.Column("seen_at", sa.Double, nullable=False, server_default="0"))
    op.add_column("tables", sa.Column("tournament", sa.Text))
    op.add_column("tables", sa.Column("absent_version", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("tables", sa.Column("talk_version", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("members", sa.Column("banned", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("members", sa.Column("erased", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("members", sa.Column("matches", sa.Integer, nullable=False, server_default="0"))
    op.add_column("members", sa.Column("matches_won", sa.Integer, nullable=False, server_default="0"))
    op.add_column("members", sa.Column("colour", sa.Integer, nullable=False, server_default="0"))
    op.add_column("members", sa.Column("picture", sa.Text, nullable=False, server_default=""))
    op.add_column("messages", sa.Column("key", sa.Text, nullable=False, server_default=""))
    op.create_index("ix_tokens_guest", "tokens", ["guest"])
    op.create_index("ix_messages_guest", "messages", ["guest"])


def _add_tables() -> None:
    op.create_table(
        "matches",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("last_round", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("first_round", sa.Integer, nullable=False),
        sa.Column("finished_at", sa.Text, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("podium", sa.Text, nullable=False),
        sa.Index("ix_matches_number", "code", "number", unique=True),
    )
    op.create_table(
        "former_plays",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("guest", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "mentions",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("guest", sa.Text, primary_key=True, index=True),
    )
    op.create_table(
        "jobs",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("turn", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_table(
        "deleted_tables",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("deleted_at", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "tournaments",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("host", sa.Text, nullable=False, index=True),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("phase", sa.Text, nullable=False),
        sa.Column("entrants", sa.Integer, nullable=False),
        sa.Column("active_at", sa.Double, nullable=False, index=True),
        sa.Column("due", sa.Double),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Index("ix_tournaments_due", "due", sqlite_where=_RUNNING, postgresql_where=_RUNNING),
    )
    op.create_table(
        "entrants",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("guest", sa.Text, primary_key=True, index=True),
    )
    op.create_table(
        "practice",
        sa.Column("guest", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("used_at", sa.Double, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
