"""Who sits where in a stage. All chance comes from the secret that is passed in."""

import hashlib
from itertools import islice

from blackjack.game.room.state import code_from
from blackjack.tournament.places import heat_score
from blackjack.tournament.state import Seating, Tournament


def table_sizes(guests: int, seats: int) -> list[int]:
    """The fewest tables that hold them. Sizes differ by one at most, and the earlier tables are the larger."""
    tables = -(-guests // seats)
    return [guests // tables + (table < guests % tables) for table in range(tables)]


def seat_stage(tournament: Tournament, stage: int, secret: str) -> list[Seating]:
    in_order = sorted(tournament.present, key=lambda entrant: _lot(secret, entrant.member))
    if stage == tournament.stages:
        in_order.sort(key=lambda entrant: -heat_score(tournament, entrant))
    waiting = (entrant.member for entrant in in_order)
    return [
        Seating(code_from(secret, f"table {number}"), stage, tuple(islice(waiting, size)))
        for number, size in enumerate(table_sizes(len(in_order), tournament.rules.seats))
    ]


def _lot(secret: str, subject: str) -> bytes:
    return hashlib.sha256(f"{secret}:{subject}".encode()).digest()
