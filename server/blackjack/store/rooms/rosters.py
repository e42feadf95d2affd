"""A room's name and roster, which a tournament or a challenge lends to its tables."""

from collections.abc import Iterator

from msgspec.structs import replace
from sqlalchemy import Connection, Text, bindparam, delete, func, select, union, update

from blackjack.game.room.roster import Claim, EarlierHolder, Member, Roster
from blackjack.game.room.state import RoomState, State
from blackjack.store.db.database import Database
from blackjack.store.db.schema import claims, earlier_holders, members, messages, room_names, rooms
from blackjack.store.db.writer import Write
from blackjack.store.rooms.rows import CODE, Rows

TIES = (members.c.guest, earlier_holders.c.guest, claims.c.guest)

_READ_NAME = select(room_names.c.name).where(room_names.c.code == CODE)
_SOLE = bindparam("sole", type_=Text)
_ITS_ALIAS = members.alias()
_STANDS_FOR = select(_ITS_ALIAS.c.alias_of).where(_ITS_ALIAS.c.code == CODE, _ITS_ALIAS.c.id == _SOLE).scalar_subquery()
_READ_SOLE = select(*members.c[Member.__struct_fields__]).where(
    members.c.code == CODE, members.c.id.in_([_SOLE, _STANDS_FOR])
)
_MARK = update(rooms).where(rooms.c.code == CODE).values(roster_version=rooms.c.version)
_ITS_TABLES = (rooms.c.roster == CODE, rooms.c.code != CODE)
_NEXT = rooms.c.version + 1
_MARK_A_TABLE = (
    update(rooms).where(rooms.c.code == CODE).values(version=_NEXT, roster_version=_NEXT, talk_version=_NEXT)
)
_SILENCE_AT_ITS_TABLES = delete(messages).where(
    messages.c.code.in_(select(rooms.c.code).where(*_ITS_TABLES)), messages.c.member == bindparam("writer")
)


class Rosters:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._set_name = database.upsert(room_names)
        self._members = Rows(database, members, Member, func.length(members.c.id), members.c.id)
        self._earlier = Rows(database, earlier_holders, EarlierHolder, earlier_holders.c.lost_at)
        self._claims = Rows(database, claims, Claim, claims.c.asked_at)

    def read(self, connection: Connection, room: State) -> State:
        code = room.parent or room.code
        name = connection.scalar(_READ_NAME, {"room": code}) or ""
        if room.sole_member:
            found = connection.execute(_READ_SOLE, {"room": code, "sole": room.sole_member})
            return replace(room, name=name, roster=Roster().with_members(Member(*row) for row in found))
        roster = Roster(
            earlier=tuple(self._earlier.read(connection, code)), claims=tuple(self._claims.read(connection, code))
        )
        return replace(room, name=name, roster=roster.with_members(self._members.read(connection, code)))

    def changes(self, before: RoomState | None, after: RoomState) -> Iterator[Write]:
        code = after.code
        old, new = before.roster if before else Roster(), after.roster
        changed = new.changed_since(old)
        yield self._members.setting(code, changed)
        yield from self._earlier.changes(code, old.earlier, new.earlier)
        yield from self._claims.changes(code, old.claims, new.claims)
        if before is None or before.name != after.name:
            yield Write(self._set_name, [{"code": code, "name": after.name}])
        yield Write(_MARK, [{"room": code}])
        if before and (reached := after.children_reached_since(before)):
            silenced = [id_ for member in changed if member.former for id_ in new.ids_of(member)]
            yield Write(_MARK_A_TABLE, [{"room": table} for table in reached], reaches=reached)
            yield Write(_SILENCE_AT_ITS_TABLES, [{"room": code, "writer": id_} for id_ in silenced], last=True)

    async def rooms_naming(self, guest: str) -> list[str]:
        """Where they hold a member, held one, or have asked for one."""
        query = union(*(select(tie.table.c.code).where(tie == guest) for tie in TIES))
        return await self._database.read(lambda connection: list(connection.scalars(query)))
