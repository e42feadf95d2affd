"""Who is who. Tokens and the keys of device links are stored only as hashes."""

import base64
import hashlib
import hmac
import math
import secrets
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress

from cachetools import LRUCache
from sqlalchemy import Double, bindparam, delete, exists, func, insert, select, update

from blackjack.game.room.commands import Profile
from blackjack.store.db.database import Database
from blackjack.store.db.errors import Conflict
from blackjack.store.db.schema import device_links, earlier_holders, guests, members, tokens
from blackjack.store.db.writer import Write
from blackjack.store.postgres import notices
from blackjack.text.refusals import Unavailable

LINK_SECONDS = 600
SEEN_SECONDS = 600  # how far behind a guest's `seen_at` may be
_AT_ONCE = 200

_ADD_GUEST = insert(guests)
_ADD_TOKEN = insert(tokens)
_AT = bindparam("at", type_=Double)
# Never back, since another server may have stored a later request.
_SET_SEEN = update(guests).where(guests.c.id == bindparam("guest"), guests.c.seen_at < _AT).values(seen_at=_AT)
_HAS_LOST = exists().where(earlier_holders.c.guest == guests.c.id, earlier_holders.c.lost_at >= guests.c.seen_at)
_OWNER = select(guests.c.id, _HAS_LOST).join(tokens, tokens.c.guest == guests.c.id)
_BORROWED_NAME = select(func.max(members.c.name)).where(members.c.guest == guests.c.id).scalar_subquery()
_NAME = select(func.coalesce(func.nullif(guests.c.name, ""), _BORROWED_NAME))


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_guest_id(text: str) -> bool:
    """As against a table's code, which has no small letters."""
    return text.startswith("g") and text.isascii() and text.isalnum()


