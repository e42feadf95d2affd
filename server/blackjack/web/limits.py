"""Rate limits, counted in fixed windows and in bounded memory."""

import ipaddress
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from cachetools import TTLCache

from blackjack.game.errors import SlowDown
from blackjack.game.sentences import sentence
from blackjack.web.guards.pace import Pace

KEYS_KEPT = 10_000
SOCKETS_PER_ADDRESS = 200

_Piece = TypeVar("_Piece")


class Limit:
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


class Limits:
    def __init__(self, enabled: bool) -> None:
        def per_minute(most: int, refusal: str) -> Limit:
            return Limit(most, 60, refusal, enabled)

        too_many_rounds = sentence("Your address has asked for too much history. Wait a minute.")
        too_many_guesses = sentence("Too many wrong codes or passphrases came from your address. Wait a minute.")
        self.guests = per_minute(120, sentence("Too many new guests have come from your address. Wait a minute."))
        self.tables = per_minute(30, sentence("Too many tables were opened from your address. Wait a minute."))
        self.odds = per_minute(600, sentence("Your address has asked the coach too often. Wait a minute."))
        self.rounds = per_minute(600, too_many_rounds)
        self.downloads = per_minute(120, too_many_rounds)
        self.guesses = per_minute(60, too_many_guesses)
        self.operator_keys = per_minute(60, "Too many wrong keys came from your address. Wait a minute.")
        self.actions = Limit(50, 1, sentence("You are acting too fast. Wait a second."), enabled)
        self.talk = Limit(10, 10, sentence("You are talking too fast. Wait a few seconds."), enabled)
        self.sockets: Counter[str] = Counter()
        self._enabled = enabled
        self._pace = Pace(lambda: self.actions.total)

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
