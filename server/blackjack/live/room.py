"""One table in memory: its changes in single file, its watchers, and the timer for its clocks and bots."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from blackjack.coach import odds
from blackjack.coach.odds import Values
from blackjack.coach.service import Coach
from blackjack.game import actions, bots, choice, clock, moderation, talk
from blackjack.game.actions import Action
from blackjack.game.cards import counting_rank
from blackjack.game.choice import MoveName
from blackjack.game.errors import NotFound, NotNow, Refusal, Stale, Unavailable
from blackjack.game.events import Change
from blackjack.game.sentences import sentence
from blackjack.game.table import Message, Moment, Table
from blackjack.game.view import View, Views
from blackjack.store.errors import Conflict, log
from blackjack.store.tables import Tables

RETRY_SECONDS = 0.5
BOT_SECONDS = 5
_TIMER_SLACK = 0.002  # timers can fire a little early

Step = Callable[[Table, Moment], Change | None]


def this_moment() -> Moment:
    return Moment(time.time(), secrets.token_hex(32))


class Room:
    def __init__(
        self,
        table: Table,
        tables: Tables,
        coach: Coach,
        *,
        before_timeout: Callable[[], Awaitable[None]] | None = None,
        stored: Callable[[Table], None] | None = None,
    ) -> None:
        """A clock runs out only after `before_timeout`. `stored` hears of each change that this server makes."""
        self.table = table
        self.watchers: set[Callable[[], None]] = set()
        self.used_at = time.monotonic()
        self.deleted = False
        self._tables = tables
        self._coach = coach
        self._before_timeout = before_timeout
        self._stored = stored
        self._views = Views(table)
        self._talk = talk.shown(table)
        self._talk_version = talk.version(table)
        self._next_secret = this_moment().secret  # drawn ahead, since asking the system at every move is slow
        self._lock = asyncio.Lock()
        self._doubtful = False  # a write failed, so the database may know better
        self._changed_elsewhere = False  # then that server keeps the clocks
        self._owes_restart = False
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0.0
        self._timer_is_early = False
        self._ticking: asyncio.Task[None] | None = None
        self._thinking: dict[str, asyncio.Task[None]] = {}  # by bot
        self.set_timer()

    def view(self, guest: str | None) -> View:
        if self._views.table is not self.table:
            self._views = Views(self.table, self._views)
        return self._views.of(guest, time.time())

    @property
    def talk(self) -> tuple[Message, ...]:
        """The same object for as long as it looks the same, so that each viewer's copy compares at once."""
        if (version := talk.version(self.table)) != self._talk_version:
            self._talk = talk.shown(self.table)
            self._talk_version = version
        return self._talk

    async def act(self, guest: str, action: Action, name: str = "", picture: str = "") -> None:
        await self.change(lambda table, moment: actions.apply(table, guest, action, moment, name, picture))

    async def change(self, step: Step, look_up: Callable[[Table], Awaitable[None]] | None = None) -> None:
        """Commits, then speaks. If another server got in first, the step is judged again on the newer table.

        `look_up` fetches whatever else the step needs, for the very table that the step is then given.
        """
        async with self._lock:
            while True:
                if self._tables.shared or self._doubtful or self.deleted:
                    await self._read_again()
                if look_up:
                    await look_up(self.table)
                change = step(self.table, Moment(time.time(), self._next_secret))
                if change is None:
                    return
                if change.table.secret == self._next_secret:
                    self._next_secret = this_moment().secret
                self._doubtful = True
                try:
                    await self._tables.save(self.table, change)
                except Conflict:
                    await self._after_conflict()
                else:
                    self._after_storing(change.table)
                    return

    async def refresh(self, at_least: int | None = None) -> None:
        async with self._lock:
            if at_least is None or self.table.version < at_least:
                await self._read_again()

    async def restart_clocks(self) -> None:
        """If that cannot be stored now, it is done in place of the next timeout."""
        self._owes_restart = True
        with suppress(Refusal):
            await self.change(clock.restart)
            self._owes_restart = False

    async def delete(self, guest: str) -> None:
        moderation.check_may_delete(self.table, guest)
        await self.remove()

    async def remove(self) -> None:
        async with self._lock:
            await self._read_again()
            while not self.deleted:
                try:
                    await self._tables.delete(self.table, remember=True)
                    self._end()
                except Conflict:
                    await self._after_conflict()

    async def advice(self, view: View) -> Values:
        """The worth of each move on offer. It sees only the view, so it can give nothing away."""
        seat = view.own_seat
        moves = tuple(move for move in choice.MOVES if view.you and move in view.you.actions)
        if seat is None or not moves:
            raise NotNow(sentence("You have no move to make just now. Ask when it is your turn."))
        ranks = choice.ranks_of(seat.hands[seat.active_hand or 0].cards)
        return await self._coach.values(view.rules, ranks, counting_rank(str(view.house.cards[0])), moves)

    def set_timer(self, at_least: float = 0) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        self._timer_is_early = False
        due = self.table.due
        if self._thinking:
            busy = [seat.number for guest, seat in self.table.seats.items() if guest in self._thinking]
            due = min((at for seat, at in self.table.clocks.items() if seat not in busy), default=None)
        if due is not None and not (self.deleted or self._ticking):
            now = time.time()
            self._timer_at = max(due, now + at_least)
            self._timer = asyncio.get_running_loop().call_later(self._timer_at - now, self._start_tick)

    def is_idle(self, since: float) -> bool:
        keeps_a_clock = self._timer and not self._changed_elsewhere
        is_busy = self._ticking or self._thinking or self._lock.locked()
        return self.used_at < since and not (self.watchers or keeps_a_clock or is_busy)

    def close(self) -> None:
        for pending in (self._timer, self._ticking, *self._thinking.values()):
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
            self._changed_elsewhere = self._tables.shared
            self._show(table)

    async def _after_conflict(self) -> None:
        version = self.table.version
        await self._read_again()
        if self.table.version == version:  # no race, then: the stored rows contradict the table
            log.error("A change to table %s could not be stored: its rows contradict each other.", self.table.code)
            raise Unavailable(sentence("The server couldn't store that. Ask whoever runs it to check the database."))

    def _after_storing(self, table: Table) -> None:
        round_ended = table.rounds_played > self.table.rounds_played
        self._doubtful = False
        self._changed_elsewhere = False
        self._show(table)
        if round_ended:
            self._coach.warm(table.rules)
        if self._stored:
            self._stored(table)

    def _show(self, table: Table) -> None:
        self.table = table
        if not self._tables.shared:
            self.used_at = time.monotonic()
        if self._timer and not self.deleted and (table.due or 0) >= self._timer_at:
            self._timer_is_early = True  # which is cheaper than setting it at every move
        else:
            self.set_timer()
        for wake in self.watchers:
            wake()

    def _end(self) -> None:
        self.deleted = True
        self._show(self.table)

    def _start_tick(self) -> None:
        self._timer = None
        if self._timer_is_early:
            self.set_timer()
        else:
            self._ticking = asyncio.create_task(self._tick())

    async def _tick(self) -> None:
        wait = await self._attempt(self._run_clocks)
        self._ticking = None
        self.set_timer(at_least=wait)

    async def _run_clocks(self) -> None:
        if self._before_timeout:
            await self._before_timeout()
        await self.change(clock.restart if self._owes_restart else clock.expire)
        self._owes_restart = False
        for seat in clock.due_seats(self.table, time.time()):
            if seat.member.bot and seat.member.guest not in self._thinking:
                self._thinking[seat.member.guest] = asyncio.create_task(self._think(seat.member.guest))

    async def _think(self, bot: str) -> None:
        """Apart from the tick, so that no clock waits for the coach."""
        await asyncio.sleep(await self._attempt(lambda: self._move_bot(bot)))
        del self._thinking[bot]
        self.set_timer()

    async def _attempt(self, work: Callable[[], Awaitable[None]]) -> float:
        """Gives how long to wait before the next one."""
        try:
            await work()
        except Refusal:
            return RETRY_SECONDS
        except Exception:
            log.exception("The clock of table %s failed, and is tried again.", self.table.code)
            return RETRY_SECONDS
        return _TIMER_SLACK

    async def _move_bot(self, bot: str) -> None:
        view = self.view(bot)
        with suppress(Stale, NotNow):  # another server moved it, or the host paused
            await self.act(bot, Action(await self._bots_move(view), view.you.decision if view.you else None))

    async def _bots_move(self, view: View) -> MoveName:
        try:
            async with asyncio.timeout(BOT_SECONDS):
                return odds.best(await self.advice(view))
        except NotNow:
            raise
        except Exception as error:
            why = f"in {BOT_SECONDS} seconds" if isinstance(error, TimeoutError) else f"({error!r})"
            log.warning("The coach gave no answer %s, so a bot at table %s plays by rule of thumb.", why, view.code)
            return bots.fallback_move(view)
