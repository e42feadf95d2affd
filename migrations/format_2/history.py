"""Takes the names out of finished rounds, and completes the reassignments that were still rewriting them."""

from collections.abc import Iterator
from datetime import datetime

import msgspec
import sqlalchemy as sa

from . import stored
from .stored import Json, to_json
from .tables import TableInRoster

_BATCH = 1000

_read_results = msgspec.json.Decoder(list[stored.Result]).decode

_PLAYS = sa.table("plays", sa.column("code"), sa.column("member"))
_SOME_ROUNDS = sa.text(
    "SELECT number, results, record FROM rounds WHERE code = :code AND number > :after ORDER BY number LIMIT :most"
)
_SET_ROUND = sa.text("UPDATE rounds SET results = :results, record = :record WHERE code = :code AND number = :number")
_MOVE_PLAYS = sa.text("UPDATE plays SET member = :new WHERE code = :code AND member = :old AND number <= :last")
_PODIUMS = sa.text("SELECT last_round, podium FROM matches WHERE code = :code")
_SET_PODIUM = sa.text("UPDATE matches SET podium = :podium WHERE code = :code AND last_round = :last")
_NEXT_RECORD = sa.text("""
    SELECT record FROM rounds WHERE code = :code
    AND number = (SELECT min(number) FROM plays WHERE code = :code AND member = :member AND number > :after)
""")


def convert_rounds(connection: sa.Connection, table: TableInRoster) -> Iterator[int]:
    """Gives the size of each batch as it is done."""
    code = table.old.code
    after = 0
    while batch := connection.execute(_SOME_ROUNDS, {"code": code, "after": after, "most": _BATCH}).all():
        connection.execute(_SET_ROUND, [{"code": code, **_round(table, *row)} for row in batch])
        yield len(batch)
        after = batch[-1].number


def convert_plays(connection: sa.Connection, table: TableInRoster) -> None:
    """After the rounds, which have asked about everyone who played."""
    code = table.old.code
    for move in table.old.reassignments.pending:
        connection.execute(_MOVE_PLAYS, {"code": code, **msgspec.structs.asdict(move)})
    if changed := {guest: member for guest, member in table.ids.items() if guest != member}:
        theirs = sa.update(_PLAYS).where(_PLAYS.c.code == code, _PLAYS.c.member.in_(changed))
        connection.execute(theirs.values(member=sa.case(changed, value=_PLAYS.c.member)))


def convert_podiums(connection: sa.Connection, table: TableInRoster) -> None:
    code = table.old.code
    for last, text in connection.execute(_PODIUMS, {"code": code}).all():
        old = stored.read(text, list[tuple[int, str, float]]) or []
        podium = [[place, table.id_in_round(last, guest), score] for place, guest, score in old]
        if podium != old:
            connection.execute(_SET_PODIUM, {"code": code, "last": last, "podium": to_json(podium)})


def next_played_at(connection: sa.Connection, code: str, member: str, after: int) -> float | None:
    """The end of the second in which they finished their first round after that one."""
    text = connection.scalar(_NEXT_RECORD, {"code": code, "member": member, "after": after})
    record = stored.read(text or "", stored.Record)
    return datetime.fromisoformat(record["finished_at"]).timestamp() + 1 if record else None


def _round(table: TableInRoster, number: int, results: str, text: str) -> Json:
    record = stored.read(text, stored.Record) or stored.read(text := stored.without_names(text), stored.Record)
    if record is None:
        return {"number": number, "results": _results(table, number, results, []), "record": text}
    for played in record["guests"]:
        played.update(guest=table.id_in_round(number, played["guest"]), name="", former=False)
    return {"number": number, "results": _results(table, number, results, record["moves"]), "record": to_json(record)}


def _results(table: TableInRoster, number: int, text: str, moves: list[Json]) -> str:
    try:
        results = _read_results(text)
    except (msgspec.DecodeError, TypeError):
        return text
    any_automatic = any(move.get("automatic") for move in moves)
    for result in results:
        result.guest = table.id_in_round(number, result.guest)
        if any_automatic:
            result.choices = _marked(result.choices, [move for move in moves if move["seat"] == result.seat])
    return to_json(results)


def _marked(choices: str, moves: list[Json]) -> str:
    """Format 1's results don't say which moves were made for an absent guest, but its records do."""
    written = choices.split()
    if len(written) != len(moves):
        return choices
    pairs = zip(written, moves, strict=True)
    return " ".join(text[:-1] + text[-1].upper() if move.get("automatic") else text for text, move in pairs)
