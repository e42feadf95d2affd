"""The operator: who has the key, and what they can remove. All that they read is English."""

import hmac
import math
import re
import secrets
from datetime import UTC, datetime
from hashlib import sha256

from itsdangerous import TimestampSigner
from starlette.requests import HTTPConnection

from blackjack.live import recovery
from blackjack.store.operator import Directory, ListedGuest, ListedRoom
from blackjack.text import parsing
from blackjack.text.refusals import Invalid, NotFound, NotNow, UnknownGuest
from blackjack.web.http.refusals import nothing_here
from blackjack.web.http.visit import Visit

PASS_SECONDS = 12 * 60 * 60
_MICROSECOND = 1e-6
_DATE = re.compile(r"\d{4}-\d\d-")  # which would also read as a code with dashes


class Operator:
    """Whoever asks for the operator's routes. Until `check_key` or `check_pass`, they may be anyone."""

    def __init__(self, connection: HTTPConnection) -> None:
        self.visit = Visit(connection)
        if not (key := self.visit.site.settings.operator_key):
            raise nothing_here()
        self._key = key.encode(errors="replace")
        self._signer = TimestampSigner(self._key, salt="operator", digest_method=sha256)
        self._limits = self.visit.site.limits
        self.directory = Directory(self.visit.lobby.database)

    def check_key(self, given: bytes) -> None:
        # Hashed first, so that not even the key's length shows in the time taken.
        is_right = hmac.compare_digest(sha256(given.strip()).digest(), sha256(self._key).digest())
        self._count_guess(is_right, "That is not the operator's key. Use the one given to --operator-key.")

    def check_bearer(self) -> None:
        header = self.visit.connection.headers.get("authorization", "")
        scheme, _, key = header.encode("latin-1").strip().partition(b" ")
        if scheme.lower() != b"bearer":
            raise UnknownGuest("Send the operator's key as 'Authorization: Bearer KEY'.")
        self.check_key(key)

    def new_pass(self) -> str:
        """What a browser keeps in place of the key. It holds on every server that has that key."""
        signed = self._signer.sign(secrets.token_hex())
        self._limits.operator_passes[sha256(signed).digest()] = True
        return signed.decode()

    def check_pass(self, given: str) -> None:
        """A forged pass is a guess at the key. One that this server knows is none, so no flood shuts its holder out."""
        signed = given.encode(errors="replace")
        digest = sha256(signed).digest()
        is_valid = self._signer.validate(signed, max_age=PASS_SECONDS)
        if not (is_valid and self._limits.operator_passes.get(digest)):
            self._count_guess(is_valid, "You were signed out. Enter the key again.")
            self._limits.operator_passes[digest] = True

    async def tables(self, before: str, limit: int) -> list[ListedRoom]:
        """`before` is nothing, the code of the last table seen, or a time."""
        if not _DATE.match(before) and (code := parsing.table_code(before)):
            last = await self.room("table", code)
            return await self.directory.rooms_before("table", last.active_at, last.code, limit)
        # A time that was listed is rounded, perhaps upwards.
        active_at = _seconds_of(before) - _MICROSECOND if before else math.inf
        return await self.directory.rooms_before("table", active_at, "", limit)

    async def room(self, kind: str, typed_code: str) -> ListedRoom:
        found = await self.directory.room(parsing.table_code(typed_code) or "")
        if found and found.kind == kind != "attempt":
            return found
        raise NotFound(f"No {kind} has that code. It may have been deleted.")

    async def guest(self, guest: str) -> ListedGuest:
        if guest.isprintable() and (found := await self.directory.guest(guest)):
            return found
        raise NotFound("No guest has that id. They may have been erased.")

    async def delete(self, kind: str, typed_code: str) -> None:
        found = await self.directory.room(parsing.table_code(typed_code) or "")
        if found and found.kind == "attempt":
            raise NotNow("This table is an attempt at a challenge, and can be deleted only with it.")
        listed = await self.room(kind, typed_code)
        if listed.tournament:
            raise NotNow("This table belongs to a tournament, and can be deleted only with it.")
        await (await self.visit.lobby.rooms.current(listed.code)).delete()

    def recovery_link(self, room: ListedRoom) -> str:
        lobby = self.visit.lobby
        path = recovery.path_for(lobby.database.signing_key, room.tournament or room.code, lobby.clock())
        return self.visit.link(path)

    async def erase_guest(self, guest: str) -> None:
        await self.visit.lobby.upkeep.erase((await self.guest(guest)).id)

    def _count_guess(self, is_right: bool, refusal: str) -> None:
        self._limits.operator_keys.note(self.visit.address, is_right)
        if not is_right:
            raise UnknownGuest(refusal)


def written_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def _seconds_of(written: str) -> float:
    try:
        moment = datetime.fromisoformat(written)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        raise Invalid("Give 'before' as a table's code, or as a time such as 2027-01-08T20:15:03Z.") from None
