"""Deleting a room. A long history is left to a stored job, which goes in batches and carries on after a crash."""

from sqlalchemy import Table, delete, exists, insert, literal, or_, select, tuple_, update

from blackjack.store.db.database import Database
from blackjack.store.db.schema import (
    OF_A_ROOM,
    deleted_rooms,
    earlier_holders,
    guests,
    jobs,
    matches,
    members,
    plays,
    rounds,
)
from blackjack.store.db.writer import Write
from blackjack.store.rooms.rows import CODE

DELETIONS_REMEMBERED = 10_000
BATCH = 100  # rounds

_BATCHES_AT_ONCE = 20  # of a challenge's many attempts, the rest are left to the job whole
# Only the room knows whose earlier phones these are, so no erasure could find their names afterwards.
_BLANK_EARLIER_PHONES = (
    update(guests)
    .where(guests.c.id.in_(select(earlier_holders.c.guest).filter_by(code=CODE)))
    .where(exists().where(earlier_holders.c.guest == guests.c.id, earlier_holders.c.lost_at >= guests.c.seen_at))
    .where(~exists().where(members.c.guest == guests.c.id, members.c.label != ""))
    .values(name="", picture="")
)
_DELETE = [_BLANK_EARLIER_PHONES, *(delete(rows).where(rows.c.code == CODE) for rows in OF_A_ROOM)]
_HISTORY: dict[Table, int] = {rounds: BATCH, matches: BATCH, plays: 7 * BATCH}
_DROP_SOME = [
    delete(jobs).where(jobs.c.kind == "drop", jobs.c.subject == CODE),
    *(
        delete(rows).where(tuple_(*rows.primary_key).in_(select(*rows.primary_key).filter_by(code=CODE).limit(most)))
        for rows, most in _HISTORY.items()
    ),
    insert(jobs).from_select(
        jobs.columns.keys(),
        select(literal("drop"), CODE, literal(0)).where(or_(*(exists().where(r.c.code == CODE) for r in _HISTORY))),
    ),
]
_NEWEST_FIRST = select(deleted_rooms.c.deleted_at).order_by(deleted_rooms.c.deleted_at.desc())
_FORGET = delete(deleted_rooms).where(
    deleted_rooms.c.deleted_at <= _NEWEST_FIRST.offset(DELETIONS_REMEMBERED).limit(1).scalar_subquery()
)


def deleting(database: Database, codes: list[str], now: float) -> list[Write]:
    """The codes are told apart from wrong ones for a while."""
    each = [{"room": code} for code in codes]
    return [
        *(Write(statement, each, last=True) for statement in _DELETE),
        *(Write(statement, each[:_BATCHES_AT_ONCE], last=True) for statement in _DROP_SOME),
        Write(_DROP_SOME[-1], each[_BATCHES_AT_ONCE:], last=True),
        Write(database.upsert(deleted_rooms), [{"code": code, "deleted_at": now} for code in codes]),
        Write(_FORGET),
    ]


async def drop_some_history(database: Database) -> bool:
    """Gives False once none is left."""
    code = await database.value(select(jobs.c.subject).filter_by(kind="drop").limit(1))
    if code:
        await database.write(code, [Write(statement, [{"room": code}]) for statement in _DROP_SOME])
    return bool(code)
