"""The stored form of a table in play: the game's `Table` as JSON, less what has rows of its own.

Renaming or removing a field of `Table` or of anything in it makes a new format, and so does changing a default, since
values at their default are left out. Raise FORMAT then, and convert the old rows in a migration. Adding a field with a
default does not.
"""

import msgspec
from msgspec.structs import replace

from blackjack.game.table import Table
from blackjack.store.errors import Unreadable, log

FORMAT = 1

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Table).decode


def to_json(value: object) -> str:
    return _encode(value).decode()


def state_of(table: Table) -> str:
    return to_json(replace(table, absent={}, talk=()))


def table_from(code: str, format_: int, state: str) -> Table:
    try:
        if format_ == FORMAT:
            table = _decode(state)
            if set(table.clocks) <= {seat.number for seat in table.seats.values()}:
                return table
    except (msgspec.DecodeError, TypeError):
        pass  # the error's text could quote the row
    log.error("Table %s cannot be read (its format is %s). Other tables are not affected.", code, format_)
    raise Unreadable("This table's stored state can't be read. Ask whoever runs the server to restore a backup.")
