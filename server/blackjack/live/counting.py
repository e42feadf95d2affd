"""Count with me: marking the rounds of a guest's own table from its history, so that no move waits for the coach."""

import asyncio
from collections.abc import Callable
from functools import partial
from random import Random

from msgspec.structs import replace

from blackjack.coach.odds.counts import Shoe
from blackjack.coach.practice.progress import Progress
from blackjack.coach.service import Coach
from blackjack.coach.shoe import marks, unseen, verdicts
from blackjack.coach.shoe.marks import RoundMarks
from blackjack.coach.shoe.notebook import PAUSES, Notebook
from blackjack.coach.shoe.standing import Standing
from blackjack.game.round import verify
from blackjack.game.round.record import Record
from blackjack.game.table.state import Table
from blackjack.live.table_room import TableRoom, question_in
from blackjack.store.db.database import Database
from blackjack.store.guests.practice import Practice
from blackjack.text.refusals import NotNow
from blackjack.text.sentences import sentence

ROUNDS_MARKED = 100  # at most, of those that were played while no page asked


class Counting:
    def __init__(self, database: Database, coach: Coach, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._chance = Random()
        self._practice = Practice(database)
        self._coach = coach
        self._marking: dict[str, asyncio.Task[None]] = {}  # by guest

    async def standing(self, room: TableRoom, guest: str) -> tuple[Progress, Standing]:
        progress = await self._practice.progress(guest)
        return progress, Standing.of(room.state, _notebook(progress, room.state), self._clock())

    async def catch_up(self, room: TableRoom, guest: str, patience: float | None = None) -> None:
        """Marks the rounds that have ended. After `patience` seconds it returns, and the marking goes on."""
        if not room.state.counting:
            return
        before = self._marking.get(guest)
        task = self._marking[guest] = asyncio.create_task(self._mark_rounds(room, guest, before))
        task.add_done_callback(lambda _: self._marked(guest, task))
        await asyncio.wait([task], timeout=patience)
        if patience is None:
            task.result()

    async def begin(self, room: TableRoom, guest: str) -> None:
        """With the next deal."""
        book = Notebook.begun(room.code, room.view(None).round_on_felt)
        await self._practice.change(guest, lambda progress: replace(progress, notebook=book))

    async def pick_spread(self, room: TableRoom, guest: str, top: int) -> None:
        if room.state.counting and room.state.live_round:
            raise NotNow(sentence("Wait for the round to end, then change your spread."))
        await self.catch_up(room, guest)
        await self._practice.change(guest, lambda progress: replace(progress, spread=top))

    async def answer(self, room: TableRoom, guest: str, after_round: int | None, given: float) -> None:
        """A second answer to the same question changes nothing."""
        table = room.state
        pause = self._chance.choice(PAUSES)

        def answered(progress: Progress) -> Progress:
            book, news, shoe = Standing.of(table, _notebook(progress, table), self._clock())
            if book.answer and book.answer.round == after_round:
                return progress
            if news != "question" or shoe is None or after_round != table.rounds_played:
                raise NotNow(sentence("That question has passed. Play on, and another will come."))
            return progress.after_table_count(*book.answered(given, unseen.by_value(shoe), shoe.decks, pause))

        await self._practice.change(guest, answered)

    def _marked(self, guest: str, task: asyncio.Task[None]) -> None:
        if self._marking.get(guest) is task:
            del self._marking[guest]
        if not task.cancelled():
            task.exception()  # if nobody waited for it, the next request marks those rounds again

    async def _mark_rounds(self, room: TableRoom, guest: str, before: asyncio.Task[None] | None) -> None:
        if before:
            await asyncio.wait([before])
        table, rounds = room.state, room.rounds
        progress = await self._practice.progress(guest)
        book = _notebook(progress, table)
        waiting = min(table.rounds_played - book.through, ROUNDS_MARKED)
        if waiting <= 0 and book == progress.notebook:
            return
        stored = await rounds.before(table.rounds_played + 1, waiting) if waiting > 0 else []
        records = [one.record for one in reversed(stored) if one.record and _can_be_marked(one.record)]
        marked = [await self._marks(table, record, progress.spread) for record in records]
        await self._practice.change(guest, partial(self._noted, table, marked))

    def _noted(self, table: Table, marked: list[RoundMarks], progress: Progress) -> Progress:
        progress = replace(progress, notebook=_notebook(progress, table))
        for one in marked:
            if one.seen.round > progress.notebook.through:  # or another server has noted it meanwhile
                progress = progress.after_round(one, self._chance.choice(PAUSES))
        through = max(progress.notebook.through, table.rounds_played)
        return replace(progress, notebook=replace(progress.notebook, through=through))

    async def _marks(self, table: Table, record: Record, top: int) -> RoundMarks:
        rules = record.rules
        states = verify.replay(record)
        judged = [await self._coach.by_the_count(rules, one) for one in unseen.decisions_in(rules, states)]
        bet = None
        if rules.betting:
            minimum = rules.minimum(max(record.number - table.match_first_round, 0))
            bet = marks.bet_mark(record, top, minimum)
            if not bet.right:
                bet = bet.priced(await self._coach.overall_return(rules), record.guests[0].spots)
        return marks.round_marks(record, states[-1], bet, judged)


def shoe_for_hint(room: TableRoom, guest: str | None) -> Shoe | None:
    """The unseen cards for a guest who counts and has a move to make. None stands for a full shoe."""
    table = room.state
    seat = table.seat_of(guest)
    if not (table.counting and table.live_round and seat and seat.number in table.turn):
        return None
    shoe = unseen.shoe_facing(table.rules, table.live_round, seat.number)
    return shoe if verdicts.can_judge(shoe, question_in(room.view(guest)).ranks) else None


def _notebook(progress: Progress, table: Table) -> Notebook:
    """A guest who came to this table by a recovery link has none for it yet."""
    book = progress.notebook
    on_felt = table.rounds_played + bool(table.live_round)
    return book if book.table == table.code else Notebook.begun(table.code, on_felt)


def _can_be_marked(record: Record) -> bool:
    return record.rules.reshuffle != "every_round" and verify.checks_out(record)
