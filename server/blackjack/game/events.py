"""What a step of the game gives back: the next table, and what happened that the table itself does not keep."""

from typing import NamedTuple

from blackjack.game.record import Record, Result
from blackjack.game.table import Message, Table


class RoundEnded(NamedTuple):
    record: Record
    results: tuple[Result, ...]


class Reassigned(NamedTuple):
    old: str
    new: str


class Said(NamedTuple):
    message: Message


Event = RoundEnded | Reassigned | Said


class Change(NamedTuple):
    table: Table
    events: tuple[Event, ...] = ()
