"""Deleting guests: one who asks for it, and those who have long had no table."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from operator import attrgetter

from sqlalchemy import (
    Connection,
    Double,
    Row,
    Text,
    and_,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    tuple_,
    update,
)

from blackjack.game.room.handover import TAKE_BACK_SECONDS
from blackjack.game.room.state import RoomState
from blackjack.store.db import schema
from blackjack.store.db.database import Database
from blackjack.store.db.errors import Conflict, Unreadable
from blackjack.store.db.schema import earlier_holders, guests, jobs, members, messages, practice, room_names, rooms
from blackjack.store.db.writer import Write
from blackjack.store.guests.erasing_copies import erase_from_copies
from blackjack.store.guests.guests import is_guest_id
from blackjack.store.guests.own_rooms import ALIAS, WITH_ALIASES
from blackjack.store.postgres.notices import ERASED, notifying
from blackjack.store.rooms import format
from blackjack.store.rooms.rosters import TIES
from blackjack.store.sqlite import erased_ids
from blackjack.text.refusals import NotFound
from blackjack.text.sentences import sentence

# A request that was under way when its guest was erased has ended by then, so the job finds what it wrote.
_STRAGGLER_SECONDS = 1
# A phone that had been unused for this long when it lost a member was not there to object.
_ABSENT_SECONDS = 3600

_GUEST = bindparam("leaver", type_=Text)
_DELETE_GUEST = delete(guests).where(guests.c.id == _GUEST)
_DELETE_BELONGINGS = [delete(rows).where(rows.c.guest == _GUEST) for rows in schema.OF_A_GUEST]
_DELETE_SIGHTINGS = delete(schema.sightings).filter_by(guest=_GUEST)
_FINISH_JOB = delete(jobs).where(jobs.c.kind == "erase", jobs.c.subject == _GUEST)
_BLANK_GUEST = update(guests).where(guests.c.id == _GUEST).values(name="", picture="")
_ERASING_LATER = jobs.c.kind == "erase later"

_THEIR_IDS = select(rooms.c.code, ALIAS.c.id).select_from(WITH_ALIASES).where(members.c.guest == _GUEST)
_DELETE_MESSAGES = delete(messages).where(
    tuple_(messages.c.code, messages.c.member).in_(_THEIR_IDS.join(rooms, rooms.c.roster == members.c.code))
)
_BLANK_KEPT_NAMES = (
    update(earlier_holders)
    .where(
        (earlier_holders.c.guest == _GUEST)
        | tuple_(*earlier_holders.c["code", "member"]).in_(select(*members.c["code", "id"]).filter_by(guest=_GUEST))
    )
    .values(name="")
)
_TAKE_OUT_WORDS = (_DELETE_MESSAGES, _BLANK_KEPT_NAMES)

# By the time that a job runs these, only a room whose state can't be read still names the guest.
_STILL_NAMED = (members.c.guest == _GUEST, ~members.c.erased)
_BLANK_THE_REST = [
    update(room_names).where(room_names.c.code.in_(select(members.c.code).where(*_STILL_NAMED))).values(name=""),
    update(members).where(*_STILL_NAMED).values(name="", label="", picture="", erased=True, removed=True),
    *_TAKE_OUT_WORDS,
]

_HELD = members.alias()
_LOST = earlier_holders.join(
    members, and_(members.c.code == earlier_holders.c.code, members.c.id == earlier_holders.c.member)
)
# Those whose members all went on to this guest, and who have made no request since. One that is never shown, as of
# a guest who left a lobby, doesn't count.
_EARLIER_GUESTS = (
    select(guests.c.id, guests.c.seen_at, func.max(earlier_holders.c.until))
    .select_from(_LOST.join(guests, guests.c.id == earlier_holders.c.guest))
    .where(
        guests.c.id.in_(
            select(earlier_holders.c.guest).select_from(_LOST).filter(members.c.guest == _GUEST).correlate(None)
        )
    )
    .where(~exists().where(_HELD.c.guest == guests.c.id, _HELD.c.label != ""))
    .group_by(guests.c.id, guests.c.seen_at)
    .having(
        func.count().filter(members.c.guest != _GUEST) == 0, guests.c.seen_at <= func.max(earlier_holders.c.lost_at)
    )
)

_SINCE = bindparam("since", type_=Double)
_IS_IDLE = (
    guests.c.seen_at < _SINCE,
    ~exists().where(practice.c.guest == guests.c.id, practice.c.used_at >= _SINCE),
    *(~exists().where(tie == guests.c.id) for tie in TIES),
)


class Erasures:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def begin(self, guest: str, now: float, with_earlier: bool = True) -> list[str]:
        """Gives the guest and the earlier phones that go with them. None has a token now, and a job does the rest."""
        if is_guest_id(guest):
            with suppress(Conflict):
                earlier = await self._database.read(partial(_earlier_phones, guest)) if with_earlier else []
                absent = {one: until for one, seen_at, until in earlier if until > now and _was_absent(seen_at, until)}
                gone = [guest, *(one for one, *_ in earlier if one not in absent)]
                work = [{"kind": "erase", "subject": one, "not_before": now + _STRAGGLER_SECONDS} for one in gone]
                guard = Write(_DELETE_GUEST, [{"leaver": guest}], guarded=True)
                adding = Write(self._database.insert_new(jobs), work)
                await self._database.write(guest, [guard, adding, *self._deleting(gone), *self._putting_off(absent)])
                await self._note(gone)
                return gone
        raise NotFound(sentence("There is no such guest. They may have been erased already."))

    async def put_off_until(self, now: float) -> list[tuple[str, bool]]:
        """The earlier phones whose time to take a member back is over, and whether each is still unused."""
        phones = select(jobs.c.subject, guests.c.seen_at, jobs.c.not_before).outerjoin(
            guests, guests.c.id == jobs.c.subject
        )
        found = await self._database.rows(phones.where(_ERASING_LATER, jobs.c.not_before <= now))
        return [(guest, seen_at is not None and _was_absent(seen_at, until)) for guest, seen_at, until in found]

    async def stop_putting_off(self, guest: str) -> None:
        await self._database.write("", [Write(delete(jobs).where(_ERASING_LATER, jobs.c.subject == guest))])

    async def unfinished(self, now: float) -> list[str]:
        return await self._database.column(
            select(jobs.c.subject).filter_by(kind="erase").where(jobs.c.not_before <= now)
        )

    async def finish(self, gone: list[str]) -> None:
        rows = [{"leaver": guest} for guest in gone]
        the_rest = [Write(statement, rows) for statement in (_DELETE_SIGHTINGS, *_BLANK_THE_REST)]
        await self._database.write("", [*self._deleting(gone), *the_rest])
        await self._note(gone)  # again, in case a kill came between
        await self._database.scrub()
        if path := self._database.path:
            nameless = gone + await self._database.column(select(jobs.c.subject).where(_ERASING_LATER))
            await asyncio.to_thread(erase_from_copies, path, nameless, partial(_blank_in_a_copy, nameless))
        await self._database.write("", [Write(_FINISH_JOB, rows)])

    async def undone(self) -> list[str]:
        """The guests who were erased, and whom a restore has brought back."""
        erased = erased_ids.read(self._database.path) if self._database.path else set()
        return list(erased.intersection(await self._database.column(select(guests.c.id)))) if erased else []

    async def idle_since(self, since: float) -> list[str]:
        return await self._database.column(select(guests.c.id).where(*_IS_IDLE).params(since=since))

    async def drop_if_idle(self, idle: list[str], since: float) -> None:
        """Raises Conflict, and drops none, if one of them has come back."""
        rows = [{"leaver": guest, "since": since} for guest in idle]
        await self._database.write(
            "", [Write(_DELETE_GUEST.where(*_IS_IDLE), rows, guarded=True), *self._deleting(idle)]
        )

    async def _note(self, gone: list[str]) -> None:
        if path := self._database.path:
            await asyncio.to_thread(erased_ids.note, path, gone)

    def _putting_off(self, absent: dict[str, float]) -> list[Write]:
        """They lose their names now, and their tokens later, or a stranger could take a member and erase its owner."""
        work = [{"kind": "erase later", "subject": guest, "not_before": until} for guest, until in absent.items()]
        rows = [{"leaver": guest} for guest in absent]
        return [Write(_BLANK_GUEST, rows), Write(self._database.upsert(jobs), work)] if absent else []

    def _deleting(self, gone: list[str]) -> list[Write]:
        rows = [{"leaver": guest} for guest in gone]
        writes = [Write(statement, rows) for statement in (_DELETE_GUEST, *_DELETE_BELONGINGS)]
        return [*writes, notifying(dict.fromkeys(gone, ERASED))] if self._database.shared else writes


def _earlier_phones(guest: str, connection: Connection) -> list[Row[str, float, float]]:
    """Not one that runs a room without having given a name there."""
    found = connection.execute(_EARLIER_GUESTS, {"leaver": guest}).all()
    return [one for one in found if not _rooms_with_a_role(one.id, attrgetter("opener", "host"), connection)]


def _was_absent(seen_at: float, may_take_back_until: float) -> bool:
    return seen_at < may_take_back_until - TAKE_BACK_SECONDS - _ABSENT_SECONDS


def _blank_in_a_copy(gone: list[str], connection: Connection) -> None:
    """Takes out all that they typed, and leaves a job that unseats them if the copy is ever served."""
    for guest in gone:
        for statement in (_DELETE_GUEST, *_DELETE_BELONGINGS, _DELETE_SIGHTINGS, *_TAKE_OUT_WORDS, _FINISH_JOB):
            connection.execute(statement, {"leaver": guest})
        connection.execute(insert(jobs).values(kind="erase", subject=guest, not_before=0))
        connection.execute(update(members).filter_by(guest=guest).values(name="", label="", picture=""))
        named = room_names.c.code.in_(_rooms_named_by(guest, connection))
        connection.execute(update(room_names).where(named).values(name=""))


def _rooms_named_by(guest: str, connection: Connection) -> list[str]:
    """Or opened by them."""
    lost = connection.scalars(select(earlier_holders.c.code).filter_by(guest=guest, was_opener=True))
    return [*lost, *_rooms_with_a_role(guest, attrgetter("opener", "named_by"), connection)]


def _rooms_with_a_role(guest: str, roles: Callable[[RoomState], tuple[str, ...]], connection: Connection) -> list[str]:
    """In a room that can't be read, they may have one."""
    codes = []
    theirs = select(ALIAS.c.id, *rooms.c["code", "kind", "format", "state"]).select_from(WITH_ALIASES)
    theirs = theirs.join(rooms, rooms.c.code == members.c.code).where(members.c.guest == guest)
    for member, code, *stored in connection.execute(theirs):
        with suppress(Unreadable):
            if member not in roles(format.state_from(code, *stored)):
                continue
        codes.append(code)
    return codes
