"""Whom each server has seen in each room, for the other servers and for the next start."""

import secrets
from collections.abc import Mapping

from sqlalchemy import ColumnElement, delete, func, select

from blackjack.store.db.database import Database
from blackjack.store.db.schema import sightings
from blackjack.store.db.writer import Write

Seen = dict[str, float]  # by guest


class Sightings:
    """Each server writes rows of its own, so none waits for another."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._server = secrets.token_hex(8)
        self._set = database.prepared(database.upsert(sightings), sightings.columns.keys())

    async def stamp(self, by_room: Mapping[str, Seen], now: float) -> None:
        own = {"server": self._server, "stamped_at": now}
        rows = [
            {"code": code, "guest": guest, "seen_at": seen_at, **own}
            for code, seen in by_room.items()
            for guest, seen_at in seen.items()
        ]
        await self._database.write("", [Write(self._set, rows)])

    async def by_others_in(self, code: str) -> Seen:
        return (await self._by_others(sightings.c.code == code)).get(code, {})

    async def by_others_since(self, time: float) -> dict[str, Seen]:
        return await self._by_others(sightings.c.stamped_at >= time)

    async def drop_old(self, seen_by: float, stamped_by: float) -> None:
        """Another server's rows go only once it has left them for that long. Writes only if there are any."""
        has_left = (sightings.c.server == self._server) & (sightings.c.seen_at <= seen_by)
        is_old = has_left | (sightings.c.stamped_at < stamped_by)
        if await self._database.value(select(sightings.c.code).where(is_old).limit(1)):
            await self._database.write("", [Write(delete(sightings).where(is_old))])

    async def _by_others(self, condition: ColumnElement[bool]) -> dict[str, Seen]:
        latest = select(*sightings.c["code", "guest"], func.max(sightings.c.seen_at)).group_by("code", "guest")
        by_room: dict[str, Seen] = {}
        for code, guest, at in await self._database.rows(latest.where(condition, sightings.c.server != self._server)):
            by_room.setdefault(code, {})[guest] = at
        return by_room
