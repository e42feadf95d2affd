"""One server's challenges: making one, today's daily, a guest's own, and letting old dailies go."""

import secrets
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from blackjack.challenge import days
from blackjack.challenge.state import open_challenge, open_daily
from blackjack.challenge.terms import DAILY_KEPT_DAYS
from blackjack.game.room.state import Moment, code_from
from blackjack.game.rules.rules import Rules
from blackjack.live.challenge_room import ChallengeRoom
from blackjack.live.room import Room
from blackjack.live.rooms import Rooms
from blackjack.store.db.errors import Conflict
from blackjack.store.guests import own_rooms
from blackjack.store.guests.own_rooms import MyChallenge


class Today(NamedTuple):
    """Where a guest stands with the dailies."""

    streak: int = 0
    attempt: MyChallenge | None = None
    unfinished_yesterday: MyChallenge | None = None


class Challenges:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._rows = rooms.store.challenges
        self._pruned_on: date | None = None

    async def open(self, host: str, name: str, rules: Rules) -> ChallengeRoom:
        own_name = await self._rooms.guests.name(host)
        return await self._rooms.open(
            ChallengeRoom, lambda code, moment: open_challenge(code, name, host, rules, moment, own_name)
        )

    async def daily(self) -> ChallengeRoom:
        """Whoever asks first makes it."""
        while (code := await self._rows.daily(self._today())) is None:
            with suppress(Conflict):
                moment = Moment(self._rooms.clock(), secrets.token_hex())
                await self._rooms.store.create(open_daily(code_from(secrets.token_hex(), "daily"), moment))
        return await self._rooms.get(ChallengeRoom, code)

    async def of(self, guest: str | None) -> list[MyChallenge]:
        return await own_rooms.challenges_of(self._rooms.database, guest) if guest else []

    async def today_for(self, guest: str | None) -> Today:
        if guest is None:
            return Today()
        today = self._today()
        by_day = {one.day: one for one in await self.of(guest)}
        yesterday = by_day.get(today - timedelta(days=1))
        streak = days.streak(await own_rooms.days_finished_by(self._rooms.database, guest), today)
        return Today(streak, by_day.get(today), yesterday if yesterday and yesterday.cost is None else None)

    async def prune_dailies(self) -> None:
        """Once a day. Streaks stay."""
        if (today := self._today()) != self._pruned_on:
            for code in await self._rows.dailies_before(today - timedelta(days=DAILY_KEPT_DAYS)):
                await self._rooms.for_each([code], Room.delete)
            self._pruned_on = today

    def _today(self) -> date:
        return days.date_at(self._rooms.clock())
