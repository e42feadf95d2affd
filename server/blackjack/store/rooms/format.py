"""The stored form of a room: its state as JSON, less what has rows of its own. It holds nothing that a guest typed.

Renaming or removing a field of a state or of anything in it makes a new format, and so does changing a default, since
values at their default are left out. Raise FORMAT then, and convert the old rows in a migration. Adding a field with a
default does not.
"""

import msgspec
from msgspec.structs import replace

from blackjack.challenge.attempt import Attempt
from blackjack.challenge.state import Challenge
from blackjack.game.room.state import RoomState
from blackjack.game.table.state import Table
from blackjack.store.db.errors import Unreadable, log
from blackjack.text.sentences import sentence
from blackjack.tournament.state import Tournament

FORMAT = 3
KINDS: dict[type[RoomState], str] = {
    Table: "table",
    Tournament: "tournament",
    Challenge: "challenge",
    Attempt: "attempt",
}

_encode = msgspec.json.Encoder().encode
_DECODERS = {kind: msgspec.json.Decoder(shape).decode for shape, kind in KINDS.items()}


def to_json(value: object) -> str:
    return _encode(value).decode()


def columns_of(room: RoomState) -> dict[str, object]:
    """Those that every change sets."""
    in_rows: dict[str, object] = {"name": "", "roster": {}, "talk": ()}
    if isinstance(room, Table):
        in_rows["absent"] = {}
    elif isinstance(room, Challenge):
        in_rows["entrants"] = {}
    return {
        "version": room.version,
        "active_at": room.active_at,
        "due": room.due,
        "phase": getattr(room, "phase", ""),
        "size": room.rounds_played if isinstance(room, Table) else len(room.playing()),
        "format": FORMAT,
        "state": to_json(replace(room, **in_rows)),
    }


def state_from(code: str, kind: str, format_: int, state: str) -> RoomState:
    try:
        if format_ == FORMAT and _is_sound(room := _DECODERS[kind](state)):
            return room
    except (msgspec.DecodeError, TypeError, KeyError):
        pass  # the error's text could quote the row
    log.error("The %s %s cannot be read (its format is %s). Others are not affected.", kind, code, format_)
    raise unreadable()


def unreadable() -> Unreadable:
    return Unreadable(
        sentence("What is stored of this can't be read. Ask whoever runs the server to restore a backup.")
    )


def _is_sound(room: RoomState) -> bool:
    return not isinstance(room, Table) or set(room.clocks) <= {seat.number for seat in room.seats.values()}
