"""Rate limits, counted in bounded memory."""

import asyncio
import ipaddress
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from blackjack.text.refusals import SlowDown
from blackjack.text.sentences import sentence
from blackjack.web.http.guards.pace import Pace
from blackjack.web.http.guards.tournament_tables import TournamentTables

KEYS_KEPT = 10_000
SOCKETS_PER_ADDRESS = 200
WRITES_AT_ONCE = 2000
WRITES_PER_SECOND = 60  # a party of 100 makes about 20
WRONG_SECRETS_PER_MINUTE = 300  # on the whole server, which is more than one address may send
PASSES_KEPT = 100

_Piece = TypeVar("_Piece")


class Limit:
    """So many in each fixed window."""

    def __init__(self, most: int, seconds: int, sentence: str, enabled: bool) -> None:
        self._most = most
        self._sentence = sentence
        self._enabled = enabled
        self.total = 0
        # The count sits in a list, since storing a new value would start its window again.
        self.counts: TTLCache[str, list[int]] = TTLCache(KEYS_KEPT, ttl=seconds)

    def count(self, key: str) -> None:
        self.total += 1
        if self._enabled:
            self.counts.setdefault(key, [0])[0] += 1
            self.check(key)

    def check(self, key: str) -> None:
        if self._enabled and self.counts.get(key, [0])[0] > self._most:
            raise SlowDown(self._sentence)


class Allowance:
    """A stock that refills steadily, so that whoever has used it up goes on after a moment, but slowly."""

    def __init__(self, most: int, per_second: int, sentence: str, enabled: bool) -> None:
        self._seconds_each = 1 / per_second
        self._seconds_to_refill = most / per_second
        self._sentence = sentence
        self._enabled = enabled
        self._full_at: TTLCache[str, float] = TTLCache(KEYS_KEPT, ttl=self._seconds_to_refill)

    def count(self, key: str) -> None:
        if self._enabled:
            now = time.monotonic()
            full_at = max(self._full_at.get(key, now), now) + self._seconds_each
            if full_at - now > self._seconds_to_refill:
                raise SlowDown(self._sentence)
            self._full_at[key] = full_at


class Guesses:
    """Wrong secrets count for the whole server too, since behind a careless proxy a visitor chooses their address."""

    def __init__(self, by_address: Limit, in_all: Limit) -> None:
        self._by_address = by_address
        self._in_all = in_all

    def note(self, address: str, is_right: bool) -> None:
        """Over the limit it refuses a right guess too, which would otherwise still show."""
        self._by_address.check(address)
        self._in_all.check("")
        if not is_right:
            self._by_address.count(address)
            self._in_all.count("")


class Limits:
    def __init__(self, enabled: bool) -> None:
        def per_minute(most: int, refusal: str) -> Limit:
            return Limit(most, 60, refusal, enabled)

        too_many_rounds = sentence("Your address has asked for too much history. Wait a minute.")
        too_many_guesses = sentence("Too many wrong codes or passphrases came from your address. Wait a minute.")
        too_many_passphrases = sentence("Too many wrong passphrases were tried on this server. Wait a minute.")
        too_fast = sentence("You are acting too fast. Wait a second.")
        self.guests = per_minute(120, sentence("Too many new guests have come from your address. Wait a minute."))
        self.tables = per_minute(30, sentence("Too many tables were opened from your address. Wait a minute."))
        self.odds = per_minute(600, sentence("Your address has asked the coach too often. Wait a minute."))
        self.rounds = per_minute(600, too_many_rounds)
        self.downloads = per_minute(120, too_many_rounds)
        self.guesses = per_minute(60, too_many_guesses)
        self.passphrases = Guesses(self.guesses, per_minute(WRONG_SECRETS_PER_MINUTE, too_many_passphrases))
        self.operator_keys = Guesses(
            per_minute(60, "Too many wrong keys came from your address. Wait a minute."),
            per_minute(WRONG_SECRETS_PER_MINUTE, "Too many wrong keys were tried on this server. Wait a minute."),
        )
        self.operator_passes: LRUCache[bytes, bool] = LRUCache(PASSES_KEPT)  # digests of those known to be genuine
        self.actions = Limit(50, 1, too_fast, enabled)
        self.tournament_tables = TournamentTables(enabled)
        self._writes = Allowance(WRITES_AT_ONCE, WRITES_PER_SECOND, too_fast, enabled)
        self._talk = Limit(10, 10, sentence("You are talking too fast. Wait a few seconds."), enabled)
        self.sockets: Counter[str] = Counter()
        self.workbooks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()  # by address
        self._enabled = enabled
        self._pace = Pace(lambda: self.actions.total)

    def count_action(self, guest: str, address: str) -> None:
        """The guest first, so that what they are refused costs the rest of their party nothing."""
        self.actions.count(guest)
        self._writes.count(address)

    def count_message(self, guest: str, address: str) -> None:
        self._talk.count(guest)
        self._writes.count(address)

    def download(self, address: str, pieces: AsyncIterator[_Piece]) -> AsyncIterator[_Piece]:
        """Counts a download at once, and has its pieces made at a pace that leaves the server to those who play."""
        self.downloads.count(address)
        return self._pace.paced(address, pieces)

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        if self._enabled and self.sockets[address] >= SOCKETS_PER_ADDRESS:
            raise SlowDown(sentence("Your address has too many open connections. Close some."))
        self.sockets[address] += 1
        try:
            yield
        finally:
            self.sockets[address] -= 1
            if not self.sockets[address]:
                del self.sockets[address]


def counted_as(address: str) -> str:
    """One IPv6 customer has a whole /64 to choose from."""
    if ":" in address:
        with suppress(ValueError):
            parsed = ipaddress.IPv6Address(address)
            return str(parsed.ipv4_mapped or int(parsed) >> 64)
    return address[:64]
