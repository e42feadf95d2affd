"""What a table adds to a room: its views, its history, its clocks and its bots."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from blackjack.coach.odds import odds
from blackjack.coach.odds.odds import Values
from blackjack.coach.practice.question import Question
from blackjack.game.actions.commands import TABLE
from blackjack.game.cards.deck import counting_rank
from blackjack.game.room.commands import Action, Request
from blackjack.game.round import choice
from blackjack.game.round.choice import MoveName
from blackjack.game.table import clock
from blackjack.game.table.merging import OverlapNeeded
from blackjack.game.table.state import Table
from blackjack.game.view.fields import Message, View
from blackjack.game.view.standings import Standings, standings_of
from blackjack.game.view.views import Views, talk_of
from blackjack.live.room import Room
from blackjack.store.db.errors import log
from blackjack.store.history.rounds import Rounds
from blackjack.store.history.season import Seasons, overlap_of
from blackjack.text.refusals import NotNow, Stale, Unavailable
from blackjack.text.sentences import sentence

if TYPE_CHECKING:
    from blackjack.live.rooms import Rooms

BOT_SECONDS = 5
_THUMB_STANDS_ON = 17


class TableRoom(Room[Table]):
    commands = TABLE
    _restarted = staticmethod(clock.restart)
    _with_away = staticmethod(clock.with_away)

    def __init__(self, state: Table, rooms: "Rooms") -> None:
        super().__init__(state, rooms)
        self._views = Views(state, self._memo, self.commands)
        self._thinking: dict[int, asyncio.Task[None]] = {}  # by a bot's seat

    def view(self, guest: str | None) -> View:
        if self._views.table is not self.state:
            self._views = Views(self.state, self._memo, self.commands)
        return self._views.of(guest, self._clock())

    @property
    def talk(self) -> tuple[Message, ...]:
        table = self.state
        if not (table.talk and table.rules.talk):
            return ()
        colours = {member: seat.player.colour for member, seat in table.seats.items()}
        return self._memo.of("talk", talk_of, table.talk, table.roster, colours, table.absent)

    @property
    def standings(self) -> Standings:
        return standings_of(self.state)

    @property
    def rounds(self) -> Rounds:
        return Rounds(self._rooms.database, self.state)

    @property
    def seasons(self) -> Seasons:
        return Seasons(self._rooms.database, self.state, self._rooms.tallies)

    def rounds_played_by(self, guest: str) -> int:
        """For a guest who has a seat."""
        seat = self.state.seat_of(guest)
        return seat.player.rounds if seat else 0

    async def rounds_together(self, *guests: str) -> int:
        roster = self.state.roster
        first, second = (roster.ids_of(roster.member_for(guest)) for guest in guests)
        return (await self._rooms.database.read(partial(overlap_of, OverlapNeeded(self.state, first, second)))).rounds

    async def advice(self, view: View) -> Values:
        """The worth of each move on offer. It sees only the view, so it can give nothing away."""
        return await self._rooms.coach.values(view.rules, *question_in(view))

    async def catch_up(self) -> None:
        await super().catch_up()
        due = self.state.due
        if due and self._clock() - due > (0 if due == self.state.finishes_at else clock.LONGEST_OVERDUE):
            with suppress(Unavailable):  # its timer tries again
                await self.change(clock.expire)

    def is_idle(self, since: float) -> bool:
        return not self._thinking and super().is_idle(since)

    def close(self) -> None:
        super().close()
        for thinking in self._thinking.values():
            thinking.cancel()

    async def _carry_out(self, request: Request) -> None:
        while True:
            try:
                return await super()._carry_out(request)
            except OverlapNeeded as needed:
                request = replace(request, overlap=await self._rooms.database.read(partial(overlap_of, needed)))

    def _due(self) -> float | None:
        if not self._thinking:
            return self.state.due
        return min([at for seat, at in self.state.clocks.items() if seat not in self._thinking], default=None)

    async def _when_due(self) -> None:
        await self.change(clock.expire)
        for seat in clock.due_seats(self.state, self._clock()):
            if seat.player.bot and seat.number not in self._thinking:
                bot = self.state.roster[seat.player.member].guest
                self._thinking[seat.number] = asyncio.create_task(self._think(seat.number, bot))

    def _stored(self, before: Table) -> None:
        table = self.state
        if table.counting:
            self._rooms.coach.warm_for_counting(table.rules)
        elif table.rounds_played > before.rounds_played:
            self._rooms.coach.warm(table.rules)
        if table.tournament and _news(table) != _news(before):
            self._rooms.tell_tournament(table.tournament, at_once=table.finished)

    async def _think(self, seat: int, bot: str) -> None:
        """Apart from the tick, so that no clock waits for the coach."""
        await asyncio.sleep(await self._attempt(partial(self._move_bot, bot)))
        del self._thinking[seat]
        self.set_timer()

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
            return move_by_rule_of_thumb(view)


def question_in(view: View) -> Question:
    seat = view.own_seat
    moves = tuple(move for move in choice.MOVES if view.you and move in view.you.actions)
    if seat is None or not moves:
        raise NotNow(sentence("You have no move to make just now. Ask when it is your turn."))
    ranks = choice.ranks_of(seat.hands[seat.active_hand or 0].cards)
    return Question(ranks, counting_rank(str(view.house.cards[0])), moves)


def move_by_rule_of_thumb(view: View) -> MoveName:
    offered = view.you.actions if view.you else ()
    if "decline" in offered:
        return "decline"
    seat = view.own_seat
    is_low = seat and "hit" in offered and seat.hands[seat.active_hand or 0].score < _THUMB_STANDS_ON
    return "hit" if is_low else "stand"


def _news(table: Table) -> tuple[int, bool, int, int]:
    """All that a tournament cares about changes one of these."""
    staying = sum([not seat.leaving for seat in table.seats.values()])
    return table.rounds_played, table.finished, staying, len(table.idle)
