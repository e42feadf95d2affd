"""One tournament in memory: its changes in single file, its watchers, and the timer for its next step."""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from blackjack.game.errors import NotFound, Refusal, Unavailable
from blackjack.game.sentences import sentence
from blackjack.game.table import Moment, Table
from blackjack.live.outages import Outages
from blackjack.live.room import Room, this_moment
from blackjack.store.errors import Conflict, Unreadable, log
from blackjack.store.tournaments import Snapshot, Tournaments
from blackjack.tournament import orders, stages
from blackjack.tournament.state import Tournament
from blackjack.tournament.view import TournamentView, TournamentViews

RETRY_SECONDS = 0.5
# Rounds that end within this time reach the standings in one write, so that busy tables are not slowed.
GATHER_SECONDS = 0.5
_MOST_CONFLICTS = 5
_MOST_STEPS = 30  # more than the orders that one table can be owed

Step = Callable[[Tournament, Moment], Tournament | None]


class TableRooms(Protocol):
    outages: Outages

    async def room(self, code: str) -> Room: ...

    async def refresh(self, code: str) -> None: ...


class TournamentRoom:
    def __init__(self, snapshot: Snapshot, store: Tournaments, table_rooms: TableRooms) -> None:
        self.tournament = snapshot.tournament
        self.watchers: set[Callable[[], None]] = set()
        self.table_watchers: set[Callable[[], None]] = set()  # not woken for scores, which go with their next update
        self.used_at = time.monotonic()
        self.deleted = False
        self._tables = snapshot.tables
        self._store = store
        self._table_rooms = table_rooms
        self._views = TournamentViews(self.tournament)
        self._lock = asyncio.Lock()
        self._behind = True  # the database may know better, or a step may be owed
        self._conflicts = 0
        self._stepped_at = -math.inf
        self._current_as_of = -math.inf
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = math.inf  # uvloop's handle for no wait at all cannot tell
        self._ticks: set[asyncio.Task[None]] = set()

    @property
    def views(self) -> TournamentViews:
        if self._views.tournament is not self.tournament:
            self._views = TournamentViews(self.tournament)
        return self._views

    def view(self, guest: str | None) -> TournamentView:
        return self.views.of(guest, time.time())

    async def change(self, step: Step) -> None:
        """Commits, then speaks. If another server got in first, the step is judged again on what is stored now."""
        async with self._lock:
            while True:
                await self._catch_up()
                after = step(self.tournament, this_moment())
                if after is None:
                    return
                if await self._save(after):
                    break
            self._behind = True
            with suppress(Unavailable, NotFound):  # the change is stored, and the timer sees to what follows from it
                await self._catch_up()

    async def catch_up(self, *, regardless: bool = False) -> None:
        """Takes every step that is owed. `regardless` looks at the database even if nothing seems to have changed."""
        asked_at = time.monotonic()
        async with self._lock:
            if self._current_as_of <= asked_at:  # otherwise one look has served all who were waiting
                self._behind |= regardless
                await self._catch_up()

    async def delete(self, wanted: Callable[[Tournament], bool] = lambda _: True) -> None:
        async with self._lock:
            while not self.deleted:
                await self._read()
                if not wanted(self.tournament):
                    return
                with suppress(Conflict):
                    await self._store.delete(self.tournament)
                    self._end()
        await asyncio.gather(*(self._table_rooms.refresh(seating.code) for seating in self.tournament.seatings))

    def table_changed(self, table: Table) -> None:
        """Runs at every move of its tables, so it does no more than compare and set the timer."""
        known = self._tables.get(table.code)
        if known is None or _news(known) != _news(table):
            self._behind = True
            self.step_in(0 if table.finished else self._stepped_at + GATHER_SECONDS - time.monotonic())

    def fell_behind(self) -> None:
        self._behind = True
        self.step_in(0)

    def step_in(self, seconds: float) -> None:
        """Unless it is to step sooner anyway."""
        wait = max(seconds, 0)
        step_at = time.monotonic() + wait
        if self.deleted or (self._timer and self._timer_at <= step_at):
            return
        if self._timer:
            self._timer.cancel()
        self._timer_at = step_at
        self._timer = asyncio.get_running_loop().call_later(wait, self._start_tick)

    def needs_sweeping(self) -> bool:
        return time.monotonic() - self._stepped_at > GATHER_SECONDS

    def is_idle(self, since: float) -> bool:
        watched = self.watchers or self.table_watchers
        return self.used_at < since and not (watched or self._timer or self._ticks or self._lock.locked())

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        for tick in self._ticks:
            tick.cancel()

    async def _catch_up(self) -> None:
        if not (self._behind or self._store.shared or self.deleted or self._break_is_over()):
            return
        try:
            for _ in range(_MOST_STEPS):
                if await self._step():
                    self._current_as_of = self._stepped_at
                    break
            else:
                raise self._contradiction()
        except BaseException as error:
            self._behind = True
            if isinstance(error, Exception) and not isinstance(error, Unreadable):
                self.step_in(RETRY_SECONDS)
            raise
        if self.tournament.break_ends:
            self.step_in(max(self.tournament.break_ends - time.time(), 0.002))  # timers can fire a little early

    def _break_is_over(self) -> bool:
        return (self.tournament.break_ends or math.inf) <= time.time()

    async def _step(self) -> bool:
        """Gives True once nothing more is owed for what was read."""
        if self._break_is_over():
            await self._table_rooms.outages.settle()
        self._behind = False
        self._stepped_at = time.monotonic()
        await self._read()
        moment = this_moment()
        after = stages.advance(self.tournament, self._tables, moment)
        if after is not None and not await self._save(after):
            return False
        out_of_line = [
            code for code, table in self._tables.items() if orders.next_order(self.tournament, table, moment)
        ]
        await asyncio.gather(*map(self._give_order, out_of_line))
        return not out_of_line

    async def _give_order(self, code: str) -> None:
        room = await self._table_rooms.room(code)
        await room.change(lambda table, moment: orders.next_order(self.tournament, table, moment))

    async def _read(self) -> None:
        try:
            tournament, self._tables = await self._store.load(
                self.tournament.code, Snapshot(self.tournament, self._tables)
            )
        except NotFound:
            self._end()
            raise
        if tournament is not self.tournament:
            self._show(tournament)

    async def _save(self, after: Tournament) -> bool:
        before = self.tournament
        new_tables = [orders.opened_table(after, new, this_moment()) for new in after.seatings[len(before.seatings) :]]
        try:
            await self._store.save(before, after, new_tables)
        except Conflict:
            self._behind = True
            self._conflicts += 1
            if self._conflicts >= _MOST_CONFLICTS:  # with no newer version between, so it was no race
                raise self._contradiction() from None
            return False
        except BaseException:
            self._behind = True  # a commit that failed may have gone through all the same
            raise
        self._show(after)
        return True

    def _contradiction(self) -> Unavailable:
        self._conflicts = 0
        log.error("A step of tournament %s could not be stored: its rows contradict it.", self.tournament.code)
        return Unavailable(sentence("The server couldn't store that. Try again in a moment."))

    def _show(self, tournament: Tournament) -> None:
        only_scores = _headlines(tournament) == _headlines(self.tournament)
        self.tournament = tournament
        self.used_at = time.monotonic()
        self._conflicts = 0
        for wake in self.watchers if only_scores else self.watchers | self.table_watchers:
            wake()

    def _end(self) -> None:
        self.deleted = True
        self._show(self.tournament)

    def _start_tick(self) -> None:
        self._timer = None
        tick = asyncio.create_task(self._tick())
        self._ticks.add(tick)
        tick.add_done_callback(self._ticks.discard)

    async def _tick(self) -> None:
        try:
            await self.catch_up(regardless=True)
        except Refusal:
            pass
        except Exception:
            log.exception("The next step of tournament %s failed, and is tried again.", self.tournament.code)


def _headlines(tournament: Tournament) -> tuple[object, ...]:
    seats = [(seating.guests, seating.gone, seating.finished) for seating in tournament.stage_seatings]
    return tournament.phase, tournament.paused, tournament.claims, seats


def _news(table: Table) -> tuple[int, bool, bool, int]:
    """All that a tournament cares about changes one of these."""
    staying = sum([not seat.leaving for seat in table.seats.values()])
    return table.rounds_played, table.finished, table.paused, staying
