"""Long rewrites, stored as jobs so that they go in small batches and carry on after a crash."""

from typing import NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, case, delete, insert, or_, select, update

from blackjack.store.format import to_json
from blackjack.store.schema import jobs
from blackjack.store.writer import Row, Step

BATCH = 100  # rounds


class Reassign(Struct, frozen=True, tag="reassign"):
    """Of a table: its rounds and matches up to `last` go from one guest to another."""

    old: str
    new: str
    last: int
    done: int = 0


class Erase(Struct, frozen=True, tag="erase"):
    """Of a guest: their name goes from table after table, in the order of their codes."""

    name: str
    not_before: float
    code: str = ""
    done: int = 0


class Drop(Struct, frozen=True, tag="drop"):
    """Of a deleted table: what is left of its history goes."""


class Scrub(Struct, frozen=True, tag="scrub"):
    """SQLite forgets what the rows of erased guests held."""


Work = Reassign | Erase | Drop | Scrub

# Erasing is promised within a minute, while nobody can tell whether a reassignment is still to be done.
_KINDS = ("erase", "drop", "scrub", "reassign")
_read_work = msgspec.json.Decoder(Work).decode

_AS_READ = [column == bindparam(f"old_{column.name}") for column in jobs.columns]
_ADD = insert(jobs)
_ADVANCE = update(jobs).where(*_AS_READ)
_FINISH = delete(jobs).where(*_AS_READ)
_IN_ORDER = select(jobs.c.subject, jobs.c.state, jobs.c.turn).order_by(
    case({kind: place for place, kind in enumerate(_KINDS)}, value=jobs.c.kind), jobs.c.turn
)
_BEARING_ON_TABLE = _IN_ORDER.where(
    or_(jobs.c.kind == "erase", (jobs.c.kind == "reassign") & (jobs.c.subject == bindparam("table")))
)


class Job(NamedTuple):
    """Its steps are guarded, so of two servers that do the same batch only one stores it."""

    subject: str
    work: Work
    turn: int = 0  # the order among jobs of its kind

    @property
    def row(self) -> Row:
        kind = self.work.__struct_config__.tag
        return {"kind": kind, "subject": self.subject, "turn": self.turn, "state": to_json(self.work)}

    def adding(self) -> Step:
        return Step(_ADD, [self.row])

    def advancing(self, work: Work) -> Step:
        return Step(_ADVANCE, [{**self._as_read(), **self._replace(work=work).row}], guarded=True)

    def finishing(self) -> Step:
        return Step(_FINISH, [self._as_read()], guarded=True)

    def _as_read(self) -> Row:
        return {f"old_{column}": value for column, value in self.row.items()}


def first_jobs(connection: Connection, limit: int) -> list[Job]:
    found = connection.execute(_IN_ORDER.limit(limit))
    return [Job(subject, _read_work(state), turn) for subject, state, turn in found]


def jobs_bearing_on(connection: Connection, code: str) -> list[Job]:
    found = connection.execute(_BEARING_ON_TABLE, {"table": code})
    return [Job(subject, _read_work(state), turn) for subject, state, turn in found]
