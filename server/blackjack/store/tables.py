"""Tables in play. Each is one versioned row, written in one transaction with the rows that its change adds."""

import time
from collections.abc import Iterator

from msgspec import structs
from sqlalchemy import Connection, Text, bindparam, delete, insert, select, update

from blackjack.game import looks
from blackjack.game.errors import NotFound
from blackjack.game.events import Change, MatchEnded, Reassigned, RoundEnded
from blackjack.game.sentences import sentence
from blackjack.game.table import Member, Message, Table
from blackjack.store import format
from blackjack.store.database import Database
from blackjack.store.jobs import Reassign
from blackjack.store.notices import NOTIFY
from blackjack.store.rewrites import Rewrites
from blackjack.store.schema import deleted_tables, matches, members, mentions, messages, plays, rounds, tables
from blackjack.store.writer import Row, Step

DELETIONS_REMEMBERED = 10_000
_AFTER_EVERY_VERSION = 2**62
_MESSAGE_FIELDS = ("number", "guest", "name", "text", "key")

_CODE = bindparam("table", type_=Text)
_AS_READ = (tables.c.code == _CODE, tables.c.version == bindparam("read"))

_CREATE = insert(tables)
_CHANGING = ("version", "rounds_played", "active_at", "due", "format", "state")
_SET = {
    column: update(tables).where(tables.c.code == _CODE).values({column: bindparam("value")})
    for column in ("name", "absent_version", "talk_version")
}
_ADD_MATCH = insert(matches)
_DELETE_MEMBER = delete(members).where(members.c.code == _CODE, members.c.guest == bindparam("old"))
_DELETE_MESSAGE = delete(messages).where(messages.c.code == _CODE, messages.c.number == bindparam("gone"))

_DELETE_AS_READ = delete(tables).where(*_AS_READ)
_DELETE_IF_IDLE = delete(tables).where(tables.c.code == _CODE, tables.c.active_at < bindparam("since"))
_DELETE = [delete(rows).where(rows.c.code == _CODE) for rows in (tables, members, messages, mentions)]
_OLDEST_REMEMBERED = select(deleted_tables.c.deleted_at).order_by(deleted_tables.c.deleted_at.desc())
_FORGET_DELETIONS = delete(deleted_tables).where(
    deleted_tables.c.deleted_at <= _OLDEST_REMEMBERED.offset(DELETIONS_REMEMBERED).limit(1).scalar_subquery()
)

_READ = select(*tables.c["version", "absent_version", "talk_version", "format", "state"]).where(tables.c.code == _CODE)
_READ_MEMBERS = select(*members.c[Member.__struct_fields__]).where(members.c.code == _CODE)
_READ_TALK = select(*messages.c[_MESSAGE_FIELDS]).where(messages.c.code == _CODE).order_by(messages.c.number)
_WAS_DELETED = select(deleted_tables.c.code).where(deleted_tables.c.code == _CODE)


class Deleted(NotFound):
    """The code was right, and its table is gone."""


def no_such_table() -> NotFound:
    return NotFound(sentence("There is no table with that code. Check it, or ask the host for the link."))


def table_deleted() -> Deleted:
    return Deleted(sentence("This table was deleted, with its history. Host a new one, or ask for another link."))


