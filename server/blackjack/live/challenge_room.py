"""What a challenge adds to a room, and what an attempt adds to a table: who may look, and handing the result in."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING, cast

from cachetools import LRUCache
from msgspec.structs import replace

from blackjack.challenge import days
from blackjack.challenge.attempt import ATTEMPT, Attempt
from blackjack.challenge.commands import CHALLENGE, with_result
from blackjack.challenge.state import Challenge, Entrant
from blackjack.challenge.view import ChallengeView, ChallengeViews
from blackjack.game.room import claims
from blackjack.game.room.commands import Request
from blackjack.game.room.people import Person
from blackjack.game.room.state import Change, Moment
from blackjack.game.table.state import Table
from blackjack.game.view.fields import View
from blackjack.live.room import Room
from blackjack.live.table_room import TableRoom
from blackjack.store.guests.own_rooms import days_finished_by
from blackjack.text.refusals import Forbidden, Refusal
from blackjack.text.sentences import Sentence, sentence

if TYPE_CHECKING:
    from blackjack.live.rooms import Rooms

_VIEWERS_KEPT = 2000


class NotYourAttempt(Forbidden):
    def __init__(self, why: Sentence, challenge: str) -> None:
        super().__init__(why)
        self.challenge = challenge


class AttemptLost(NotYourAttempt):
    """It went to another device."""


class ChallengeRoom(Room[Challenge]):
    commands = CHALLENGE
    missing = sentence("There is no challenge with that code. Check it, or ask the host for the link.")
    gone = sentence("This challenge was deleted, with its attempts. Ask for another link.")

    def __init__(self, state: Challenge, rooms: "Rooms") -> None:
        super().__init__(state, rooms)
        self._days: LRUCache[str, set[date]] = LRUCache(_VIEWERS_KEPT)  # of the dailies that each viewer finished

    @property
    def views(self) -> ChallengeViews:
        return self._memo.of("views", ChallengeViews, self.state)

    def view(self, guest: str | None) -> ChallengeView:
        return self.views.of(guest, self._clock(), self._streak(guest))

    def people(self) -> Iterator[Person]:
        return iter(()) if self.state.day else super().people()

    async def admit(self, guest: str | None) -> None:
        """A guest who has just made their last move finds their result here, whichever server took that move."""
        entrant = self.state.entrant_for(guest)
        with suppress(Refusal):  # the coach's trouble must not hide the standings
            if entrant and not entrant.finished:
                await (await self._rooms.get(AttemptRoom, entrant.attempt)).hand_in()
            await self._settle_par()
        if guest and self.state.day:
            self._days[guest] = await days_finished_by(self._rooms.database, guest)

    async def take_result(self, result: Entrant) -> None:
        par = await self._par()
        await self.change(lambda challenge, moment: with_result(challenge, result, par, moment.now))

    async def _carry_out(self, request: Request) -> None:
        if request.action.action == "enter" and not self.state.entrant_for(request.guest):
            self._rooms.database.check_room_for_more()
        await super()._carry_out(request)
        with suppress(Refusal):  # the next visit tries again
            await self._settle_par()

    async def _settle_par(self) -> None:
        """For a challenge that was closed before anyone finished."""
        if self.state.par is None and self.state.is_closed(self._clock()):
            par = await self._par()
            await self.change(lambda challenge, _: Change(replace(challenge.next_version(), par=par)))

    async def _par(self) -> int:
        challenge = self.state
        if challenge.par is not None:
            return challenge.par
        return await self._rooms.coach.par(challenge.rules, challenge.secrets)

    def _streak(self, guest: str | None) -> int:
        day, entrant = self.state.day, self.state.entrant_for(guest)
        finished = self._days.get(guest or "", set()) | ({day.date} if day and entrant and entrant.finished else set())
        return days.streak(finished, days.date_at(self._clock()))


class AttemptRoom(TableRoom):
    commands = ATTEMPT
    gone = ChallengeRoom.gone

    def __init__(self, state: Attempt, rooms: "Rooms") -> None:
        super().__init__(state, rooms)
        self._onlookers: set[str | None] = set()  # who have finished, and so have no card left to learn
        self._is_public = False
        self._handing_in = asyncio.Lock()

    @property
    def _attempt_state(self) -> Attempt:
        return cast(Attempt, self.state)

    def view(self, guest: str | None) -> View:
        attempt = self._attempt_state
        daily = attempt.day.date if attempt.day else None
        return replace(super().view(guest), host=None, challenge=attempt.challenge, daily=daily)

    def shows_itself_to(self, guest: str | None) -> bool:
        return self._is_public or guest in self._onlookers or guest == self._attempt_state.member.guest

    async def admit(self, guest: str | None) -> None:
        if guest == self._attempt_state.member.guest and not self.state.finished:
            self._rooms.coach.warm(self.state.rules)  # they may be back for only their last hand
        if self.shows_itself_to(guest):
            return
        room = await self._rooms.get(ChallengeRoom, self._attempt_state.challenge)
        await room.admit(guest)
        if room.state.day:
            raise NotYourAttempt(sentence("An attempt at the daily challenge is for its own guest alone."), room.code)
        if not room.state.shows_attempts_to(guest, self._clock()):
            if claims.news(room.state, guest or "") == "reassigned":
                raise AttemptLost(sentence("Your place went to another device."), room.code)
            raise NotYourAttempt(sentence("This attempt is another guest's. Finish your own to see it."), room.code)
        self._is_public = room.state.closed
        if not self._is_public:
            self._onlookers.add(guest)

    async def hand_in(self) -> None:
        """The challenge is stored first, and takes a result only once, so a kill in between loses nothing."""
        async with self._handing_in:
            attempt = self._attempt_state
            if attempt.due is None:
                return
            stretches = await self.rounds.stretches(1, attempt.rounds_played)
            score = await self._rooms.coach.score(attempt.rules, stretches)
            figures = (round(score.cost * 100), score.decisions, score.mistakes, score.net, score.marks)
            challenge = await self._rooms.get(ChallengeRoom, attempt.challenge)
            await challenge.take_result(Entrant(attempt.member.id, self.code, True, *figures))
            await self.change(_handed_in)

    async def _carry_out(self, request: Request) -> None:
        await super()._carry_out(request)
        with suppress(Refusal):  # the move is stored, and the timer tries again
            await self.hand_in()

    async def _when_due(self) -> None:
        await self.hand_in()


def _handed_in(table: Table, _: Moment) -> Change[Table] | None:
    return None if table.due is None else Change(replace(table.next_version(), handed_in=True))
