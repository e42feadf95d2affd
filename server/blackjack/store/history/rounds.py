"""A table's finished rounds. They are stored by member, and leave here under each member's present guest and name."""

from bisect import bisect_left
from collections.abc import AsyncIterator, Callable, Iterable
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, select

from blackjack.coach.judging.mistakes import Stretch
from blackjack.game.cards.deck import DECK
from blackjack.game.round.record import Record, Result, as_shown
from blackjack.game.rules.side_bets import PAYS
from blackjack.game.table.state import Table
from blackjack.store.db.database import Database
from blackjack.store.db.schema import plays, rounds
from blackjack.store.history.spans import head_of, match_starts, matches_over, spans_of
from blackjack.store.rooms.format import to_json
from blackjack.text.refusals import NotFound
from blackjack.text.sentences import sentence

LAST_NUMBER = 2**31 - 1  # the most that a round's column holds
EVENING_GAP = 6 * 60 * 60
_BATCH = 100
_CARDS = frozenset(DECK)

_read_record = msgspec.json.Decoder(Record).decode
read_results = msgspec.json.Decoder(list[Result]).decode


class StoredRound(NamedTuple):
    number: int
    record: Record | None  # None if it is too damaged to show
    content: Record | str  # for a download: as it is stored, if it can't even be read

    @property
    def json(self) -> str:
        return self.content if isinstance(self.content, str) else to_json(self.content)


Wanted = Callable[[Record], bool]


def whole_tables(codes: Iterable[str], connection: Connection) -> dict[str, Stretch]:
    """Of those that have played, each under one set of rules. Here the results stay under their members' ids."""
    tables = {}
    for code in codes:
        query = select(rounds.c.results).filter_by(code=code).order_by(rounds.c.number)
        if results := connection.scalars(query).all():
            tables[code] = Stretch(head_of(connection, code, 1).rules, results)
    return tables