class Tables:
    def __init__(self, database: Database) -> None:
        self.shared = database.shared
        self.rewrites = Rewrites(database)
        self._database = database
        self._update = database.prepared(update(tables).where(*_AS_READ), _CHANGING)
        self._set_member = database.prepared(database.upsert(members), members.columns.keys())
        self._add_round = database.prepared(insert(rounds), rounds.columns.keys())
        self._add_play = database.prepared(insert(plays), plays.columns.keys())
        self._set_message = database.upsert(messages)
        self._add_mention = database.insert_new(mentions)
        self._remember_deletion = database.upsert(deleted_tables)

    async def create(self, table: Table) -> None:
        self._database.check_room_for_more()
        await self._database.write(table.code, self.creation_steps(table))

    def creation_steps(self, table: Table) -> list[Step]:
        row = {"code": table.code, "name": table.name, "opener": table.opener, "tournament": table.tournament}
        return [Step(_CREATE, [row | _changing_columns(table)]), *self._member_steps(None, table)]

    async def load(self, code: str, known: Table | None = None) -> Table:
        """Gives `known` itself if it is current."""
        return await self._database.read(lambda connection: load_table(connection, code, known))

    async def save(self, before: Table, change: Change) -> None:
        """Raises Conflict unless the stored table is still `before`."""
        table = change.table
        row = _changing_columns(table)
        row["table"] = table.code
        row["read"] = before.version
        steps = [Step(self._update, [row], guarded=True), *self._member_steps(before, table)]
        if table.absent is not before.absent:
            steps.append(_setting(table, "absent_version", table.version))
        if table.talk is not before.talk:
            steps += self._talk_steps(before, table)
        if table.claims is not before.claims:
            steps.append(self._mentioning(table, *(claim.guest for claim in table.claims)))
        if table.name != before.name:
            steps.append(_setting(table, "name", table.name))
        if change.events:
            steps += self._event_steps(change)
        if self.shared:
            steps.append(_notice(table.code, table.version))
        await self._database.write(table.code, steps)

    async def delete(self, table: Table, *, remember: bool = False) -> None:
        """With `remember`, its code is told apart from a wrong one for a while."""
        guard = Step(_DELETE_AS_READ, [{"table": table.code, "read": table.version}], guarded=True)
        await self._database.write(table.code, [guard, *self.deletion_steps(table.code, remember=remember)])

    async def delete_if_idle(self, code: str, since: float) -> None:
        """Raises Conflict if something has happened there."""
        guard = Step(_DELETE_IF_IDLE, [{"table": code, "since": since}], guarded=True)
        await self._database.write(code, [guard, *self.deletion_steps(code)])

    def deletion_steps(self, code: str, *, remember: bool = True) -> list[Step]:
        """A long history is left to a job."""
        steps = [Step(statement, [{"table": code}]) for statement in _DELETE]
        steps += self.rewrites.start_dropping(code)
        if remember:
            steps.append(Step(self._remember_deletion, [{"code": code, "deleted_at": time.time()}]))
            steps.append(Step(_FORGET_DELETIONS, [{}]))
        if self.shared:
            steps.append(_notice(code, _AFTER_EVERY_VERSION))
        return steps

    async def due_by(self, time: float) -> list[str]:
        return await self._database.column(select(tables.c.code).where(tables.c.due <= time))

    async def with_clocks(self) -> list[str]:
        return await self._database.column(select(tables.c.code).where(tables.c.due.is_not(None)))

    async def idle_since(self, time: float) -> list[str]:
        """Not a tournament's, which go only with it."""
        return await self._database.column(
            select(tables.c.code).filter_by(tournament=None).where(tables.c.active_at < time)
        )

    async def naming_otherwise(self, guest: str, name: str) -> list[str]:
        return await self._database.column(select(members.c.code).filter_by(guest=guest).where(members.c.name != name))

    async def picturing_otherwise(self, guest: str, picture: str) -> list[str]:
        theirs = select(members.c.code).filter_by(guest=guest)
        return await self._database.column(theirs.where(members.c.picture != picture))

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

    def _talk_steps(self, before: Table, after: Table) -> Iterator[Step]:
        old = {message.number: message for message in before.talk}
        new = [message for message in after.talk if old.pop(message.number, None) != message]
        rows = [{"code": after.code, **{field: getattr(said, field) for field in _MESSAGE_FIELDS}} for said in new]
        yield Step(self._set_message, rows)
        yield Step(_DELETE_MESSAGE, [{"table": after.code, "gone": number} for number in old])
        yield _setting(after, "talk_version", after.version)

    def _event_steps(self, change: Change) -> Iterator[Step]:
        table = change.table
        for event in change.events:
            if isinstance(event, RoundEnded):
                yield from self._round_steps(table.code, event)
            elif isinstance(event, MatchEnded):
                yield Step(_ADD_MATCH, [format.match_row(table, event.match)])
        moves = [event for event in change.events if isinstance(event, Reassigned)]
        for position, move in enumerate(moves):
            if table.member(move.old) is None:
                yield Step(_DELETE_MEMBER, [{"table": table.code, "old": move.old}])
            yield _setting(table, "absent_version", table.version)
            yield self._mentioning(table, move.old)
            turn = table.version * 10 + position  # a round's end can hand over several seats
            yield from self.rewrites.start_reassigning(table.code, turn, Reassign(*move, table.rounds_played))

    def _round_steps(self, code: str, event: RoundEnded) -> Iterator[Step]:
        key: Row = {"code": code, "number": event.record.number}
        texts = {"record": format.to_json(event.record), "results": format.to_json(event.results)}
        yield Step(self._add_round, [{**key, **texts}])
        yield Step(self._add_play, [{**key, "guest": one.guest, "seat": one.seat} for one in event.results])

    def _mentioning(self, table: Table, *guests: str) -> Step:
        return Step(self._add_mention, [{"code": table.code, "guest": guest} for guest in guests])


def load_table(connection: Connection, code: str, known: Table | None = None) -> Table:
    """Reads again only what has changed since `known`."""
    key = {"table": code}
    row = connection.execute(_READ, key).first()
    if row is None:
        raise table_deleted() if connection.scalar(_WAS_DELETED, key) else no_such_table()
    if known and known.version == row.version:
        return known
    table = format.table_from(code, row.format, row.state)
    if known and row.talk_version <= known.version < row.version:
        talk = known.talk
    else:
        talk = tuple(Message(**message) for message in connection.execute(_READ_TALK, key).mappings())
    if known and row.absent_version <= known.version < row.version:
        return structs.replace(table, version=row.version, absent=known.absent, talk=talk)
    everyone = [Member(*member) for member in connection.execute(_READ_MEMBERS, key)]
    absent = {member.guest: member for member in everyone if member.guest not in table.seats}
    return looks.dressed(structs.replace(table, version=row.version, absent=absent, talk=talk))


def _changing_columns(table: Table) -> dict[str, object]:
    return {
        "version": table.version,
        "rounds_played": table.rounds_played,
        "active_at": table.active_at,
        "due": table.due,
        "format": format.FORMAT,
        "state": format.state_of(table),
    }


def _setting(table: Table, column: str, value: object) -> Step:
    return Step(_SET[column], [{"table": table.code, "value": value}])


def _notice(code: str, version: int) -> Step:
    return Step(NOTIFY, [{"notice": f"{code}:{version}"}])
