"""The rows that only a tournament has: what its hosts have typed, which lies among the messages."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection, Row

from blackjack.game.table.state import Said
from blackjack.store.db.database import Database
from blackjack.store.db.schema import messages
from blackjack.store.db.writer import Write
from blackjack.store.rooms.rows import Rows
from blackjack.store.rooms.tables import MARK_TALK
from blackjack.tournament.state import Tournament


class TournamentRows:
    def __init__(self, database: Database) -> None:
        self._texts = Rows(database, messages, Said, messages.c.number)

    def read(
        self, connection: Connection, tournament: Tournament, row: Row[*tuple[Any, ...]], known: Tournament | None
    ) -> Tournament:
        if known and row.talk_version <= known.version:
            return replace(tournament, texts=known.texts)
        return replace(tournament, texts=tuple(self._texts.read(connection, tournament.code)))

    def changes(self, before: Tournament | None, tournament: Tournament, _: object) -> Iterator[Write]:
        old = before.texts if before else ()
        if tournament.texts != old:
            yield from self._texts.changes(tournament.code, old, tournament.texts)
            yield Write(MARK_TALK, [{"room": tournament.code}])
