"""A table's rounds in runs: by match, and by the rules that they were played under."""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, Row, select

from blackjack.game.rules.rules import Rules
from blackjack.game.table.state import Table
from blackjack.store.db.errors import log
from blackjack.store.db.schema import matches, rounds
from blackjack.store.rooms.format import unreadable

_NEIGHBOURS = 3


class Span(NamedTuple):
    first: int
    last: int
    rules: Rules


class Head(msgspec.Struct):
    finished_at: datetime
    rules: Rules


read_rules = msgspec.json.Decoder(Rules).decode
_read_head = msgspec.json.Decoder(Head).decode


def head_of(connection: Connection, code: str, number: int) -> Head:
    """A damaged round borrows the next one's, so that it spoils no page but its own."""
    later = select(rounds.c.record).filter_by(code=code).where(rounds.c.number >= number).order_by(rounds.c.number)
    earlier = select(rounds.c.record).filter_by(code=code, number=number - 1)
    for query in (later.limit(_NEIGHBOURS), earlier):
        for record in connection.scalars(query).all():
            with suppress(msgspec.DecodeError):
                return _read_head(record)
    log.error("Round %s of table %s cannot be read.", number, code)
    raise unreadable()


def match_starts(connection: Connection, table: Table, first: int, last: int) -> list[int]:
    """The first round of the running match, and of each kept one that has a round in that range."""
    return [*(row.first_round for row in matches_over(connection, table.code, first, last)), table.match_first_round]


def spans_of(connection: Connection, table: Table, first: int, last: int) -> list[Span]:
    return (_by_round if table.own else _by_match)(connection, table.code, first, last)


def _by_round(connection: Connection, code: str, first: int, last: int) -> list[Span]:
    """At a guest's own table, any round may have had other rules than the one before."""
    query = select(rounds.c.number, rounds.c.record).filter_by(code=code).where(rounds.c.number.between(first, last))
    spans: list[Span] = []
    for number, record in connection.execute(query.order_by(rounds.c.number)):
        try:
            rules = _read_head(record).rules
        except msgspec.DecodeError:
            rules = head_of(connection, code, number).rules
        start = spans.pop().first if spans and spans[-1].rules == rules else number
        spans.append(Span(start, number, rules))
    return spans


def _by_match(connection: Connection, code: str, first: int, last: int) -> list[Span]:
    """Rounds outside a kept match are the running match's or the first release's, and each lot had one set of rules."""
    spans: list[Span] = []

    def add(end: int, rules: Rules | None = None) -> None:
        start = spans[-1].last + 1 if spans else first
        if start <= end:
            rules = rules or head_of(connection, code, start).rules
            if spans and spans[-1].rules == rules:
                start = spans.pop().first
            spans.append(Span(start, end, rules))

    for match in matches_over(connection, code, first, last):
        add(match.first_round - 1)
        add(min(match.last_round, last), read_rules(match.rules))
    add(last)
    return spans


def matches_over(connection: Connection, code: str, first: int, last: int) -> list[Row[int, int, int, str]]:
    """The kept matches that have a round in that range."""
    query = select(*matches.c["number", "first_round", "last_round", "rules"]).filter_by(code=code)
    query = query.order_by(matches.c.last_round)
    inside = connection.execute(query.where(matches.c.last_round >= first, matches.c.last_round < last)).all()
    closing = connection.execute(query.where(matches.c.last_round >= last).limit(1)).all()
    return [row for row in (*inside, *closing) if row.first_round <= last]
