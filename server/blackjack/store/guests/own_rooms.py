"""The tables and tournaments at which a guest holds a member."""

from typing import NamedTuple

from sqlalchemy import and_, exists, func, or_, select

from blackjack.store.db.database import Database
from blackjack.store.db.schema import attempts, members, players, room_names, rooms


class MyTable(NamedTuple):
    code: str
    name: str
    rounds_played: int
    active_at: float
    own: bool
    rounds: int | None  # None where the guest opened the table and never sat down
    wins: int | None
    net: int | None


async def tables_of(database: Database, guest: str, in_tournaments: bool = True) -> list[MyTable]:
    """The most recently played first."""
    alias = members.alias()
    listed = (rooms.c.code, room_names.c.name, rooms.c.size, rooms.c.active_at, rooms.c.owner)
    is_own_room = rooms.c.code == members.c.code
    query = (
        select(*listed, *(func.sum(total) for total in players.c["rounds", "wins", "net"]))
        .select_from(members)
        .join(alias, and_(alias.c.code == members.c.code, func.coalesce(alias.c.alias_of, alias.c.id) == members.c.id))
        .join(rooms, rooms.c.roster == members.c.code)
        .join(room_names, room_names.c.code == members.c.code)
        .outerjoin(players, and_(players.c.code == rooms.c.code, players.c.member == alias.c.id))
        .where(members.c.guest == guest, rooms.c.kind == "table")
        .where(~exists().where(attempts.c.code == members.c.code))  # spares a look at each of a challenge's attempts
        .where(or_(players.c.member.is_not(None), and_(is_own_room, ~members.c.removed)))
        .group_by(*listed)
        .order_by(rooms.c.active_at.desc())
    )
    found = await database.rows(query if in_tournaments else query.where(is_own_room))
    return [MyTable._make([*row[:4], bool(row.owner), *(total and int(total) for total in row[5:])]) for row in found]


async def own_table_of(database: Database, guest: str) -> str | None:
    code: str | None = await database.value(select(rooms.c.code).filter_by(owner=guest))
    return code


async def is_member_of_a_shared_room(database: Database, guest: str) -> bool:
    """A table with friends, or a tournament, from which they are not banned."""
    theirs = select(rooms.c.code).join(members, members.c.code == rooms.c.code).where(members.c.guest == guest)
    shared = theirs.where(rooms.c.kind.in_(("table", "tournament")), rooms.c.owner.is_(None), ~members.c.banned)
    return await database.value(shared.limit(1)) is not None


async def tournaments_of(database: Database, guest: str) -> list[str]:
    """Their codes, the most recently played first."""
    theirs = select(rooms.c.code).join(members, members.c.code == rooms.c.code).where(members.c.guest == guest)
    return await database.column(theirs.where(rooms.c.kind == "tournament").order_by(rooms.c.active_at.desc()))
