"""The batches in which a table's history is reassigned, rid of a name, or dropped."""

from sqlalchemy import (
    Connection,
    Integer,
    Text,
    bindparam,
    delete,
    exists,
    func,
    insert,
    literal,
    or_,
    select,
    tuple_,
    union,
    update,
)
from sqlalchemy import Table as Rows

from blackjack.store.corrections import former_seats, without_names
from blackjack.store.database import Database
from blackjack.store.jobs import BATCH, Drop, Job, Reassign, jobs_bearing_on
from blackjack.store.schema import former_plays, jobs, matches, plays, rounds
from blackjack.store.writer import Step

_CODE = bindparam("table", type_=Text)
_OLD = bindparam("old", type_=Text)
_NEW = bindparam("new", type_=Text)
_RANGE = (bindparam("first", type_=Integer), bindparam("last", type_=Integer))

_OLD_PLAYS = (plays.c.code == _CODE, plays.c.guest == _OLD, plays.c.number.between(*_RANGE))
_REASSIGN = [
    update(plays).where(*_OLD_PLAYS).values(guest=_NEW),
    update(rounds)
    .where(rounds.c.code == _CODE, rounds.c.number.between(*_RANGE), rounds.c.results.contains(_OLD))
    .values(
        results=func.replace(rounds.c.results, _OLD, _NEW),
        record=func.replace(rounds.c.record, '"guest":"' + _OLD, '"guest":"' + _NEW),
    ),
    update(matches)
    .where(matches.c.code == _CODE, matches.c.last_round.between(*_RANGE), matches.c.podium.contains(_OLD))
    .values(podium=func.replace(matches.c.podium, _OLD, _NEW)),
]

_REWRITE_RECORD = update(rounds).where(
    rounds.c.code == _CODE, rounds.c.number == bindparam("round"), rounds.c.record == bindparam("was")
)

_HISTORY: dict[Rows, int] = {rounds: BATCH, matches: BATCH, plays: 7 * BATCH, former_plays: 7 * BATCH}
_DROP_SOME = [
    delete(rows).where(tuple_(*rows.primary_key).in_(select(*rows.primary_key).filter_by(code=_CODE).limit(most)))
    for rows, most in _HISTORY.items()
]
_HISTORY_IS_LEFT = or_(*(exists().where(rows.c.code == _CODE) for rows in _HISTORY))
_DROP_JOB = Job("", Drop()).row
_DROP_THE_REST_LATER = insert(jobs).from_select(
    ["kind", "subject", "turn", "state"],
    select(literal(_DROP_JOB["kind"]), _CODE, literal(0), literal(_DROP_JOB["state"])).where(_HISTORY_IS_LEFT),
)
_CALL_OFF_JOBS = delete(jobs).where(or_(jobs.c.kind == "reassign", jobs.c.kind == "drop"), jobs.c.subject == _CODE)


class Rewrites:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._reassign = [database.insert_new(former_plays, select(plays).where(*_OLD_PLAYS)), *_REASSIGN]

    def start_reassigning(self, code: str, version: int, work: Reassign) -> list[Step]:
        """A short history is rewritten at once. These steps go after those that add rounds and matches."""
        if work.last > BATCH:
            return [Job(code, work, version).adding()]
        return self._reassigning(code, work, work.last)

    def start_dropping(self, code: str) -> list[Step]:
        statements = (_CALL_OFF_JOBS, *_DROP_SOME, _DROP_THE_REST_LATER)
        return [Step(statement, [{"table": code}]) for statement in statements]

    async def reassign_some(self, job: Job, work: Reassign) -> None:
        done = min(work.done + BATCH, work.last)
        progress = (
            job.finishing() if done == work.last else job.advancing(Reassign(work.old, work.new, work.last, done))
        )
        await self._database.write(job.subject, [progress, *self._reassigning(job.subject, work, done)])

    async def reassigning_at(self, code: str) -> list[tuple[Job, Reassign]]:
        """In the order in which they must be done."""
        pending = await self._database.read(lambda connection: jobs_bearing_on(connection, code))
        return [(job, job.work) for job in pending if isinstance(job.work, Reassign)]

    async def drop_some(self, job: Job) -> None:
        await self._database.write(job.subject, self.start_dropping(job.subject))

    async def unnaming(self, code: str, guest: str, after: int) -> tuple[int | None, Step]:
        """The next batch of the guest's rounds, and the last of them. None once there are no more."""
        return await self._database.read(lambda connection: _unnaming(connection, code, guest, after))

    def _reassigning(self, code: str, work: Reassign, last: int) -> list[Step]:
        row = {"table": code, "old": work.old, "new": work.new, "first": work.done + 1, "last": last}
        # Copies, so that the writer keeps their place and does not run them with another table's.
        return [Step(statement.execution_options(), [row]) for statement in self._reassign]


def _unnaming(connection: Connection, code: str, guest: str, after: int) -> tuple[int | None, Step]:
    theirs = [
        select(rows.c.number).filter_by(code=code, guest=guest).where(rows.c.number > after)
        for rows in (plays, former_plays)
    ]
    numbers = list(connection.scalars(union(*theirs).order_by("number").limit(BATCH)))
    seats = former_seats(connection, code, {guest}, numbers)
    stored = select(rounds.c.number, rounds.c.record).filter_by(code=code).where(rounds.c.number.in_(numbers))
    rows = [
        {"table": code, "round": number, "was": record, "record": unnamed}
        for number, record in connection.execute(stored)
        if (unnamed := without_names(number, record, {guest}, seats)) != record
    ]
    return max(numbers, default=None), Step(_REWRITE_RECORD, rows, guarded=True)
