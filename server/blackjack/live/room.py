"""One table in memory: its changes in single file, its watchers, and the timer for its clocks and bots."""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress

from blackjack.coach import odds
from blackjack.coach.odds import Values
from blackjack.coach.service import Coach
from blackjack.game import actions, choice, clock
from blackjack.game.actions import Action
from blackjack.game.cards import counting_rank
from blackjack.game.errors import Forbidden, NotFound, NotNow, Refusal, Stale, Unavailable
from blackjack.game.events import Change
from blackjack.game.table import Message, Moment, Table
from blackjack.game.view import View, Views
from blackjack.store.errors import Conflict, log
from blackjack.store.tables import Tables

RETRY_SECONDS = 0.5


def this_moment() -> Moment:
    return Moment(time.time(), secrets.token_hex(32))


class Room:
    def __init__(self, table: Table, tables: Tables, coach: Coach) -> None:
        self.table = table
        self.watchers: set[Callable[[], None]] = set()
        self.used_at = time.monotonic()
        self.deleted = False
        self._tables, self._coach = tables, coach
        self._views = Views(table)
        self._lock = asyncio.Lock()
        self._doubtful = False  # a write failed, so the database may know better
        self._timer: asyncio.TimerHandle | None = None
        self._ticking: asyncio.Task[None] | None = None
        self.set_timer()

    def view(self, guest: str | None) -> View:
        if self._views.table is not self.table:
            self._views = Views(self.table, self._views)
        return self._views.of(guest, time.time())

    @property
    def talk(self) -> tuple[Message, ...]:
        return self.table.talk

    async def act(self, guest: str, action: Action, name: str = "") -> None:
        await self.change(lambda table, moment: actions.apply(table, guest, action, moment, name))

    async def change(self, step: Callable[[Table, Moment], Change | None]) -> None:
        """Commits, then speaks. If another server got in first, the step is judged again on the newer table."""
        async with self._lock:
            while True:
                if self._tables.shared or self._doubtful or self.deleted:
                    await self._read_again()
                change = step(self.table, this_moment())
                if change is None:
                    return
                self._doubtful = True
                try:
                    await self._tables.save(self.table, change)
                except Conflict:
                    await self._after_conflict()
                else:
                    self._doubtful = False
                    self._show(change.table)
                    return

    async def refresh(self, at_least: int | None = None) -> None:
        async with self._lock:
            if at_least is None or self.table.version < at_least:
                await self._read_again()

    async def delete(self, guest: str) -> None:
        if guest != self.table.opener:
            raise Forbidden("Only the guest who opened this table can delete it. Ask them.")
        async with self._lock:
            await self._read_again()
            while not self.deleted:
                try:
                    await self._tables.delete(self.table)
                    self._end()
                except Conflict:
                    await self._after_conflict()

    async def advice(self, view: View) -> Values:
        """The worth of each move on offer. It sees only the view, so it can give nothing away."""
        seat = view.own_seat
        moves = tuple(move for move in choice.MOVES if view.you and move in view.you.actions)
        if seat is None or not moves:
            raise NotNow("You have no move to make just now. Ask when it is your turn.")
        ranks = choice.ranks_of(seat.hands[seat.active_hand or 0].cards)
        return await self._coach.values(view.rules, ranks, counting_rank(str(view.house.cards[0])), moves)

    def set_timer(self, at_least: float = 0) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        if (due := self.table.due) is not None and not (self.deleted or self._ticking):
            self._timer = asyncio.get_running_loop().call_later(max(due - time.time(), at_least), self._start_tick)

    def is_idle(self, since: float) -> bool:
        return self.used_at < since and not (self.watchers or self._timer or self._ticking or self._lock.locked())

    def close(self) -> None:
        for pending in (self._timer, self._ticking):
            if pending:
                pending.cancel()

    async def _read_again(self) -> None:
        try:
            table = await self._tables.load(self.table.code, self.table)
        except NotFound:
            self._end()
            raise
        self._doubtful = False
        if table is not self.table:
            self._show(table)

    async def _after_conflict(self) -> None:
        version = self.table.version
        await self._read_again()
        if self.table.version == version:  # no race, then: the stored rows contradict the table
            log.error("A change to table %s could not be stored: its rows contradict each other.", self.table.code)
            raise Unavailable("The server couldn't store that. Ask whoever runs it to check the database.")

    def _show(self, table: Table) -> None:
        self.table, self.used_at = table, time.monotonic()
        self.set_timer()
        for wake in self.watchers:
            wake()

    def _end(self) -> None:
        self.deleted = True
        self._show(self.table)

    def _start_tick(self) -> None:
        self._timer, self._ticking = None, asyncio.create_task(self._tick())

    async def _tick(self) -> None:
        wait = RETRY_SECONDS
        try:
            await self.change(clock.expire)
            for seat in clock.due_seats(self.table, time.time()):
                if seat.member.bot:
                    await self._move_bot(seat.member.guest)
            wait = 0.002  # timers can fire a little early
        except Refusal:
            pass
        except Exception:
            log.exception("The clock of table %s failed, and is tried again.", self.table.code)
        self._ticking = None
        self.set_timer(at_least=wait)

    async def _move_bot(self, bot: str) -> None:
        view = self.view(bot)
        with suppress(Stale, NotNow):  # another server moved it, or the host paused
            best = odds.best(await self.advice(view))
            await self.act(bot, Action(best, view.you.decision if view.you else None))
