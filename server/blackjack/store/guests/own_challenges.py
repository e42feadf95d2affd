"""The challenges that a guest made or entered, and the dailies that they finished. It reads no room's state."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import and_, func, select

from blackjack.store.db.database import Database
from blackjack.store.db.schema import attempts, dailies, finished_days, members, room_names, rooms


class Played(NamedTuple):
    """A table or an attempt at which a guest has so many rounds."""

    code: str
    rounds: int
    active_at: float


class MyChallenge(NamedTuple):
    code: str
    name: str
    day: date | None  # of a daily
    closed: bool
    entrants: int
    active_at: float
    table: str | None  # of the guest's attempt
    rounds_played: int
    cost: float | None  # once they have finished


async def challenges_of(database: Database, guest: str) -> list[MyChallenge]:
    """The one that they played last comes first."""
    table = rooms.alias()
    query = (
        select(*rooms.c["code", "phase", "size", "active_at"], room_names.c.name, dailies.c.day)
        .add_columns(*attempts.c["attempt", "finished", "cost"])
        .add_columns(table.c.size.label("played"), table.c.active_at.label("played_at"))
        .select_from(members)
        .join(rooms, rooms.c.code == members.c.code)
        .join(room_names, room_names.c.code == members.c.code)
        .outerjoin(dailies, dailies.c.code == members.c.code)
        .outerjoin(attempts, and_(attempts.c.code == members.c.code, attempts.c.member == members.c.id))
        .outerjoin(table, table.c.code == attempts.c.attempt)
        .where(members.c.guest == guest, rooms.c.kind == "challenge")
    )
    mine = [
        MyChallenge(
            code=row.code,
            name=row.name,
            day=date.fromisoformat(row.day) if row.day else None,
            closed=row.phase == "closed",
            entrants=row.size,
            active_at=row.played_at or row.active_at,
            table=row.attempt,
            rounds_played=row.played or 0,
            cost=row.cost / 100 if row.finished else None,
        )
        for row in await database.rows(query)
    ]
    return sorted(mine, key=lambda one: -one.active_at)


async def attempts_of(database: Database, guest: str) -> list[Played]:
    """Also one that was set aside when its member became an alias."""
    alias = members.alias()
    query = (
        select(*rooms.c["code", "size", "active_at"])
        .select_from(members)
        .join(alias, and_(alias.c.code == members.c.code, func.coalesce(alias.c.alias_of, alias.c.id) == members.c.id))
        .join(attempts, and_(attempts.c.code == members.c.code, attempts.c.member == alias.c.id))
        .join(rooms, rooms.c.code == attempts.c.attempt)
        .where(members.c.guest == guest)
    )
    return [Played(*row) for row in await database.rows(query)]


async def days_finished_by(database: Database, guest: str) -> set[date]:
    return set(map(date.fromisoformat, await database.column(select(finished_days.c.day).filter_by(guest=guest))))
