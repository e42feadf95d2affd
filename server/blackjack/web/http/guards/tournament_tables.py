"""A tournament's tables play on by themselves, so an address may have only so many running.

They are charged to the address that started or resumed the tournament, until it is paused, over or deleted.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from cachetools import FIFOCache

from blackjack.live.rooms import Rooms
from blackjack.live.tournament_room import TournamentRoom
from blackjack.store.db.errors import Unreadable
from blackjack.text.refusals import NotFound, SlowDown
from blackjack.text.sentences import sentence
from blackjack.tournament.seating import opening_sizes
from blackjack.tournament.view import TournamentView

MOST_PER_ADDRESS = 60
_TOURNAMENTS_KEPT = 10_000


class TournamentTables:
    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._payers: FIFOCache[str, str] = FIFOCache(_TOURNAMENTS_KEPT)  # by the tournament's code
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def admitting(self, rooms: Rooms, room: TournamentRoom, action: str, address: str) -> AsyncIterator[None]:
        """Goes around an action. Those that can add tables are taken one at a time, so that none slips past."""
        if not self._enabled or action not in ("start", "resume", "enter"):
            yield
            return
        code = room.code
        async with self._locks.setdefault(("tournament", code), asyncio.Lock()):
            tournament = room.view(None)
            wanted = _tables_after(action, tournament)
            if wanted <= _running(tournament):
                yield
                return
            payer = self._payers.get(code, address) if action == "enter" else address
            async with self._locks.setdefault(("payer", payer), asyncio.Lock()):
                if wanted + await self._charged_to(payer, rooms, besides=code) > MOST_PER_ADDRESS:
                    raise SlowDown(
                        sentence("Too many tournament tables are running from one address. Pause another tournament.")
                    )
                yield
                self._payers[code] = payer

    async def _charged_to(self, address: str, rooms: Rooms, besides: str) -> int:
        charged = 0
        for code in [code for code, payer in self._payers.items() if payer == address and code != besides]:
            running = 0
            with suppress(NotFound, Unreadable):
                running = _running((await rooms.get(TournamentRoom, code)).view(None))
            if not running:
                self._payers.pop(code, None)
            charged += running
        return charged


def _running(tournament: TournamentView) -> int:
    is_running = tournament.phase in ("playing", "break") and not tournament.paused
    return _needed(tournament) if is_running else 0


def _tables_after(action: str, tournament: TournamentView) -> int:
    """Nothing for an action that sets no table going."""
    if action == "enter" and tournament.open_floor:
        is_full = all(len(table.guests) >= tournament.rules.seats for table in tournament.tables)
        return _running(tournament) and _running(tournament) + is_full
    if action == "enter":
        return _needed(tournament, newcomers=1) if _running(tournament) and tournament.stage < tournament.stages else 0
    sets_going = tournament.phase == "lobby" if action == "start" else tournament.paused
    return _needed(tournament) if sets_going else 0


def _needed(tournament: TournamentView, newcomers: int = 0) -> int:
    """For this stage or the next, which seats the latecomers too."""
    if tournament.open_floor and tournament.tables:
        return len(tournament.tables)
    next_stage = opening_sizes(len(tournament.standings) + newcomers, tournament.rules)
    in_play = [
        table for table in tournament.tables if table.stage == tournament.stage and tournament.phase == "playing"
    ]
    return max(len(in_play), len(next_stage))
