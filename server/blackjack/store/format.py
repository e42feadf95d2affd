"""The stored form of a table in play: the game's `Table` as JSON, less what has rows of its own.

Renaming or removing a field of `Table` or of anything in it makes a new format, and so does changing a default, since
values at their default are left out. Raise FORMAT then, and convert the old rows in a migration. Adding a field with a
default does not.
"""

from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Row

from blackjack.game import match
from blackjack.game.chips import Chips
from blackjack.game.match import Match, Place
from blackjack.game.record import Result
from blackjack.game.rules import Rules
from blackjack.game.sentences import sentence
from blackjack.game.table import Table
from blackjack.store.errors import Unreadable, log

FORMAT = 2
_READABLE = (1, 2)  # format 2 only adds fields, which a server of the first release would drop

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Table).decode
_read_podium = msgspec.json.Decoder(list[tuple[int, str, Chips]]).decode
read_results = msgspec.json.Decoder(list[Result]).decode
read_rules = msgspec.json.Decoder(Rules).decode


def to_json(value: object) -> str:
    return _encode(value).decode()


def state_of(table: Table) -> str:
    return to_json(replace(table, absent={}, talk=()))


def table_from(code: str, format_: int, state: str) -> Table:
    try:
        if format_ in _READABLE:
            table = _decode(state)
            if set(table.clocks) <= {seat.number for seat in table.seats.values()}:
                return table
    except (msgspec.DecodeError, TypeError):
        pass  # the error's text could quote the row
    log.error("Table %s cannot be read (its format is %s). Other tables are not affected.", code, format_)
    raise unreadable()


def unreadable() -> Unreadable:
    return Unreadable(
        sentence("This table's stored state can't be read. Ask whoever runs the server to restore a backup.")
    )


def match_row(table: Table, ended: Match) -> dict[str, object]:
    """A podium is stored without names, so that renaming, banning and erasing need not touch it."""
    return {
        "code": table.code,
        "number": ended.number,
        "first_round": ended.first_round,
        "last_round": ended.last_round,
        "finished_at": ended.finished_at,
        "rules": to_json(table.rules),
        "podium": to_json([(place.place, place.guest, place.score) for place in ended.podium]),
    }


def match_from(table: Table, row: Row[*tuple[Any, ...]], podium: str) -> Match:
    places = tuple(Place(place, guest, "", score) for place, guest, score in _read_podium(podium))
    kept = Match(row.number, row.first_round, row.last_round, row.finished_at, places, read_rules(row.rules).betting)
    return match.as_shown(kept, table)
