"""Format 2's JSON. A damaged row keeps no other row from being converted."""

import json
from datetime import datetime
from typing import Any, NotRequired, TypedDict

import msgspec
from pydantic_core import from_json

Json = dict[str, Any]


# The shapes below name only what the conversion looks at. The rest is carried over as it is.


class _OfGuest(TypedDict):
    guest: str


class _Member(_OfGuest):
    name: str
    label: str
    chips: int
    picture: NotRequired[str]
    colour: NotRequired[int]


class _Seat(TypedDict):
    member: _Member


class _Round(TypedDict):
    step: str
    entries: dict[str, _OfGuest]


class _Place(_OfGuest):
    place: int
    score: float


class _TableClaim(_OfGuest):
    old: str


class Table(TypedDict):
    host: str
    seats: dict[str, _Seat]
    round: _Round | None
    finished: bool
    acted_at: dict[str, int]
    podium: NotRequired[list[_Place] | None]
    claims: NotRequired[list[_TableClaim]]
    reassigned: NotRequired[dict[str, str]]
    said: NotRequired[int]


class _Entrant(TypedDict):
    name: str
    label: str
    picture: NotRequired[str]


class _Seating(TypedDict):
    code: str
    stage: int
    guests: list[str]
    gone: NotRequired[list[str]]
    heirs: NotRequired[dict[str, str]]


class _TournamentClaim(_OfGuest):
    entrant: str


class Tournament(TypedDict):
    entrants: dict[str, _Entrant]
    seatings: list[_Seating]
    claims: list[_TournamentClaim]


class _Move(TypedDict):
    seat: int


class Record(TypedDict):
    finished_at: datetime
    guests: list[_OfGuest]
    moves: list[_Move]


class Result(msgspec.Struct, array_like=True):
    number: int
    seat: int
    guest: str
    stake: int
    result: int
    chips_after: int
    won: bool
    blackjack: bool
    up: str
    choices: str
    side_stake: int = 0
    side_result: int = 0


def read(text: str, shape: object) -> Any:
    """Plain JSON, or None unless it has that shape."""
    try:
        value = msgspec.json.decode(text)
        msgspec.convert(value, shape)
    except (msgspec.DecodeError, TypeError):
        return None
    return value


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def without_names(damaged: str) -> str:
    """All of it up to its first fault. The rest must go, since no erasure could find a name in it."""
    text = str(damaged)
    try:
        try:
            json.loads(text)
        except json.JSONDecodeError as fault:
            text = text[: fault.pos]
        return to_json(_nameless(from_json(text, allow_partial=True)))
    except (ValueError, RecursionError):
        return to_json(None)


def _nameless(value: object) -> object:
    if isinstance(value, dict):
        return {key: "" if key in ("name", "label") else _nameless(part) for key, part in value.items()}
    return [_nameless(part) for part in value] if isinstance(value, list) else value


def without(value: Json, *fields: str) -> Json:
    return {field: part for field, part in value.items() if field not in fields}
