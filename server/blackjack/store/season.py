"""A table's kept matches, and its records."""

import copy
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache
from sqlalchemy import Connection, select

from blackjack.game.errors import NotFound
from blackjack.game.match import Match
from blackjack.game.sentences import sentence
from blackjack.game.table import Table
from blackjack.store import format
from blackjack.store.corrections import LAST_NUMBER, Corrections
from blackjack.store.database import Database
from blackjack.store.feats import Feat as Feat
from blackjack.store.feats import Records as Records
from blackjack.store.feats import Tally
from blackjack.store.schema import matches, tables
from blackjack.store.spans import match_ranges, results_between, spans_of

_BATCH = 200


class _Counted(NamedTuple):
    absent_version: int  # which changes with each reassignment
    rounds: int
    tally: Tally


class Season:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._counted: LRUCache[str, _Counted] = LRUCache(500)

    async def matches(self, table: Table, before: int = LAST_NUMBER, limit: int = 50) -> list[Match]:
        """Newest first, with each guest as the table shows them now."""
        return await self._database.read(partial(_matches, table, max(0, min(before, LAST_NUMBER)), limit))

    async def match(self, table: Table, number: int) -> Match:
        for found in await self.matches(table, number + 1, limit=1):
            if found.number == number:
                return found
        raise NotFound(sentence("This table has no finished match with that number. Look at its season."))

    async def records(self, table: Table) -> Records:
        """Reads only the rounds played since it was last asked, in batches on a reader's thread."""
        absent_version = await self._database.value(select(tables.c.absent_version).filter_by(code=table.code))
        counted = self._counted.get(table.code)
        if counted is None or counted.absent_version != absent_version:
            counted = _Counted(absent_version, 0, Tally())
        tally = copy.copy(counted.tally)
        for first in range(counted.rounds + 1, table.rounds_played + 1, _BATCH):
            last = min(first + _BATCH - 1, table.rounds_played)
            await self._database.read(partial(_count, tally, table, first, last))
        self._counted[table.code] = _Counted(absent_version, max(counted.rounds, table.rounds_played), tally)
        return tally.records(table)


def _matches(table: Table, before: int, limit: int, connection: Connection) -> list[Match]:
    corrections = Corrections(connection, table.code)
    query = select(matches).filter_by(code=table.code).where(matches.c.number < before)
    return [
        format.match_from(table, row, corrections.moved(row.last_round, row.podium))
        for row in connection.execute(query.order_by(matches.c.number.desc()).limit(limit))
    ]


def _count(tally: Tally, table: Table, first: int, last: int, connection: Connection) -> None:
    starts = {table.match_first_round, *(start for _, start, _ in match_ranges(connection, table.code, first, last))}
    for span in spans_of(connection, table.code, first, last):
        for text in results_between(connection, table.code, span.first, span.last):
            results = format.read_results(text)
            tally.count(results, betting=span.rules.betting, new_match=results[0].number in starts)
