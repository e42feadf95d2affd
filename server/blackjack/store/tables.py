"""Tables in play. Each is one versioned row, written in one transaction with the rows that its change adds."""

from collections.abc import Iterator

from msgspec import structs
from sqlalchemy import Connection, Text, bindparam, delete, func, insert, select, update

from blackjack.game.errors import NotFound
from blackjack.game.events import Change, Event, Reassigned, RoundEnded, Said
from blackjack.game.table import Member, Message, Table
from blackjack.game.talk import MESSAGES_KEPT
from blackjack.store import format
from blackjack.store.database import Database
from blackjack.store.notices import NOTIFY
from blackjack.store.schema import members, messages, plays, rounds, tables
from blackjack.store.writer import Row, Step

_CODE = bindparam("table", type_=Text)
_OLD, _NEW = bindparam("old", type_=Text), bindparam("new", type_=Text)
_AS_READ = (tables.c.code == _CODE, tables.c.version == bindparam("read"))

_CREATE = insert(tables)
_UPDATE = update(tables).where(*_AS_READ)
_DELETE = delete(tables).where(*_AS_READ)
_DELETE_HISTORY = [delete(rows).where(rows.c.code == _CODE) for rows in (members, rounds, plays, messages)]
_ADD_ROUND, _ADD_PLAY, _ADD_MESSAGE = insert(rounds), insert(plays), insert(messages)
_FORGET_MESSAGE = delete(messages).where(messages.c.code == _CODE, messages.c.number == bindparam("oldest"))
_REASSIGN = [
    delete(members).where(members.c.code == _CODE, members.c.guest == _OLD),
    update(plays).where(plays.c.code == _CODE, plays.c.guest == _OLD).values(guest=_NEW),
    update(rounds)
    .where(rounds.c.code == _CODE, rounds.c.results.contains(_OLD))
    .values(
        results=func.replace(rounds.c.results, _OLD, _NEW),
        record=func.replace(rounds.c.record, '"guest":"' + _OLD, '"guest":"' + _NEW),
    ),
]

_READ = select(tables.c.version, tables.c.format, tables.c.state).where(tables.c.code == _CODE)
_READ_MEMBERS = select(*(members.c[field] for field in Member.__struct_fields__)).where(members.c.code == _CODE)
_SAID = [field for field in Message.__struct_fields__ if field in messages.c]
_READ_TALK = select(*(messages.c[field] for field in _SAID)).where(messages.c.code == _CODE).order_by(messages.c.number)


def no_such_table() -> NotFound:
    return NotFound("There is no table with that code. Check it, or ask the host for the link.")


class Tables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._set_member = database.upsert(members)
        self.shared = database.shared

    async def create(self, table: Table) -> None:
        row = {"code": table.code, "name": table.name, "opener": table.opener, **_changing_columns(table)}
        await self._database.write(table.code, [Step(_CREATE, [row]), *self._member_steps(None, table)])

    async def load(self, code: str, known: Table | None = None) -> Table:
        """Gives `known` itself if it is current."""
        return await self._database.read(lambda connection: _load(connection, code, known))

    async def save(self, before: Table, change: Change) -> None:
        """Raises Conflict unless the stored table is still `before`."""
        table = change.table
        row = _changing_columns(table)
        row["table"], row["read"] = table.code, before.version
        steps = [Step(_UPDATE, [row], guarded=True), *self._member_steps(before, table)]
        for event in change.events:
            steps += _event_steps(table.code, event)
        await self._write(table.code, table.version, steps)

    async def delete(self, table: Table) -> None:
        steps = [Step(_DELETE, [{"table": table.code, "read": table.version}], guarded=True)]
        steps += [Step(statement, [{"table": table.code}]) for statement in _DELETE_HISTORY]
        await self._write(table.code, table.version + 1, steps)

    async def due_by(self, time: float) -> list[str]:
        return await self._database.column(select(tables.c.code).where(tables.c.due <= time))

    async def naming_otherwise(self, guest: str, name: str) -> list[str]:
        return await self._database.column(select(members.c.code).filter_by(guest=guest).where(members.c.name != name))

    async def _write(self, code: str, version: int, steps: list[Step]) -> None:
        if self.shared:
            steps.append(Step(NOTIFY, [{"notice": f"{code}:{version}"}]))
        await self._database.write(code, steps)

    def _member_steps(self, before: Table | None, after: Table) -> list[Step]:
        candidates = [seat.member for seat in after.seats.values()]
        if before is None or before.absent is not after.absent:
            candidates += after.absent.values()
        rows = [
            {"code": after.code, **structs.asdict(member)}
            for member in candidates
            if before is None or before.member(member.guest) is not member
        ]
        return [Step(self._set_member, rows)] if rows else []


def _changing_columns(table: Table) -> dict[str, object]:
    return {
        "version": table.version,
        "rounds_played": table.rounds_played,
        "active_at": table.active_at,
        "due": table.due,
        "format": format.FORMAT,
        "state": format.state_of(table),
    }


def _event_steps(code: str, event: Event) -> Iterator[Step]:
    if isinstance(event, RoundEnded):
        key: Row = {"code": code, "number": event.record.number}
        texts = {"record": format.to_json(event.record), "results": format.to_json(event.results)}
        yield Step(_ADD_ROUND, [{**key, **texts}])
        yield Step(_ADD_PLAY, [{**key, "guest": result.guest, "seat": result.seat} for result in event.results])
    elif isinstance(event, Reassigned):
        for statement in _REASSIGN:
            yield Step(statement, [{"table": code, "old": event.old, "new": event.new}])
    elif isinstance(event, Said):
        yield Step(_ADD_MESSAGE, [{"code": code, **{field: getattr(event.message, field) for field in _SAID}}])
        yield Step(_FORGET_MESSAGE, [{"table": code, "oldest": event.message.number - MESSAGES_KEPT}])


def _load(connection: Connection, code: str, known: Table | None) -> Table:
    key = {"table": code}
    row = connection.execute(_READ, key).first()
    if row is None:
        raise no_such_table()
    if known and known.version == row.version:
        return known
    table = format.table_from(code, row.format, row.state)
    everyone = [Member(*member) for member in connection.execute(_READ_MEMBERS, key)]
    return structs.replace(
        table,
        version=row.version,
        absent={member.guest: member for member in everyone if member.guest not in table.seats},
        talk=tuple(Message(**message._mapping) for message in connection.execute(_READ_TALK, key)),
    )
