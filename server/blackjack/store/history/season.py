"""A table's seasons with their matches, titles and records, and what two of its members have in common."""

import copy
from collections import Counter
from functools import partial
from typing import NamedTuple

import msgspec
from cachetools import LRUCache
from sqlalchemy import Connection, intersect, select

from blackjack.game.room.commands import Overlap
from blackjack.game.rules.chips import to_tenths
from blackjack.game.table import match, seasons
from blackjack.game.table.match import Match, MatchEnded
from blackjack.game.table.merging import OverlapNeeded
from blackjack.game.table.state import Placing, Table
from blackjack.game.view.standings import standings_of
from blackjack.store.db.database import Database
from blackjack.store.db.schema import matches, plays, rounds
from blackjack.store.history.rounds import LAST_NUMBER, Rounds, read_results
from blackjack.store.history.season_records import Records, Tally
from blackjack.store.history.spans import match_starts, read_rules, spans_of
from blackjack.text.refusals import NotFound
from blackjack.text.sentences import sentence

_BATCH = 200

_read_podium = msgspec.json.Decoder(tuple[Placing, ...]).decode


class Counted(NamedTuple):
    holders: dict[str, str]
    rounds: int
    tally: Tally


class Season(NamedTuple):
    number: int
    matches: range
    first_round: int
    last_round: int
    closed: bool


class SeasonGuest(msgspec.Struct, frozen=True):
    guest: str
    titles: int
    matches: int


Tallies = LRUCache[tuple[str, int, bool], Counted]  # by table, season, and whether that is closed


class Seasons:
    def __init__(self, database: Database, table: Table, tallies: Tallies) -> None:
        self._database = database
        self._table = table
        self._tallies = tallies
        self._rounds = Rounds(database, table)

    @property
    def count(self) -> int:
        """With the one that is open, which is the last."""
        return seasons.open_season(self._table)

    async def numbered(self, number: int) -> Season:
        """Rounds outside a kept match count towards the season of the next."""
        if not 1 <= number <= self.count:
            raise NotFound(sentence("This table has no season with that number."))
        kept = seasons.matches_of(self._table, number)
        closed = number < self.count
        first = (await self.match(kept.start - 1)).last_round + 1 if number > 1 else 1
        last = (await self.match(kept[-1])).last_round if closed else self._table.rounds_played
        return Season(number, kept, first, last, closed)

    async def titles(self, season: Season) -> list[SeasonGuest]:
        """Of all on its podiums who are not banned: most titles first, and then the best sum of scores."""
        return await self._database.read(partial(_titles, self._table, season.matches))

    async def matches(self, before: int = LAST_NUMBER, limit: int = 50) -> list[Match]:
        """Newest first, with each guest as the table shows them now."""
        table = self._table
        kept = await self._database.read(partial(_matches, table, max(0, min(before, table.matches_played + 1)), limit))
        return [match.as_shown(one, table) for one in kept]

    async def match(self, number: int) -> Match:
        for found in await self.matches(number + 1, limit=1):
            if found.number == number:
                return found
        raise NotFound(sentence("This table has no finished match with that number. Look at its season."))

    async def records(self, season: Season) -> Records:
        """Reads only the rounds played since it was last asked, in batches on a reader's thread."""
        table = self._table
        holders = self._rounds.holders
        key = (table.code, season.number, season.closed)
        counted = self._tallies.get(key)
        if counted is None or not counted.holders.items() <= holders.items():
            counted = Counted(holders, season.first_round - 1, Tally())
        tally = copy.deepcopy(counted.tally)
        for first in range(counted.rounds + 1, season.last_round + 1, _BATCH):
            await self._database.read(partial(self._count, tally, first, min(first + _BATCH - 1, season.last_round)))
        self._tallies[key] = Counted(holders, max(counted.rounds, season.last_round), tally)
        return tally.records(standings_of(table))

    def _count(self, tally: Tally, first: int, last: int, connection: Connection) -> None:
        starts = set(match_starts(connection, self._table, first, last))
        for span in spans_of(connection, self._table, first, last):
            for results in self._rounds.results(connection, span.first, span.last):
                tally.count(results, betting=span.rules.betting, new_match=results[0].number in starts)


def overlap_of(needed: OverlapNeeded, connection: Connection) -> Overlap:
    table = needed.table

    def has_both(members: set[str]) -> bool:
        return all(members.intersection(ids) for ids in needed.ids)

    played = [select(plays.c.number).filter_by(code=table.code).where(plays.c.member.in_(ids)) for ids in needed.ids]
    query = select(rounds.c.number, rounds.c.results).filter_by(code=table.code)
    together = connection.execute(query.where(rounds.c.number.in_(intersect(*played)))).all()
    won = [number for number, text in together if has_both({one.guest for one in read_results(text) if one.won})]
    podiums = [kept.podium for kept in _matches(table, LAST_NUMBER, None, connection)]
    return Overlap(
        rounds=len(together),
        wins=len(won),
        match_rounds=sum(number >= table.match_first_round for number, _ in together),
        match_wins=sum(number >= table.match_first_round for number in won),
        matches=sum(has_both({placing.member for placing in podium}) for podium in podiums),
        matches_won=sum(has_both(match.champions(podium, table)) for podium in podiums),
        as_of=needed.as_of,
    )


def _titles(table: Table, numbers: range, connection: Connection) -> list[SeasonGuest]:
    titles: Counter[str] = Counter()
    podiums: Counter[str] = Counter()
    scores: Counter[str] = Counter()
    query = select(matches.c.podium).filter_by(code=table.code)
    for text in connection.scalars(query.where(matches.c.number.between(numbers.start, numbers.stop - 1))):
        podium = _read_podium(text)
        titles.update({table.roster[id_].id for id_ in match.champions(podium, table)})
        podiums.update({table.roster[placing.member].id for placing in podium})
        for placing in podium:
            scores[table.roster[placing.member].id] += to_tenths(placing.score)
    ranked = [table.roster[id_] for id_ in podiums if not table.roster[id_].banned]
    ranked.sort(key=lambda member: (-titles[member.id], -scores[member.id], member.shown_label))
    return [SeasonGuest(member.guest, titles[member.id], podiums[member.id]) for member in ranked]


def _matches(table: Table, before: int, limit: int | None, connection: Connection) -> list[MatchEnded]:
    query = select(*matches.c[MatchEnded._fields]).filter_by(code=table.code).where(matches.c.number < before)
    found = connection.execute(query.order_by(matches.c.number.desc()).limit(limit))
    return [MatchEnded._make([*numbers, read_rules(rules), _read_podium(podium)]) for *numbers, rules, podium in found]
