"""Matches, bans, pictures, erasing, tournaments and practice."""

import json
import time
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

from blackjack.store.db.columns import each, key, required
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
    op.add_column("guests", required("picture", sa.Text, server_default=""))
    op.add_column("guests", required("seen_at", sa.Double, server_default="0"))
    op.add_column("tables", sa.Column("tournament", sa.Text))
    op.add_column("tables", required("absent_version", sa.BigInteger, server_default="0"))
    op.add_column("tables", required("talk_version", sa.BigInteger, server_default="0"))
    op.add_column("members", required("banned", sa.Boolean, server_default=sa.false()))
    op.add_column("members", required("erased", sa.Boolean, server_default=sa.false()))
    op.add_column("members", required("matches", sa.Integer, server_default="0"))
    op.add_column("members", required("matches_won", sa.Integer, server_default="0"))
    op.add_column("members", required("colour", sa.Integer, server_default="0"))
    op.add_column("members", required("picture", sa.Text, server_default=""))
    op.add_column("messages", required("key", sa.Text, server_default=""))
    op.create_index("ix_tokens_guest", "tokens", ["guest"])
    op.create_index("ix_messages_guest", "messages", ["guest"])


def _add_tables() -> None:
    op.create_table(
        "matches",
        key("code"),
        key("last_round", sa.Integer),
        *each(sa.Integer, "number", "first_round"),
        *each(sa.Text, "finished_at", "rules", "podium"),
        sa.Index("ix_matches_number", "code", "number", unique=True),
    )
    op.create_table(
        "former_plays",
        key("code"),
        key("guest"),
        key("number", sa.Integer),
        key("seat", sa.Integer),
        sqlite_with_rowid=False,
    )
    op.create_table("mentions", key("code"), key("guest", index=True))
    op.create_table("jobs", key("kind"), key("subject"), key("turn", sa.BigInteger), required("state", sa.Text))
    op.create_table("deleted_tables", key("code"), required("deleted_at", sa.Double, index=True))
    op.create_table(
        "tournaments",
        key("code"),
        required("name", sa.Text),
        required("host", sa.Text, index=True),
        required("version", sa.BigInteger),
        required("phase", sa.Text),
        required("entrants", sa.Integer),
        required("active_at", sa.Double, index=True),
        sa.Column("due", sa.Double),
        required("format", sa.Integer),
        required("state", sa.Text),
        sa.Index("ix_tournaments_due", "due", sqlite_where=_RUNNING, postgresql_where=_RUNNING),
    )
    op.create_table("entrants", key("code"), key("guest", index=True))
    op.create_table(
        "practice",
        key("guest"),
        required("version", sa.Integer),
        required("used_at", sa.Double),
        required("state", sa.Text),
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
