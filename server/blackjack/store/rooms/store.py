"""Each room is one versioned row, written in one transaction with the rows that its change adds."""

import secrets
from collections.abc import Iterator, Mapping
from typing import cast

from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from blackjack.challenge.attempt import Attempt, opened_attempt
from blackjack.challenge.state import Challenge
from blackjack.game.room.state import Change, Moment, RoomState, Said, State
from blackjack.game.table.state import Table
from blackjack.store.db.database import Database
from blackjack.store.db.schema import deleted_rooms, messages, rooms
from blackjack.store.db.writer import Write
from blackjack.store.postgres.latest import LatestRows, RoomRow
from blackjack.store.postgres.notices import LOST_A_MEMBER, notifying
from blackjack.store.rooms import format
from blackjack.store.rooms.challenges import ChallengeRows
from blackjack.store.rooms.deleting import deleting
from blackjack.store.rooms.rosters import Rosters
from blackjack.store.rooms.rows import CODE, Rows
from blackjack.store.rooms.tables import TableRows
from blackjack.text.refusals import Deleted, NotFound
from blackjack.tournament.running import orders
from blackjack.tournament.state import Tournament

_AFTER_EVERY_VERSION = 2**62
_CHANGING = ("version", "active_at", "due", "phase", "size", "format", "state")

_AS_READ = (rooms.c.code == CODE, rooms.c.version == bindparam("read"))
_CREATE = insert(rooms)
_DISOWN = update(rooms).where(rooms.c.owner == bindparam("guest")).values(owner=None)
_OWN = update(rooms).where(rooms.c.code == CODE).values(owner=bindparam("guest"))
_MARK_TALK = update(rooms).where(rooms.c.code == CODE).values(talk_version=rooms.c.version)
_DELETE = delete(rooms).where(*_AS_READ)
_READ = select(rooms).where(rooms.c.code == CODE)
_READ_VERSIONS = select(rooms.c.code, rooms.c.version).where(rooms.c.code.in_(bindparam("codes", expanding=True)))
_WAS_DELETED = select(deleted_rooms.c.code).where(deleted_rooms.c.code == CODE)


