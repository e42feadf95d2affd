"""Each guest's practice, as one versioned row."""

import time
from collections.abc import Callable
from contextlib import suppress

import msgspec
from sqlalchemy import and_, bindparam, insert, select, update

from blackjack.coach.practice.progress import Progress
from blackjack.store.db.database import Database
from blackjack.store.db.errors import Conflict
from blackjack.store.db.schema import members, players, practice, rooms
from blackjack.store.db.writer import Write
from blackjack.store.rooms.format import to_json

_CREATE = insert(practice)
_UPDATE = update(practice).where(practice.c.guest == bindparam("whose"), practice.c.version == bindparam("read"))

_decode = msgspec.json.Decoder(Progress).decode


class Practice:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def progress(self, guest: str | None) -> Progress:
        return (await self._read(guest))[1] if guest else Progress()

    async def change(self, guest: str, step: Callable[[Progress], Progress]) -> None:
        """If another device got in first, the step is taken again from what that stored."""
        while True:
            version, progress = await self._read(guest)
            row = {"version": version + 1, "used_at": time.time(), "state": to_json(step(progress))}
            if version:
                write = Write(_UPDATE, [{**row, "whose": guest, "read": version}], guarded=True)
            else:
                write = Write(_CREATE, [{**row, "guest": guest}])
            with suppress(Conflict):
                return await self._database.write(guest, [write])

    async def has_played(self, guest: str, besides: str = "") -> bool:
        """A whole round, at a table of any kind but the one whose code is `besides`."""
        played = (
            select(players.c.code)
            .select_from(members)
            .join(rooms, rooms.c.roster == members.c.code)
            .join(players, and_(players.c.code == rooms.c.code, players.c.member == members.c.id))
            .where(members.c.guest == guest, players.c.rounds > 0, players.c.code != besides)
        )
        return bool(await self._database.rows(played.limit(1)))

    async def _read(self, guest: str) -> tuple[int, Progress]:
        rows = await self._database.rows(select(practice.c.version, practice.c.state).filter_by(guest=guest))
        return (rows[0].version, _decode(rows[0].state)) if rows else (0, Progress())