class Rounds:
    """Up to the last that this version of the table has played."""

    def __init__(self, database: Database, table: Table) -> None:
        self._database = database
        self._table = table
        self._code = table.code

    @cached_property
    def holders(self) -> dict[str, str]:
        roster = self._table.roster
        return {id_: roster[id_].guest for id_ in roster.members}

    async def numbered(self, number: int) -> StoredRound:
        if found := await self.among([number]):
            return found[0]
        raise NotFound(sentence("This table has no finished round with that number. Look in its history."))

    async def among(self, numbers: Iterable[int], wanted: Wanted | None = None) -> list[StoredRound]:
        """Those of them that there are, newest first."""
        played = [number for number in numbers if 1 <= number <= self._table.rounds_played]
        query = select(rounds.c.number, rounds.c.record).filter_by(code=self._code).where(rounds.c.number.in_(played))

        def read(connection: Connection) -> list[StoredRound]:
            found = [self._shown(*row) for row in connection.execute(query.order_by(rounds.c.number.desc()))]
            return [one for one in found if one.record and wanted(one.record)] if wanted else found

        return await self._database.glance(read)

    async def before(
        self, number: int, limit: int, guest: str | None = None, wanted: Wanted | None = None
    ) -> list[StoredRound]:
        """Newest first."""
        if wanted:
            return await self._search(1, number - 1, limit, guest, wanted, newest=True)
        return await self.among(await self._numbers(1, number - 1, limit, guest, newest=True))

    async def newer_page(
        self, after: int, limit: int, guest: str | None = None, wanted: Wanted | None = None
    ) -> int | None:
        """The `before` of the page just above round `after`."""
        if wanted:
            found = await self._search(after + 1, LAST_NUMBER, limit, guest, wanted, newest=False)
            return found[-1].number + 1 if found else None
        numbers = await self._numbers(after + 1, LAST_NUMBER, limit, guest, newest=False)
        return numbers[-1] + 1 if numbers else None

    async def latest_of(self, guest: str, limit: int) -> list[int]:
        return await self._numbers(1, LAST_NUMBER, limit, guest, newest=True)

    async def batches(self, guest: str | None = None, size: int = _BATCH) -> AsyncIterator[list[StoredRound]]:
        """Oldest first. No connection is held between batches, however slow the reader."""
        first = 1
        while numbers := await self._numbers(first, LAST_NUMBER, size, guest, newest=False):
            if batch := await self.among(numbers):  # or the table has been deleted meanwhile
                yield batch[::-1]
            first = numbers[-1] + 1

    async def stretches(self, first: int, last: int) -> list[Stretch]:
        """Those rounds as the recap takes them: oldest first, in runs that had the same rules."""

        def read(connection: Connection) -> list[Stretch]:
            return [
                Stretch(span.rules, [*map(to_json, self.results(connection, span.first, span.last))])
                for span in spans_of(connection, self._table, first, last)
            ]

        return await self._database.read(read)

    def results(self, connection: Connection, first: int, last: int) -> list[list[Result]]:
        query = select(rounds.c.results).filter_by(code=self._code).where(rounds.c.number.between(first, last))
        holders = self.holders
        return [
            [replace(result, guest=holders.get(result.guest, result.guest)) for result in read_results(text)]
            for text in connection.scalars(query.order_by(rounds.c.number))
        ]

    async def match_numbers(self, first: int, last: int) -> dict[int, int]:
        """By round. Those from before the first match that was kept are in none."""
        table = self._table
        last = min(last, table.rounds_played)
        if first > last:
            return {}
        kept = await self._database.read(lambda connection: matches_over(connection, table.code, first, last))
        ranges = [*(match[:3] for match in kept), (table.match_number, table.match_first_round, last)]
        return {round_: number for number, a, b in ranges for round_ in range(max(a, first), min(b, last) + 1)}

    async def match_starts(self, first: int, last: int) -> list[int]:
        return await self._database.read(lambda connection: match_starts(connection, self._table, first, last))

    async def tonight(self) -> int:
        """The first round after the last long gap."""

        def read(connection: Connection) -> int:
            def finished_at(number: int) -> float:
                return head_of(connection, self._code, number).finished_at.timestamp()

            first = max(self._table.rounds_played, 1)
            while first > 1:
                earlier = 1 + bisect_left(range(1, first + 1), finished_at(first) - EVENING_GAP, key=finished_at)
                if earlier >= first:
                    break
                first = earlier
            return first

        return await self._database.read(read)

    async def _search(
        self, first: int, last: int, limit: int, guest: str | None, wanted: Wanted, newest: bool
    ) -> list[StoredRound]:
        """From one end of the range, a batch at a time, until it has enough."""
        found: list[StoredRound] = []
        while len(found) < limit and (numbers := await self._numbers(first, last, _BATCH, guest, newest)):
            batch = await self.among(numbers, wanted)
            found += batch if newest else batch[::-1]
            first, last = (first, numbers[-1] - 1) if newest else (numbers[-1] + 1, last)
        return found[:limit]

    async def _numbers(self, first: int, last: int, limit: int, guest: str | None, newest: bool) -> list[int]:
        first, last = max(first, 1), min(last, self._table.rounds_played)
        if first > last:
            return []
        if guest is None:
            return list((range(last, first - 1, -1) if newest else range(first, last + 1))[:limit])
        order = plays.c.number.desc() if newest else plays.c.number
        numbers: set[int] = set()
        for member in (id_ for id_, holder in self.holders.items() if holder == guest):
            theirs = select(plays.c.number).filter_by(code=self._code, member=member).distinct()
            within = theirs.where(plays.c.number.between(first, last)).limit(limit)
            numbers.update(await self._database.column(within.order_by(order)))
        return sorted(numbers, reverse=newest)[:limit]

    def _shown(self, number: int, stored: str) -> StoredRound:
        try:
            record = as_shown(_read_record(stored), self._table.roster)
        except msgspec.DecodeError:
            return StoredRound(number, None, stored)
        return StoredRound(number, record if _can_be_shown(record) else None, record)


def _can_be_shown(record: Record) -> bool:
    try:
        datetime.fromisoformat(record.finished_at)
    except ValueError:
        return False
    hands = [record.house.cards, *(hand.cards for guest in record.guests for hand in guest.hands)]
    sides = [(name, side.hit) for guest in record.guests for name, side in guest.side_bets.items()]
    return all(map(_CARDS.issuperset, hands)) and all(hit is None or hit in PAYS[name] for name, hit in sides)
