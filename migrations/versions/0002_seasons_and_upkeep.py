"""Matches, bans, pictures, erasing, tournaments and practice."""

import json
import time
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

from blackjack.store.db.progress import progress

revision = "0002"
down_revision = "0001"

_RUNNING = sa.text("due IS NOT NULL")


def upgrade() -> None:
    _add_columns()
    _add_tables()
    _keep_podiums_on_show()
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


def _keep_podiums_on_show() -> None:
    """Each becomes its table's match 1. This spells out both formats, since the game's classes will go on changing."""
    codes = op.get_bind().scalars(sa.text("SELECT code FROM tables WHERE format = 1")).all()
    for done, code in enumerate(codes, 1):
        with suppress(ValueError, KeyError, TypeError):  # a row that was unreadable stays so
            _keep_podium(code)
        progress("Podiums", done, len(codes))


def _keep_podium(code: str) -> None:
    def run(statement: str, **values: object) -> sa.CursorResult[Any]:
        return op.get_bind().execute(sa.text(statement), {"code": code, **values})

    table = json.loads(run("SELECT state FROM tables WHERE code = :code").scalar_one())
    played = table["match_played"]
    last = table["rounds_played"]
    if not (table["finished"] and played):
        return
    record = json.loads(
        run("SELECT record FROM rounds WHERE code = :code AND number = :last", last=last).scalar() or ""
    )
    counted = "SELECT guest, label, bot, match_score FROM members WHERE code = :code AND match_rounds * 2 >= :played"
    ranked = sorted(run(counted, played=played), key=lambda member: (-member.match_score, member.label))
    scores = [member.match_score for member in ranked]
    podium = [(scores.index(member.match_score) + 1, member.guest, _chips(member.match_score)) for member in ranked]
    is_title = sum(not member.bot for member in ranked) >= 2
    titles = {guest: int(is_title and place == 1) for place, guest, _ in podium}

    for guest in titles.keys() & table["seats"].keys():
        table["seats"][guest]["member"] |= {"matches": 1, "matches_won": titles[guest]}
    table["matches_played"] = 1
    table["podium"] = [{"place": place, "guest": guest, "label": "", "score": score} for place, guest, score in podium]
    run(
        "INSERT INTO matches (code, number, first_round, last_round, finished_at, rules, podium) "
        "VALUES (:code, 1, :first, :last, :finished_at, :rules, :podium)",
        first=last - played + 1,
        last=last,
        finished_at=record["finished_at"],
        rules=_json(table["rules"]),
        podium=_json(podium),
    )
    for guest, won in titles.items():
        run(
            "UPDATE members SET matches = 1, matches_won = :won WHERE code = :code AND guest = :guest",
            guest=guest,
            won=won,
        )
    run("UPDATE tables SET format = 2, state = :state WHERE code = :code", state=_json(table))


def _chips(tenths: int) -> float:
    return tenths / 10 if tenths % 10 else tenths // 10


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
