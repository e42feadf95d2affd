"""The rows that only a table has: its players and its history."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection, Row, insert, update

from blackjack.game.round.record import RoundEnded
from blackjack.game.table.match import MatchEnded
from blackjack.game.table.state import Player, Table
from blackjack.store.db.database import Database
from blackjack.store.db.schema import matches, players, plays, rooms, rounds
from blackjack.store.db.writer import Write
from blackjack.store.rooms.format import to_json
from blackjack.store.rooms.rows import CODE, Rows

MARK_ABSENT = update(rooms).where(rooms.c.code == CODE).values(absent_version=rooms.c.version)
_ADD_MATCH = insert(matches)


class TableRows:
    def __init__(self, database: Database) -> None:
        self._players = Rows(database, players, Player)
        self._add_round = database.prepared(insert(rounds), rounds.columns.keys())
        self._add_play = database.prepared(insert(plays), plays.columns.keys())

    def read(self, connection: Connection, table: Table, row: Row[*tuple[Any, ...]], known: Table | None) -> Table:
        """Only what has changed since `known`."""
        if known and row.absent_version <= known.version:
            return replace(table, absent=known.absent)
        everyone = self._players.read(connection, table.code)
        return replace(table, absent={one.member: one for one in everyone if one.member not in table.seats})

    def changes(self, before: Table | None, table: Table, events: tuple[object, ...]) -> Iterator[Write]:
        code = table.code
        if before is None:
            yield self._players.setting(code, table.players())
            return
        if table.absent is not before.absent:
            yield from self._players.changes(code, before.players(), table.players())
            yield Write(MARK_ABSENT, [{"room": code}])
        elif changed := [seat.player for id_, seat in table.seats.items() if before.player(id_) is not seat.player]:
            yield self._players.setting(code, changed)
        for event in events:
            if isinstance(event, RoundEnded):
                key = {"code": code, "number": event.record.number}
                texts = {"record": to_json(event.record), "results": to_json(event.results)}
                yield Write(self._add_round, [key | texts])
                yield Write(self._add_play, [{**key, "member": one.guest, "seat": one.seat} for one in event.results])
            elif isinstance(event, MatchEnded):
                texts = {"rules": to_json(event.rules), "podium": to_json(event.podium)}
                yield Write(_ADD_MATCH, [{"code": code, **event._asdict(), **texts}])
