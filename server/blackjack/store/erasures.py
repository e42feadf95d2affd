"""Deleting guests: one who asks for it, and those who have long had no table."""

import time

from sqlalchemy import Double, Text, bindparam, delete, exists, select, union

from blackjack.game.errors import NotFound
from blackjack.game.sentences import sentence
from blackjack.store import schema
from blackjack.store.database import Database
from blackjack.store.errors import Conflict
from blackjack.store.guests import is_guest_id
from blackjack.store.jobs import Erase, Job, Scrub
from blackjack.store.notices import NOTIFY
from blackjack.store.schema import device_links, guests, jobs, members, mentions, messages, practice, tables, tokens
from blackjack.store.writer import Step

# A request that was under way when its guest was erased has ended by then, so the job finds what it wrote.
_STRAGGLER_SECONDS = 1

_GUEST = bindparam("erased", type_=Text)
_DELETE_GUEST = delete(guests).where(guests.c.id == _GUEST)
_DELETE_BELONGINGS = [delete(rows).where(rows.c.guest == _GUEST) for rows in (tokens, device_links, practice)]

_AT_TABLES = (members.c.guest, mentions.c.guest, messages.c.guest, tables.c.opener)
_TIES = (*_AT_TABLES, schema.entrants.c.guest, schema.tournaments.c.host)
_SINCE = bindparam("since", type_=Double)
_IS_IDLE = (
    guests.c.seen_at < _SINCE,
    ~exists().where(practice.c.guest == guests.c.id, practice.c.used_at >= _SINCE),
    *(~exists().where(tie == guests.c.id) for tie in _TIES),
)
_IDLE = select(guests.c.id).where(*_IS_IDLE)
_DELETE_IF_IDLE = _DELETE_GUEST.where(*_IS_IDLE)


class Erasures:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._add_once = database.insert_new(jobs)

    async def begin(self, guest: str) -> Erase:
        """From this commit on, the guest has no token, and history is read without their name."""
        query = select(guests.c.name).filter_by(id=guest)
        if not is_guest_id(guest) or (name := await self._database.value(query)) is None:
            raise _no_such_guest()
        work = Erase(name, time.time() + _STRAGGLER_SECONDS)
        guard = Step(_DELETE_GUEST, [{"erased": guest}], guarded=True)
        try:
            await self._database.write(guest, [guard, Job(guest, work).adding(), *self._belongings([guest])])
        except Conflict:
            raise _no_such_guest() from None
        return work

    async def tables_naming(self, guest: str) -> list[str]:
        query = union(*(select(tie.table.c.code).where(tie == guest) for tie in _AT_TABLES))
        return sorted(await self._database.read(lambda connection: connection.scalars(query).all()))

    async def finish(self, job: Job) -> None:
        steps = [job.finishing(), *(Step(statement, [{"erased": job.subject}]) for statement in _DELETE_BELONGINGS)]
        if not self._database.shared:
            steps.append(Step(self._add_once, [Job("", Scrub()).row]))
        await self._database.write(job.subject, steps)

    async def idle_since(self, since: float) -> list[str]:
        return await self._database.read(lambda connection: list(connection.scalars(_IDLE, {"since": since})))

    async def drop_if_idle(self, idle: list[str], since: float) -> None:
        """Raises Conflict, and drops none, if one of them has come back."""
        guard = Step(_DELETE_IF_IDLE, [{"erased": guest, "since": since} for guest in idle], guarded=True)
        await self._database.write("", [guard, *self._belongings(idle)])

    def _belongings(self, gone: list[str]) -> list[Step]:
        steps = [Step(statement, [{"erased": guest} for guest in gone]) for statement in _DELETE_BELONGINGS]
        if self._database.shared:
            steps.append(Step(NOTIFY, [{"notice": f"{guest}:0"} for guest in gone]))
        return steps


def _no_such_guest() -> NotFound:
    return NotFound(sentence("There is no such guest. They may have been erased already."))
