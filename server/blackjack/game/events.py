"""What a step of the game gives back: the next table, and what happened that the table itself does not keep."""

from typing import NamedTuple

from blackjack.game.record import Record, Result
from blackjack.game.table import Message, Place, Table
from blackjack.game.value import Value

PEOPLE_FOR_A_TITLE = 2


class Match(Value, frozen=True):
    number: int
    first_round: int
    last_round: int
    finished_at: str
    podium: tuple[Place, ...]
    betting: bool = True

    @property
    def winners(self) -> tuple[Place, ...]:
        return tuple(place for place in self.podium if place.place == 1)

    @property
    def is_title(self) -> bool:
        return sum(not place.bot for place in self.podium) >= PEOPLE_FOR_A_TITLE


class RoundEnded(NamedTuple):
    record: Record
    results: tuple[Result, ...]


class MatchEnded(NamedTuple):
    match: Match


class Reassigned(NamedTuple):
    old: str
    new: str


class Said(NamedTuple):
    message: Message


Event = RoundEnded | MatchEnded | Reassigned | Said


class Change(NamedTuple):
    table: Table
    events: tuple[Event, ...] = ()
