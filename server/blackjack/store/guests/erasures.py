"""Deleting guests: one who asks for it, and those who have long had no table."""

from sqlalchemy import Double, Text, and_, bindparam, delete, exists, func, select, tuple_, update

from blackjack.store.db.database import Database
from blackjack.store.db.errors import Conflict
from blackjack.store.db.schema import (
    device_links,
    earlier_holders,
    finished_days,
    guests,
    jobs,
    members,
    messages,
    practice,
    room_names,
    rooms,
    sightings,
    tokens,
)
from blackjack.store.db.writer import Write
from blackjack.store.guests.guests import is_guest_id
from blackjack.store.postgres.notices import ERASED, notifying
from blackjack.store.rooms.rosters import TIES
from blackjack.text.refusals import NotFound
from blackjack.text.sentences import sentence

# A request that was under way when its guest was erased has ended by then, so the job finds what it wrote.
_STRAGGLER_SECONDS = 1

_GUEST = bindparam("leaver", type_=Text)
_DELETE_GUEST = delete(guests).where(guests.c.id == _GUEST)
_DELETE_BELONGINGS = [
    delete(rows).where(rows.c.guest == _GUEST) for rows in (tokens, device_links, finished_days, practice)
]
_DELETE_SIGHTINGS = delete(sightings).where(sightings.c.guest == _GUEST)
_FINISH_JOB = delete(jobs).where(jobs.c.kind == "erase", jobs.c.subject == _GUEST)

# By the time that a job runs these, only a room whose state can't be read still names the guest.
_STILL_NAMED = (members.c.guest == _GUEST, ~members.c.erased)
_BLANK_THE_REST = [
    update(room_names).where(room_names.c.code.in_(select(members.c.code).where(*_STILL_NAMED))).values(name=""),
    update(members).where(*_STILL_NAMED).values(name="", label="", picture="", erased=True, removed=True),
    delete(messages).where(
        tuple_(messages.c.code, messages.c.member).in_(
            select(rooms.c.code, members.c.id)
            .join_from(members, rooms, rooms.c.roster == members.c.code)
            .where(members.c.guest == _GUEST)
        )
    ),
]

_LOST = earlier_holders.join(
    members, and_(members.c.code == earlier_holders.c.code, members.c.id == earlier_holders.c.member)
)
_HELD = members.alias()
# Those whose members all went on to this guest, and who have made no request since.
_EARLIER_GUESTS = (
    select(guests.c.id)
    .select_from(_LOST.join(guests, guests.c.id == earlier_holders.c.guest))
    .where(
        guests.c.id.in_(
            select(earlier_holders.c.guest).select_from(_LOST).filter(members.c.guest == _GUEST).correlate(None)
        )
    )
    .where(~exists().where(_HELD.c.guest == guests.c.id))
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

    async def begin(self, guest: str, now: float) -> list[str]:
        """Gives the guest and their earlier phones. They have no token from now on, and a job does the rest."""
        try:
            if is_guest_id(guest):
                gone = [guest, *await self._database.column(_EARLIER_GUESTS.params(leaver=guest))]
                work = [{"kind": "erase", "subject": one, "not_before": now + _STRAGGLER_SECONDS} for one in gone]
                guard = Write(_DELETE_GUEST, [{"leaver": guest}], guarded=True)
                adding = Write(self._database.insert_new(jobs), work)
                await self._database.write(guest, [guard, adding, *self._deleting(gone)])
                return gone
        except Conflict:
            pass
        raise NotFound(sentence("There is no such guest. They may have been erased already."))

    async def unfinished(self, now: float) -> list[str]:
        return await self._database.column(
            select(jobs.c.subject).filter_by(kind="erase").where(jobs.c.not_before <= now)
        )

    async def finish(self, gone: list[str]) -> None:
        rows = [{"leaver": guest} for guest in gone]
        the_rest = [Write(statement, rows) for statement in (_DELETE_SIGHTINGS, *_BLANK_THE_REST)]
        await self._database.write("", [*self._deleting(gone), *the_rest])
        await self._database.scrub()
        await self._database.write("", [Write(_FINISH_JOB, rows)])

    async def idle_since(self, since: float) -> list[str]:
        return await self._database.column(select(guests.c.id).where(*_IS_IDLE).params(since=since))

    async def drop_if_idle(self, idle: list[str], since: float) -> None:
        """Raises Conflict, and drops none, if one of them has come back."""
        rows = [{"leaver": guest, "since": since} for guest in idle]
        await self._database.write(
            "", [Write(_DELETE_GUEST.where(*_IS_IDLE), rows, guarded=True), *self._deleting(idle)]
        )

    def _deleting(self, gone: list[str]) -> list[Write]:
        rows = [{"leaver": guest} for guest in gone]
        writes = [Write(statement, rows) for statement in (_DELETE_GUEST, *_DELETE_BELONGINGS)]
        return [*writes, notifying(dict.fromkeys(gone, ERASED))] if self._database.shared else writes
