"""One room in memory: its changes in single file, its watchers, and the timer for its deadlines."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast

from msgspec.structs import replace

from blackjack.game.memo import Memo
from blackjack.game.room import people
from blackjack.game.room.commands import NO_PROFILE, Action, Commands, Request
from blackjack.game.room.people import Person
from blackjack.game.room.state import Change, Moment, State
from blackjack.live.background.chores import Chore, attempt
from blackjack.store.db.errors import Conflict, Unreadable, log
from blackjack.text.refusals import Deleted, NotFound, Refusal, Unavailable
from blackjack.text.sentences import sentence

if TYPE_CHECKING:
    from blackjack.live.rooms import Rooms

RETRY_SECONDS = 0.5
_TIMER_SLACK = 0.002  # timers can fire a little early

Watchers = set[Callable[[], None]]
Step = Callable[[State, Moment], Change[State] | None]
_Kept = TypeVar("_Kept")


class Room(Generic[State]):
    """A kind of room adds its commands, its views, and what it does when a deadline comes."""

    commands: ClassVar[Commands[Any, Any]]
    missing = sentence("There is no table with that code. Check it, or ask the host for the link.")
    gone = sentence("This table was deleted, with its history. Host a new one, or ask for another link.")

    def __init__(self, state: State, rooms: "Rooms") -> None:
        self.code = state.code
        self.state = state  # for `live/` alone: pages get views
        self.watchers: Watchers = set()
        self.used_at = rooms.clock()
        self.deleted = False
        self.roll_call_at = 0.0  # when somebody may next have come or gone
        self._kept: dict[type, Any] = {}
        self._memo = Memo()
        self._rooms = rooms
        self._store = rooms.store
        self._clock = rooms.clock
        self._next_secret = secrets.token_hex()  # drawn ahead, since asking the system at every move is slow
        self._lock = asyncio.Lock()
        self._doubtful = False  # a write failed, so the database may know better
        self._storing = 0  # the version that is on its way to the database
        self._changed_elsewhere = False  # then that server keeps the clocks
        self._owes_restart = False
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0.0
        self._timer_is_early = False
        self._ticking: asyncio.Task[None] | None = None

    def view(self, guest: str | None) -> Any:
        raise NotImplementedError

    def kept(self, kind: type[_Kept]) -> _Kept:
        """The one of that kind that its viewers share, for as long as the room is in memory."""
        if kind not in self._kept:
            self._kept[kind] = kind()
        return cast(_Kept, self._kept[kind])

    def knows(self, guest: str | None) -> bool:
        return self.state.knows(guest)

    async def admit(self, guest: str | None) -> None:
        """At each request, before the room is shown to them. It may refuse."""

    def shows_itself_to(self, guest: str | None) -> bool:
        """Whether it still does, for a socket that was admitted."""
        return True

    def people(self) -> Iterator[Person]:
        return people.people(self.state)

    def person(self, guest: str | None) -> Person | None:
        member = self.state.roster.held.get(guest or "")
        return people.person(self.state, member) if member else None

    def refusal(self, guest: str | None, action: Action) -> Refusal | None:
        """What they would be told now, its amount or target aside."""
        return self.commands.refusal(self.state, guest or "", self._clock(), action)

    async def act(self, guest: str, action: Action, text: str = "", key: str = "") -> None:
        uses_profile = self.commands.rows[action.action].uses_profile
        profile = await self._rooms.guests.profile(guest) if uses_profile else NO_PROFILE
        await self._carry_out(Request(guest, action, text, key, profile))

    async def change(self, step: Step[State]) -> None:
        """Commits, then speaks. If another server got in first, the step is judged again on the newer state."""
        async with self._lock:
            while True:
                change = await self._judge(step)
                before = self.state
                if change is None:
                    return
                if change.events or change.state.children != before.children:
                    self._next_secret = secrets.token_hex()
                try:
                    await self._save(before, change)
                    break
                except Conflict:
                    await self._after_conflict()
            self._stored(before)
        if change.state.changed_what_it_lends(before):
            await self._rooms.follow_roster(before, change.state)

    async def keep_away(self, judge: Callable[[State], tuple[str, ...]]) -> None:
        """`judge` gives who is away, and is asked again if the state has changed meanwhile."""
        await self.change(lambda state, moment: self._with_away(state, judge(state), moment))

    async def catch_up(self) -> None:
        """Before it is used."""
        if self._store.shared or self.deleted:
            await self.refresh()

    async def refresh(self, at_least: int | None = None) -> None:
        async with self._lock:
            if at_least is None or self.state.version < at_least:
                await self._read_again()

    def lacks(self, version: int) -> bool:
        """Not while it stores that version, since a write that fails is followed by a read. Another thread asks."""
        return version > self._storing and version > self.state.version

    def refresh_soon(self, at_least: int | None = None) -> None:
        """Beside requests, and until the database answers."""

        async def refresh() -> None:
            with suppress(NotFound, Unreadable):
                if self._rooms.in_memory.get(self.code) is self:
                    await self.refresh(at_least)

        self._rooms.chores.retry_until_done(refresh)

    async def restart_clocks(self) -> None:
        """After an outage. If that cannot be stored now, it is done in place of the next timeout."""
        self._owes_restart = True
        with suppress(Refusal):
            await self.change(self._restarted)
            self._owes_restart = False

    async def delete(self, by: str | None = None, idle_since: float | None = None) -> None:
        """Without `by`, for whoever runs the server."""
        async with self._lock:
            await self._read_again()
            while not self.deleted and (idle_since is None or self.state.needed_until < idle_since):
                if by and (refusal := self.refusal(by, Action("delete"))):
                    raise refusal
                try:
                    await self._store.delete(self.state, self._clock())
                    self._end()
                except Conflict:
                    await self._after_conflict()
        await self._rooms.refresh(*self.state.children)

    def set_timer(self, at_least: float = 0) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        self._timer_is_early = False
        due = self._due()
        if due is not None and not (self.deleted or self._ticking):
            now = self._clock()
            self._timer_at = max(due, now + at_least)
            self._timer = asyncio.get_running_loop().call_later(self._timer_at - now, self._start_tick)

    def is_idle(self, since: float) -> bool:
        keeps_a_clock = self._timer and not self._changed_elsewhere
        return self.used_at < since and not (self.watchers or keeps_a_clock or self._ticking or self._lock.locked())

    def close(self) -> None:
        for pending in (self._timer, self._ticking):
            if pending:
                pending.cancel()

    async def _judge(self, step: Step[State]) -> Change[State] | None:
        """Storing a change shows whether memory was current. Only to refuse or do nothing must it be read again."""
        if self._store.shared and not (self._doubtful or self.deleted):
            with suppress(Refusal):
                if change := step(self.state, Moment(self._clock(), self._next_secret)):
                    return change
        if self._store.shared or self._doubtful or self.deleted:
            await self._read_again()
        return step(self.state, Moment(self._clock(), self._next_secret))

    async def _save(self, before: State, change: Change[State]) -> None:
        self._doubtful = True
        self._storing = change.state.version
        try:
            await self._store.save(before, change)
        except (Conflict, Refusal):
            if self._store.shared:  # a notice of that version may have been passed over
                self.refresh_soon(self._storing)
            raise
        else:
            self._doubtful = self._changed_elsewhere = False
            self._show(change.state)
        finally:
            self._storing = 0

    async def _carry_out(self, request: Request) -> None:
        await self.change(lambda state, moment: self.commands.apply(state, request, moment))

    def _due(self) -> float | None:
        return self.state.due

    async def _when_due(self) -> None:
        raise NotImplementedError

    def _restarted(self, state: State, moment: Moment, /) -> Change[State] | None:
        """With those of its deadlines that start again after an outage."""
        return None

    def _with_away(self, state: State, away: tuple[str, ...], moment: Moment, /) -> Change[State] | None:
        return None if away == state.away else Change(replace(state.next_version(), away=away))

    def _stored(self, before: State) -> None:
        """After each change that this server made."""

    def _show(self, state: State) -> None:
        before, self.state = self.state, state
        if state.roster is not before.roster or state.host != before.host or state.away != before.away:
            self.roll_call_at = 0
        if not self._store.shared:
            self.used_at = self._clock()
        if self._timer and not self.deleted and (self._due() or 0) >= self._timer_at:
            self._timer_is_early = True  # which is cheaper than setting it at every move
        else:
            self.set_timer()
        for wake in self.watchers:
            wake()

    def _end(self) -> None:
        self.deleted = True
        self._rooms.presence.forget(self.code)
        self._show(self.state)

    async def _read_again(self) -> None:
        try:
            state = cast(State, await self._store.load(self.code, self.state))
        except NotFound:
            self._end()
            raise Deleted(self.gone) from None
        self._doubtful = False
        if state is not self.state:
            self._changed_elsewhere = self._store.shared
            self._show(state)

    async def _after_conflict(self) -> None:
        version = self.state.version
        await self._read_again()
        if self.state.version == version:  # no race, then: the stored rows contradict the state
            log.error("A change to %s could not be stored: its rows contradict each other.", self.code)
            raise Unavailable(sentence("The server couldn't store that. Ask whoever runs it to check the database."))

    def _start_tick(self) -> None:
        self._timer = None
        if self._timer_is_early:
            self.set_timer()
        else:
            self._ticking = asyncio.create_task(self._tick())

    async def _tick(self) -> None:
        wait = await self._attempt(self._meet_deadline)
        self._ticking = None
        self.set_timer(at_least=wait)

    async def _meet_deadline(self) -> None:
        await self._rooms.outages.settle()
        if self._owes_restart:
            await self.change(self._restarted)
            self._owes_restart = False
        await self._when_due()

    async def _attempt(self, work: Chore) -> float:
        """Gives how long to wait before the next one."""
        return _TIMER_SLACK if await attempt(work, f"The clock of {self.code}") else RETRY_SECONDS