class RoomStore:
    def __init__(self, database: Database) -> None:
        self.shared = database.shared
        self.rosters = Rosters(database)
        self.challenges = ChallengeRows(database)
        self._database = database
        self._tables = TableRows(database)
        self._talk = Rows(database, messages, Said, messages.c.number)
        self._latest = LatestRows(database)
        self._update = database.prepared(update(rooms).where(*_AS_READ), _CHANGING)

    async def create(self, room: RoomState) -> None:
        """Raises Conflict if the code is taken, or its owner has a table already."""
        self._database.check_room_for_more()
        await self._database.write(room.code, list(self._creating(room)))

    async def load(self, code: str, known: RoomState | None = None) -> RoomState:
        """Gives `known` itself if it is current."""
        if self.shared and known and (row := await self._latest.of(code)) and (room := _from_row_alone(row, known)):
            return room
        return await self._database.read(lambda connection: self._load(connection, code, known))

    async def load_tables(self, codes: list[str], known: Mapping[str, Table]) -> dict[str, Table]:
        """As they were at one moment."""

        def read(connection: Connection) -> dict[str, Table]:
            versions = dict(connection.execute(_READ_VERSIONS, {"codes": codes}).all())
            current = {code: table for code, table in known.items() if table.version == versions.get(code)}
            changed = [code for code in codes if code not in current]
            return current | {code: cast(Table, self._load(connection, code, known.get(code))) for code in changed}

        return await self._database.read(read) if codes else {}

    async def save(self, before: State, change: Change[State]) -> None:
        """Raises Conflict unless the stored room is still `before`."""
        room = change.state
        row = format.columns_of(room)
        row["room"] = room.code
        row["read"] = before.version
        writes = [Write(self._update, [row], guarded=True)]
        if room.changed_what_it_lends(before):
            writes += self.rosters.changes(before, room)
            if room.owner != before.owner:  # by a recovery link; the one that they had stays among their tables
                writes.append(Write(_DISOWN, [{"guest": room.owner}]))
                writes.append(Write(_OWN, [{"room": room.code, "guest": room.owner}]))
        writes += self._other_rows(before, room, change.events)
        if isinstance(room, Challenge) and isinstance(before, Challenge):
            for entrant in list(room.entrants.values())[len(before.entrants) :]:
                writes += self._creating(opened_attempt(room, entrant))
        elif isinstance(room, Tournament):
            for sequel in change.events:
                self._database.check_room_for_more()
                writes += self._creating(cast(Tournament, sequel))
            for seating in room.seatings[len(before.children) :]:
                writes += self._creating(
                    orders.opened_table(room, seating, Moment(room.active_at, secrets.token_hex()))
                )
        if self.shared:
            writes.append(notifying(_news(before, room)))
        await self._database.write(room.code, writes)

    async def delete(self, room: RoomState, now: float) -> None:
        """With its tables. Raises Conflict unless it is stored as given."""
        codes = [room.code, *room.children]
        writes = [Write(_DELETE, [{"room": room.code, "read": room.version}], guarded=True, reaches=codes)]
        writes += deleting(self._database, codes, now)
        if self.shared:
            writes.append(notifying(dict.fromkeys(codes, _AFTER_EVERY_VERSION)))
        await self._database.write(room.code, writes)

    async def holds(self, code: str) -> bool:
        return bool(await self._database.column(select(rooms.c.code).where(rooms.c.code == code)))

    async def due_by(self, time: float) -> list[str]:
        return await self._database.column(select(rooms.c.code).where(rooms.c.due <= time))

    async def idle_since(self, time: float) -> list[str]:
        """A room and the tables that it runs count as one."""
        idle = select(rooms.c.roster).group_by(rooms.c.roster).having(func.max(rooms.c.active_at) < time)
        return await self._database.column(idle)

    def _creating(self, room: RoomState) -> Iterator[Write]:
        row = {"code": room.code, "kind": format.KINDS[type(room)], "roster": room.parent or room.code}
        yield Write(_CREATE, [row | {"owner": room.owner} | format.columns_of(room)])
        if room.parent is None:
            yield from self.rosters.changes(None, room)
        yield from self._other_rows(None, room, ())

    def _other_rows(self, before: RoomState | None, room: RoomState, events: tuple[object, ...]) -> Iterator[Write]:
        if room.talk is not (earlier := before.talk if before else ()):
            yield from self._talk.changes(room.code, earlier, room.talk)
            yield Write(_MARK_TALK, [{"room": room.code}])
        if isinstance(room, Table):
            yield from self._tables.changes(cast(Table | None, before), room, events)
        elif isinstance(room, Challenge):
            yield from self.challenges.changes(cast(Challenge | None, before), room, events)

    def _load(self, connection: Connection, code: str, known: RoomState | None) -> RoomState:
        row = connection.execute(_READ, {"room": code}).first()
        if row is None:
            raise Deleted if connection.scalar(_WAS_DELETED, {"room": code}) else NotFound
        if known and known.version == row.version:
            return known
        known = known if known and known.version < row.version else None  # a restored database is older
        room = _state_in(row)
        if known and row.roster_version <= known.version:
            room = replace(room, name=known.name, roster=known.roster)
        else:
            room = self.rosters.read(connection, room)
        talk = known.talk if known and row.talk_version <= known.version else self._talk.read(connection, code)
        room = replace(room, talk=tuple(talk))
        if isinstance(room, Attempt):
            room = self.challenges.with_closing(connection, room)
        if isinstance(room, Challenge):
            return self.challenges.read(connection, room, row, cast(Challenge | None, known))
        return self._tables.read(connection, room, row, cast(Table | None, known)) if isinstance(room, Table) else room


def _state_in(row: RoomRow) -> RoomState:
    return replace(format.state_from(row.code, row.kind, row.format, row.state), version=row.version)


def _from_row_alone(row: RoomRow, known: RoomState) -> RoomState | None:
    """None if its other rows must be read too. A move at a table changes none of them."""
    if row.version == known.version:
        return known
    others_changed_at = max(row.roster_version, row.absent_version, row.talk_version)
    if type(known) is Table and others_changed_at <= known.version < row.version:
        return replace(_state_in(row), name=known.name, roster=known.roster, absent=known.absent, talk=known.talk)
    return None


def _news(before: RoomState, after: RoomState) -> dict[str, int]:
    tables = after.children_reached_since(before) if after.changed_what_it_lends(before) else []
    losers = [one.guest for one in set(after.roster.earlier) - set(before.roster.earlier)]
    return {
        after.code: after.version,
        **dict.fromkeys(tables, _AFTER_EVERY_VERSION),
        **dict.fromkeys(losers, LOST_A_MEMBER),
    }
