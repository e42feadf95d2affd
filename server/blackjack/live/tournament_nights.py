"""Each entrant's night at each table of a finished tournament."""

import asyncio
from collections import defaultdict
from functools import partial

from blackjack.coach.judging.awards import Sitting
from blackjack.coach.judging.recap import Night, nights_at
from blackjack.coach.service import Coach
from blackjack.store.db.database import Database
from blackjack.store.history.rounds import whole_tables
from blackjack.tournament.state import Tournament


class TournamentNights:
    """They are worked out once for all who ask, and kept by member, so that they follow who holds each."""

    def __init__(self, database: Database, coach: Coach) -> None:
        self._database = database
        self._coach = coach
        self._working = asyncio.Lock()
        self._by_table: dict[str, dict[str, Night]] | None = None

    async def by_guest(self, tournament: Tournament) -> dict[str, list[Sitting]]:
        async with self._working:
            if self._by_table is None:
                tables = await self._database.read(partial(whole_tables, tournament.children))
                nights = await self._coach.over_rounds(nights_at, stretches=[*tables.values()])
                self._by_table = dict(zip(tables, nights, strict=True))
        sittings = defaultdict(list)
        for table, by_member in self._by_table.items():
            for member, night in by_member.items():
                if not tournament.roster[member].banned:  # they keep a place that they won, but get no award
                    sittings[tournament.roster[member].guest].append(Sitting(table, night))
        return dict(sittings)
