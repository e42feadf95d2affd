"""Who is who. Tokens and the keys of device links are stored only as hashes."""

import hashlib
import secrets
import time
from contextlib import suppress

from cachetools import LRUCache
from sqlalchemy import bindparam, delete, insert, select, update

from blackjack.store.database import Database
from blackjack.store.errors import Conflict
from blackjack.store.schema import device_links, guests, tokens
from blackjack.store.writer import Step

LINK_SECONDS = 600

_ADD_GUEST = insert(guests)
_ADD_TOKEN = insert(tokens)
_RENAME = update(guests).where(guests.c.id == bindparam("guest"))
_USE_LINK = delete(device_links).where(device_links.c.hash == bindparam("used"))


def new_token() -> str:
    return secrets.token_urlsafe(32)


class Guests:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._set_link = database.upsert(device_links)
        self._owners: LRUCache[str, str] = LRUCache(20_000)  # a token never changes hands

    async def register(self, token: str, name: str) -> str:
        """Gives the guest's id. A second registration of one token, as from a double click, gives the same guest."""
        guest = f"g{secrets.token_hex(8)}"
        steps = [
            Step(_ADD_TOKEN, [{"hash": _hashed(token), "guest": guest}]),
            Step(_ADD_GUEST, [{"id": guest, "name": name}]),
        ]
        try:
            await self._database.write(guest, steps)
        except Conflict:
            return str(await self.owner(token))
        return guest

    async def owner(self, token: str) -> str | None:
        hashed = _hashed(token)
        if hashed not in self._owners:
            guest = await self._database.value(select(tokens.c.guest).filter_by(hash=hashed))
            if guest is None:
                return None
            self._owners[hashed] = guest
        return self._owners[hashed]

    async def name(self, guest: str) -> str:
        return str(await self._database.value(select(guests.c.name).filter_by(id=guest)))

    async def rename(self, guest: str, name: str) -> None:
        await self._database.write(guest, [Step(_RENAME, [{"guest": guest, "name": name}])])

    async def make_link(self, guest: str) -> str:
        """Gives the link's key. It replaces the guest's earlier link."""
        key = secrets.token_urlsafe(18)
        link = {"guest": guest, "hash": _hashed(key), "expires_at": time.time() + LINK_SECONDS}
        await self._database.write(guest, [Step(self._set_link, [link])])
        return key

    async def link_owner(self, key: str) -> str | None:
        valid = select(device_links.c.guest).filter_by(hash=_hashed(key)).where(device_links.c.expires_at > time.time())
        guest: str | None = await self._database.value(valid)
        return guest

    async def use_link(self, key: str) -> str | None:
        """Gives a new token for the link's guest, once."""
        if guest := await self.link_owner(key):
            token = new_token()
            steps = [
                Step(_USE_LINK, [{"used": _hashed(key)}], guarded=True),
                Step(_ADD_TOKEN, [{"hash": _hashed(token), "guest": guest}]),
            ]
            with suppress(Conflict):
                await self._database.write(guest, steps)
                return token
        return None


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