class Guests:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._database = database
        self._set_link = database.upsert(device_links)
        self._owners: LRUCache[str, str] = LRUCache(20_000)  # a token never changes hands
        self._seen_at: LRUCache[str, float] = LRUCache(20_000)  # of guests who are known to exist
        self.gone: LRUCache[str, bool] = LRUCache(20_000)  # so that no request under way or sighting brings one back
        self._seen: dict[str, float] = {}  # and not yet stored
        self._watching: dict[str, set[Callable[[], None]]] = {}

    async def register(self, token: str, name: str) -> str:
        """Gives the guest's id. A second registration of one token, as from a double click, gives the same guest."""
        self._database.check_room_for_more()
        guest = f"g{secrets.token_hex(8)}"
        steps = [
            Write(_ADD_TOKEN, [{"hash": _hashed(token), "guest": guest}]),
            Write(_ADD_GUEST, [{"id": guest, "name": name, "seen_at": self._clock()}]),
        ]
        try:
            await self._database.write(guest, steps)
        except Conflict:
            return str(await self.owner(token))
        return guest

    async def owner(self, token: str) -> str | None:
        hashed = _hashed(token)
        guest = self._owners.get(hashed, "")
        has_lost_a_member = False
        if (seen_at := self._seen_at.get(guest)) is None:
            found = await self._database.rows(_OWNER.where(tokens.c.hash == hashed))
            if not found or found[0].id in self.gone:
                return None
            guest, has_lost_a_member = found[0]
            seen_at = -math.inf
            self._owners[hashed] = guest
        if (now := self._clock()) - seen_at > SEEN_SECONDS:
            self._seen_at[guest] = self._seen[guest] = now
        if has_lost_a_member:  # this request saves them from its new holder's erasure, on any server
            with suppress(Unavailable):
                await self.store_seen()
        return guest

    async def profile(self, guest: str) -> Profile:
        found = await self._database.rows(select(guests.c.name, guests.c.picture).filter_by(id=guest))
        return Profile(*found[0]) if found else Profile()

    async def name_to_offer(self, guest: str) -> str:
        """To one who has only said "I'm Ana", that member's. It becomes theirs only by a form that they send."""
        return await self._database.value(_NAME.where(guests.c.id == guest)) or ""

    async def name(self, guest: str) -> str:
        return (await self.profile(guest)).name

    async def set_profile(self, guest: str, **fields: str) -> None:
        await self._database.write(guest, [Write(update(guests).filter_by(id=guest).values(fields))])

    async def make_link(self, guest: str, token: str | None = None) -> str:
        """Gives the link's key, which replaces the earlier one. Whoever holds `token` can be shown it again."""
        expires_at = self._clock() + LINK_SECONDS
        key = _link_key(token or new_token(), expires_at)
        link = {"guest": guest, "hash": _hashed(key), "expires_at": expires_at}
        await self._database.write(guest, [Write(self._set_link, [link])])
        return key

    async def shown_link(self, guest: str, token: str) -> str | None:
        query = select(device_links.c.hash, device_links.c.expires_at).filter_by(guest=guest)
        for hashed, expires_at in await self._database.rows(query):
            key = _link_key(token, expires_at)
            if _hashed(key) == hashed and expires_at > self._clock():
                return key
        return None

    async def link_owner(self, key: str) -> str | None:
        link = select(device_links.c.guest).filter_by(hash=_hashed(key))
        return await self._database.value(link.where(device_links.c.expires_at > self._clock()))

    async def use_link(self, key: str) -> str | None:
        """Gives a new token for the link's guest, once."""
        if guest := await self.link_owner(key):
            token = new_token()
            steps = [
                Write(delete(device_links).filter_by(hash=_hashed(key)), guarded=True),
                Write(_ADD_TOKEN, [{"hash": _hashed(token), "guest": guest}]),
            ]
            with suppress(Conflict):
                await self._database.write(guest, steps)
                return token
        return None

    @contextmanager
    def watching(self, guest: str | None, end: Callable[[], None]) -> Iterator[None]:
        """Calls `end` if the guest is erased meanwhile, on this server or another."""
        if guest is None:
            yield
            return
        ends = self._watching.setdefault(guest, set())
        ends.add(end)
        try:
            if guest in self.gone:
                self.forget([guest])
            yield
        finally:
            ends.discard(end)
            if not ends and self._watching.get(guest) is ends:
                del self._watching[guest]

    def note_next_request(self, guest: str) -> None:
        """Of a guest who has lost a member. Whether they make one decides if they are erased with its new holder."""
        self._seen_at.pop(guest, None)

    def noticed(self, guest: str, what: int | None) -> None:
        self.note_next_request(guest)
        if what == notices.ERASED:
            self.forget([guest])

    def forget(self, gone: Collection[str]) -> None:
        """Their rows have been deleted, so their tokens, sockets and sightings end here too."""
        for guest in gone:
            self._seen_at.pop(guest, None)
            self.gone[guest] = True
            for end in list(self._watching.pop(guest, ())):
                end()

    async def forget_missing(self) -> None:
        """For when notices of erased guests may have been lost."""
        self._seen_at.clear()
        for some in _in_lots(list(self._watching)):
            present = await self._database.column(select(guests.c.id).where(guests.c.id.in_(some)))
            self.forget(set(some).difference(present))

    def see_those_connected(self) -> None:
        self._seen |= dict.fromkeys(self._watching, self._clock())

    async def store_seen(self) -> None:
        for some in _in_lots(sorted(self._seen)):
            rows = [{"guest": guest, "at": self._seen[guest]} for guest in some if guest in self._seen]
            await self._database.write("", [Write(_SET_SEEN, rows)])
            self._seen = dict(self._seen.items() - {(row["guest"], row["at"]) for row in rows})


def _in_lots(ids: list[str]) -> list[list[str]]:
    return [ids[start : start + _AT_ONCE] for start in range(0, len(ids), _AT_ONCE)]


def _link_key(token: str, expires_at: float) -> str:
    digest = hmac.digest(token.encode(), f"device link until {expires_at:.6f}".encode(), "sha256")
    return base64.urlsafe_b64encode(digest[:18]).decode()


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
