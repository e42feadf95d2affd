"""What the operator may look up. It reads no room's state, and so no card."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, false, func, or_, select, tuple_

from blackjack.store.db.database import Database
from blackjack.store.db.schema import guests, jobs, members, players, room_names, rooms
from blackjack.store.sqlite.log import log_of

MOST_LISTED = 200


class ListedRoom(NamedTuple):
    code: str
    kind: str
    name: str
    active_at: float
    phase: str
    size: int  # a table's rounds, or another room's entrants
    tournament: str | None  # that a table belongs to, or an attempt's challenge
    owner: str | None  # the guest whose own table it is


class ListedGuest(NamedTuple):
    id: str
    name: str
    seen_at: float


class Found(NamedTuple):
    rooms: list[ListedRoom]
    guests: list[ListedGuest]


_ROOMS = (
    select(*rooms.c["code", "kind"], room_names.c.name, *rooms.c["active_at", "phase", "size"])
    .add_columns(func.nullif(rooms.c.roster, rooms.c.code), rooms.c.owner)
    .join_from(rooms, room_names, room_names.c.code == rooms.c.roster)
    .order_by(rooms.c.active_at.desc(), rooms.c.code.desc())
)
_GUESTS = select(*guests.c[ListedGuest._fields]).order_by(guests.c.seen_at.desc(), guests.c.id)
_IS_TABLE = rooms.c.kind == "table"
_IS_ATTEMPT = rooms.c.kind == "attempt"  # which no list shows: its challenge stands for it


class Directory:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def totals(self, active_since: float) -> dict[str, int]:
        queries = {
            "tables": select(func.count()).where(_IS_TABLE),
            "active_tables": select(func.count()).where(_IS_TABLE, rooms.c.active_at >= active_since),
            "rounds": select(func.sum(rooms.c.size)).where(_IS_TABLE | _IS_ATTEMPT),
            "tournaments": select(func.count()).where(rooms.c.kind == "tournament"),
            "challenges": select(func.count()).where(rooms.c.kind == "challenge"),
            "guests": select(func.count()).select_from(guests),
            "jobs": select(func.count()).select_from(jobs),
        }
        counts = {name: int(await self._database.value(query) or 0) for name, query in queries.items()}
        return counts | {"bytes": await self._size()}

    async def rooms_before(self, kind: str, active_at: float, code: str, limit: int) -> list[ListedRoom]:
        """The most recently active first. The code decides between rooms of one moment."""
        earlier = _ROOMS.where(rooms.c.kind == kind, tuple_(rooms.c.active_at, rooms.c.code) < (active_at, code))
        return [ListedRoom(*row) for row in await self._database.rows(earlier.limit(limit))]

    async def room(self, code: str) -> ListedRoom | None:
        return next((ListedRoom(*row) for row in await self._database.rows(_ROOMS.where(rooms.c.code == code))), None)

    async def guest(self, guest: str) -> ListedGuest | None:
        return next((ListedGuest(*row) for row in await self._database.rows(_GUESTS.filter_by(id=guest))), None)

    async def search(self, text: str, code: str | None) -> Found:
        """By code or id, or by part of a name in any case. A guest is also found by their name in a room."""
        text = text.replace("\0", " ")  # which PostgreSQL would refuse
        pattern = "".join(_in_either_case(letter) for letter in text)
        attempt = rooms.alias()
        its_challenge = select(attempt.c.roster).filter_by(code=code or "", kind="attempt").scalar_subquery()
        named_in_a_room = guests.c.id.in_(select(members.c.guest).where(members.c.name.regexp_match(pattern)))
        return await self._found(
            or_(rooms.c.code.in_((code or "", its_challenge)), room_names.c.name.regexp_match(pattern)),
            _GUESTS.where(or_(guests.c.id == text, guests.c.name.regexp_match(pattern), named_in_a_room)),
        )

    async def around_room(self, room: ListedRoom) -> Found:
        """A tournament's tables or a table's tournament, and its guests by the names that they have there."""
        name = func.coalesce(func.nullif(members.c.name, ""), guests.c.name)
        its_guests = select(guests.c.id, name, guests.c.seen_at).join_from(
            guests, members, members.c.guest == guests.c.id
        )
        its_guests = its_guests.where(members.c.code == (room.tournament or room.code)).order_by(name)
        if room.tournament is None:
            return await self._found((rooms.c.roster == room.code) & (rooms.c.code != room.code), its_guests)
        seated_here = members.c.id.in_(select(players.c.member).filter_by(code=room.code))
        return await self._found(rooms.c.code == room.tournament, its_guests.where(seated_here))

    async def around_guest(self, guest: ListedGuest) -> Found:
        theirs = select(members.c.code).filter_by(guest=guest.id)
        their_seats = select(rooms.c.code).join_from(members, rooms, rooms.c.roster == members.c.code)
        their_seats = their_seats.join(players, (players.c.code == rooms.c.code) & (players.c.member == members.c.id))
        is_theirs = or_(rooms.c.code.in_(theirs), rooms.c.code.in_(their_seats.where(members.c.guest == guest.id)))
        return await self._found(is_theirs, _GUESTS.where(false()))

    async def _found(self, is_wanted: ColumnElement[bool], its_guests: Select[*tuple[Any, ...]]) -> Found:
        its_rooms = _ROOMS.where(is_wanted, ~_IS_ATTEMPT)
        found_rooms = await self._database.rows(its_rooms.limit(MOST_LISTED))
        found_guests = await self._database.rows(its_guests.limit(MOST_LISTED))
        return Found([ListedRoom(*row) for row in found_rooms], [ListedGuest(*row) for row in found_guests])

    async def _size(self) -> int:
        file = self._database.path
        if file is None:
            return int(await self._database.value(select(func.pg_database_size(func.current_database()))) or 0)
        size = 0
        for path in (file, log_of(file)):
            with suppress(OSError):
                size += path.stat().st_size
        return size


def _in_either_case(letter: str) -> str:
    """SQLite folds the case of ASCII alone, and PostgreSQL that of its locale."""
    cases = {case for case in (letter, letter.lower(), letter.upper()) if len(case) == 1}
    return f"[{''.join(sorted(cases))}]" if len(cases) > 1 else re.escape(letter)
