"""The rooms in which a guest holds a member, and the dailies that they finished. It reads no room's state."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import and_, exists, func, or_, select

from blackjack.store.db.database import Database
from blackjack.store.db.schema import (
    attempts,
    dailies,
    earlier_holders,
    finished_days,
    members,
    players,
    room_names,
    rooms,
)

ALIAS = members.alias()  # the member itself, and each that was made one with it
WITH_ALIASES = members.join(
    ALIAS, and_(ALIAS.c.code == members.c.code, func.coalesce(ALIAS.c.alias_of, ALIAS.c.id) == members.c.id)
)


class MyTable(NamedTuple):
    code: str
    name: str
    rounds_played: int
    active_at: float
    own: bool
    rounds: int | None  # None where the guest opened the table and never sat down
    wins: int | None
    net: int | None


class LostPlace(NamedTuple):
    code: str
    name: str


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


async def tables_of(database: Database, guest: str, in_tournaments: bool = True) -> list[MyTable]:
    """The most recently played first."""
    listed = (rooms.c.code, room_names.c.name, rooms.c.size, rooms.c.active_at, rooms.c.owner)
    is_own_room = rooms.c.code == members.c.code
    query = (
        select(*listed, *(func.sum(total) for total in players.c["rounds", "wins", "net"]))
        .select_from(WITH_ALIASES)
        .join(rooms, rooms.c.roster == members.c.code)
        .join(room_names, room_names.c.code == members.c.code)
        .outerjoin(players, and_(players.c.code == rooms.c.code, players.c.member == ALIAS.c.id))
        .where(members.c.guest == guest, rooms.c.kind == "table")
        .where(~exists().where(attempts.c.code == members.c.code))  # spares a look at each of a challenge's attempts
        .where(or_(players.c.member.is_not(None), and_(is_own_room, ~members.c.removed)))
        .group_by(*listed)
        .order_by(rooms.c.active_at.desc())
    )
    found = await database.rows(query if in_tournaments else query.where(is_own_room))
    return [MyTable._make([*row[:4], bool(row.owner), *(total and int(total) for total in row[5:])]) for row in found]


async def places_lost_by(database: Database, guest: str, now: float) -> list[LostPlace]:
    """The rooms in which they may still take a member back, and hold none."""
    lost = select(earlier_holders.c.code).filter_by(guest=guest).where(earlier_holders.c.until > now)
    query = select(room_names.c.code, room_names.c.name).where(room_names.c.code.in_(lost))
    holds_one = exists().where(members.c.code == room_names.c.code, members.c.guest == guest)
    return [LostPlace(*row) for row in await database.rows(query.where(~holds_one).order_by(room_names.c.code))]


async def own_table_of(database: Database, guest: str) -> str | None:
    return await database.value(select(rooms.c.code).filter_by(owner=guest))


async def is_member_of_a_shared_room(database: Database, guest: str) -> bool:
    """A table with friends, or a tournament, from which they are not banned."""
    theirs = select(rooms.c.code).join(members, members.c.code == rooms.c.code).where(members.c.guest == guest)
    shared = theirs.where(rooms.c.kind.in_(("table", "tournament")), rooms.c.owner.is_(None), ~members.c.banned)
    return await database.value(shared.limit(1)) is not None


async def tournaments_of(database: Database, guest: str) -> list[str]:
    """Their codes, the most recently played first."""
    theirs = select(rooms.c.code).join(members, members.c.code == rooms.c.code).where(members.c.guest == guest)
    return await database.column(theirs.where(rooms.c.kind == "tournament").order_by(rooms.c.active_at.desc()))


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
    query = (
        select(*rooms.c["code", "size", "active_at"])
        .select_from(WITH_ALIASES)
        .join(attempts, and_(attempts.c.code == members.c.code, attempts.c.member == ALIAS.c.id))
        .join(rooms, rooms.c.code == attempts.c.attempt)
        .where(members.c.guest == guest)
    )
    return [Played(*row) for row in await database.rows(query)]


async def days_finished_by(database: Database, guest: str) -> set[date]:
    return set(map(date.fromisoformat, await database.column(select(finished_days.c.day).filter_by(guest=guest))))
