"""Whom each server has seen in each room, for the other servers and for the next start."""

import secrets
from collections.abc import Mapping

import msgspec
from sqlalchemy import ColumnElement, delete, select

from blackjack.store.db.database import Database
from blackjack.store.db.schema import sightings
from blackjack.store.db.writer import Write
from blackjack.store.rooms.format import to_json

Seen = dict[str, float]  # by guest


class Sightings:
    """Each server writes rows of its own, so none waits for another."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._server = secrets.token_hex(8)
        self._set = database.prepared(database.upsert(sightings), sightings.columns.keys())

    async def stamp(self, by_room: Mapping[str, Seen], now: float) -> None:
        own = {"server": self._server, "stamped_at": now}
        rows = [{"code": code, "seen": to_json(seen), **own} for code, seen in by_room.items()]
        await self._database.write("", [Write(self._set, rows)])

    async def by_others_in(self, code: str) -> Seen:
        return (await self._by_others(sightings.c.code == code)).get(code, {})

    async def by_others_since(self, time: float) -> dict[str, Seen]:
        return await self._by_others(sightings.c.stamped_at >= time)

    async def drop_before(self, time: float) -> None:
        """Writes only if there are any."""
        is_old = sightings.c.stamped_at < time
        if await self._database.value(select(sightings.c.code).where(is_old).limit(1)):
            await self._database.write("", [Write(delete(sightings).where(is_old), [{}])])

    async def _by_others(self, condition: ColumnElement[bool]) -> dict[str, Seen]:
        query = select(sightings.c.code, sightings.c.seen).where(condition, sightings.c.server != self._server)
        by_room: dict[str, Seen] = {}
        for code, text in await self._database.rows(query):
            latest = by_room.setdefault(code, {})
            for guest, at in msgspec.json.decode(text, type=Seen).items():
                latest[guest] = max(at, latest.get(guest, 0))
        return by_room
