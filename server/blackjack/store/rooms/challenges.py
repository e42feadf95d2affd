"""The rows that only a challenge has: its entrants, and for a daily its date and the days that guests finished."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection, Row, bindparam, insert, select

from blackjack.challenge.attempt import Attempt
from blackjack.challenge.state import Challenge, DailyFinished, Entrant
from blackjack.store.db.database import Database
from blackjack.store.db.schema import attempts, dailies, finished_days, rooms
from blackjack.store.db.writer import Write
from blackjack.store.rooms.rows import CODE, Rows
from blackjack.store.rooms.tables import MARK_ABSENT

_ADD_DAILY = insert(dailies)
_ATTEMPT_THAT_COUNTS = (
    select(attempts.c.attempt)
    .join(rooms, rooms.c.code == attempts.c.code)
    .where(attempts.c.code == CODE, attempts.c.member == bindparam("entrant"), rooms.c.phase == "open")
)


class ChallengeRows:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._entrants = Rows(database, attempts, Entrant)
        self._add_day = database.insert_new(finished_days)

    def read(
        self, connection: Connection, challenge: Challenge, row: Row[*tuple[Any, ...]], known: Challenge | None
    ) -> Challenge:
        if known and row.absent_version <= known.version:
            return replace(challenge, entrants=known.entrants)
        return replace(challenge, entrants={one.member: one for one in self._entrants.read(connection, challenge.code)})

    def with_closing(self, connection: Connection, attempt: Attempt) -> Attempt:
        in_play = connection.scalar(_ATTEMPT_THAT_COUNTS, {"room": attempt.challenge, "entrant": attempt.member.id})
        return replace(attempt, closed=in_play != attempt.code)

    def changes(self, before: Challenge | None, after: Challenge, events: tuple[object, ...]) -> Iterator[Write]:
        code = after.code
        if before is None and after.day:
            yield Write(_ADD_DAILY, [{"day": after.day.date.isoformat(), "code": code}])
        if before and before.entrants is not after.entrants:
            old = [one for id_, one in before.entrants.items() if after.entrants.get(id_) is not one]
            new = [one for id_, one in after.entrants.items() if before.entrants.get(id_) is not one]
            yield from self._entrants.changes(code, old, new)
            yield Write(MARK_ABSENT, [{"room": code}])
        days = [event for event in events if isinstance(event, DailyFinished)]
        yield Write(self._add_day, [{"guest": one.guest, "day": one.day.isoformat()} for one in days])

    async def daily(self, day: date) -> str | None:
        return await self._database.value(select(dailies.c.code).filter_by(day=day.isoformat()))

    async def dailies_before(self, day: date) -> list[str]:
        return await self._database.column(select(dailies.c.code).where(dailies.c.day < day.isoformat()))
