"""What a tournament adds to a room: following its tables, and bringing them into line."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from blackjack.coach.judging.awards import Sitting
from blackjack.game.room.commands import Action, Request
from blackjack.game.room.state import Change, Moment
from blackjack.game.table.state import Table
from blackjack.live.room import Room, Watchers
from blackjack.live.table_room import TableRoom
from blackjack.live.tournament_nights import TournamentNights
from blackjack.text.refusals import NotFound, Refusal, Unavailable
from blackjack.text.sentences import sentence
from blackjack.tournament import opening
from blackjack.tournament.commands import TOURNAMENT
from blackjack.tournament.running import orders, silence, stages
from blackjack.tournament.state import Tournament
from blackjack.tournament.view import TournamentView, TournamentViews

if TYPE_CHECKING:
    from blackjack.live.rooms import Rooms

# Rounds that end within this time reach the standings in one write, so that busy tables are not slowed.
GATHER_SECONDS = 0.5


class TournamentRoom(Room[Tournament]):
    commands = TOURNAMENT
    missing = sentence("There is no tournament with that code. Check it, or ask the host for the link.")
    gone = sentence("This tournament was deleted, with its tables. Ask the host for another link.")
    _restarted = staticmethod(stages.restart_clocks)

    def __init__(self, state: Tournament, rooms: "Rooms") -> None:
        super().__init__(state, rooms)
        self.table_watchers: Watchers = set()  # not woken for scores, which go with their next update
        self._tables: dict[str, Table] = {}
        self._stepping = asyncio.Lock()
        self._step_at: float | None = 0  # when to look at its tables, if they may have news
        self._stepped_at = -math.inf
        self._looks = 0
        self._nights = TournamentNights(rooms.database, rooms.coach)

    @property
    def views(self) -> TournamentViews:
        return self._memo.of("views", TournamentViews, self.state)

    def view(self, guest: str | None) -> TournamentView:
        return self.views.of(guest, self._clock())

    async def sittings(self) -> dict[str, list[Sitting]]:
        """By guest, once it has finished."""
        return await self._nights.by_guest(self.state)

    def rehearse(self, guest: str, action: Action) -> None:
        """Raises what acting would, and changes nothing."""
        self.commands.apply(self.state, Request(guest, action), Moment(self._clock(), "00"))

    def table_changed(self, at_once: bool) -> None:
        step_at = 0 if at_once else self._stepped_at + GATHER_SECONDS
        if self._step_at is None or step_at < self._step_at:
            self._step_at = step_at
            self.set_timer()

    async def catch_up(self) -> None:
        """Takes every step that is owed. If that fails, what is in memory can still be shown."""
        if self._heed_the_network(self.state, Moment(self._clock(), "00")):
            self._step_at = 0
        due = self._due()
        may_have_news = self._store.shared or self._step_at is not None or self._stepping.locked()
        if may_have_news or self.deleted or (due and due <= self._clock()):
            with suppress(Unavailable):  # the timer tries again
                await self._meet_deadline()
            self.set_timer()
        with suppress(Unavailable):
            await self._forget_deleted_sequel()

    async def delete(self, by: str | None = None, idle_since: float | None = None) -> None:
        """Pages that are open on the event before it lose their link at once, and others when they next ask."""
        await super().delete(by, idle_since)
        rooms = self._rooms.in_memory.values()
        earlier = [room.code for room in rooms if isinstance(room, TournamentRoom) and room.state.sequel == self.code]
        await self._rooms.for_each(earlier, lambda room: room.catch_up())

    async def keep_away(self, judge: Callable[[Tournament], tuple[str, ...]]) -> None:
        before = self.state.away
        await super().keep_away(judge)
        if self.state.away != before:
            self._step_at = 0
            await self.catch_up()

    def is_idle(self, since: float) -> bool:
        return not (self.table_watchers or self._stepping.locked()) and super().is_idle(since)

    async def _carry_out(self, request: Request) -> None:
        await self.catch_up()
        before, host = self.state.roster, self.state.host
        await super()._carry_out(request)
        self._step_at = 0
        with suppress(NotFound):
            await self.catch_up()
        if self.state.host != host:
            following = partial(Room.change, step=lambda *now: orders.follow_the_host(self.state, *now))
            await self._rooms.for_each(self.state.children, following)
        for member in self.state.roster.changed_since(before):
            table = self.views.table_in_play(member.guest)
            if table and member.id in before.members and member.guest != before.members[member.id].guest:
                with suppress(Refusal):  # the table was not playing for them
                    await (await self._rooms.get(TableRoom, table)).act(member.guest, Action("sit"))

    def _due(self) -> float | None:
        return min((at for at in (self._step_at, self.state.next_deadline) if at is not None), default=None)

    async def _when_due(self) -> None:
        asked_after = self._looks
        async with self._stepping:
            if self._looks > asked_after + 1 and self._step_at is None:
                return  # one look has served all who were waiting
            try:
                while not await self._step():
                    pass
            except BaseException:
                self._step_at = self._clock() + GATHER_SECONDS
                raise
            finally:
                self._looks += 1

    async def _step(self) -> bool:
        """Gives True once nothing more is owed for what was read."""
        self._step_at = None
        self._stepped_at = self._clock()
        await super().catch_up()
        if self._heed_the_network(self.state, Moment(self._clock(), "00")):
            await self.change(self._heed_the_network)
        seen = self.state
        self._tables = tables = await self._store.load_tables(seen.tables_in_play, self._tables)
        is_current = False

        def advance(tournament: Tournament, moment: Moment) -> Change[Tournament] | None:
            nonlocal is_current
            is_current = tournament is seen
            return stages.advance(tournament, tables, moment) if is_current else None

        await self.change(advance)
        moment = Moment(self._clock(), "00")  # only to see whether there is an order
        out_of_line = [code for code, table in tables.items() if orders.bring_into_line(self.state, table, moment)]
        await self._rooms.for_each(out_of_line, partial(Room.change, step=self._order))
        return is_current and self._step_at != 0  # an order can end a table

    async def _forget_deleted_sequel(self) -> None:
        """So that no page leads there, and the host can play again."""
        sequel = self.state.sequel
        if sequel and not await self._store.holds(sequel):
            await self.change(lambda tournament, _: opening.without_sequel(tournament, sequel))

    def _heed_the_network(self, tournament: Tournament, moment: Moment) -> Change[Tournament] | None:
        """The sweep comes by each second while a stage runs, so this needs no timer."""
        presence = self._rooms.presence
        if tournament.silence:
            return silence.hear_from(tournament, moment, presence.heard_since(self.code, tournament.paused_at or 0))
        cut_off = presence.cut_off_since(self.code, moment.now - silence.MEMORY_SECONDS)
        return silence.pause_for(tournament, moment, presence.connected(self.code), cut_off) if cut_off else None

    def _order(self, table: Table, moment: Moment) -> Change[Table] | None:
        return orders.bring_into_line(self.state, table, moment)

    def _show(self, state: Tournament) -> None:
        only_scores = _headlines(state) == _headlines(self.state) and not self.deleted
        super()._show(state)
        for wake in () if only_scores else self.table_watchers:
            wake()


def _headlines(tournament: Tournament) -> tuple[object, ...]:
    seats = [(seating.members, seating.gone, seating.finished) for seating in tournament.stage_seatings]
    people = (tournament.roster, tournament.host, tournament.host in tournament.away, tournament.are_all_away)
    words = (tournament.name, tournament.talk, tournament.announcements, tournament.sequel)
    time = (tournament.phase, tournament.paused, tournament.closing, tournament.timer, tournament.rules)
    return seats, people, words, time
