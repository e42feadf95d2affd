"""Who went on to which phone at one table. Its state knows only the last 20, and its history and jobs know the rest."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from .stored import Json


class Move(Struct):
    """The rounds up to `last` go from one guest to another."""

    old: str
    new: str
    last: int


class Reassignments:
    def __init__(self, finished: Iterable[Move], pending: list[Move], state: Json) -> None:
        """Both in the order in which they happened."""
        self.pending = pending
        self.moves = [replace(move, new=_after(pending, move.new)) for move in finished]
        self.moves += [replace(move, new=_after(pending[nth + 1 :], move.new)) for nth, move in enumerate(pending)]
        self.heirs = {move.old: move.new for move in self.moves} | state.get("reassigned", {})

    def in_round(self, number: int, guest: str) -> str:
        """Whom that round would name if the jobs were done."""
        return _after([move for move in self.pending if number <= move.last], guest) if self.pending else guest


def _after(moves: list[Move], guest: str) -> str:
    for move in moves:
        if guest == move.old:
            guest = move.new
    return guest
