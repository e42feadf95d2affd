"""Rate limits, counted in fixed windows and in bounded memory."""

import ipaddress
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cachetools import TTLCache

from blackjack.game.errors import SlowDown

KEYS_KEPT = 10_000
SOCKETS_PER_ADDRESS = 200


class Limit:
    def __init__(self, most: int, seconds: int, sentence: str, enabled: bool) -> None:
        self._most, self._sentence, self._enabled = most, sentence, enabled
        # The count sits in a list, since storing a new value would start its window again.
        self.counts: TTLCache[str, list[int]] = TTLCache(KEYS_KEPT, ttl=seconds)

    def count(self, key: str) -> None:
        if self._enabled:
            self.counts.setdefault(key, [0])[0] += 1
            self.check(key)

    def check(self, key: str) -> None:
        if self._enabled and self.counts.get(key, [0])[0] > self._most:
            raise SlowDown(self._sentence)


class Limits:
    def __init__(self, enabled: bool) -> None:
        self.guests = Limit(120, 60, "Too many new guests have come from your address. Wait a minute.", enabled)
        self.tables = Limit(30, 60, "Too many tables were opened from your address. Wait a minute.", enabled)
        self.odds = Limit(600, 60, "Your address has asked the coach too often. Wait a minute.", enabled)
        self.guesses = Limit(
            60, 60, "Too many wrong codes or passphrases came from your address. Wait a minute.", enabled
        )
        self.actions = Limit(50, 1, "You are acting too fast. Wait a second.", enabled)
        self.talk = Limit(10, 10, "You are talking too fast. Wait a few seconds.", enabled)
        self.sockets: Counter[str] = Counter()
        self._enabled = enabled

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        if self._enabled and self.sockets[address] >= SOCKETS_PER_ADDRESS:
            raise SlowDown("Your address has too many open connections. Close some.")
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
