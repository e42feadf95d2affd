"""How a table's stored history must be read: with bans, and with the jobs that have yet to rewrite it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, select

from blackjack.game.record import Record
from blackjack.game.table import FORMER_NAME
from blackjack.store.format import to_json
from blackjack.store.jobs import Erase, Reassign, jobs_bearing_on
from blackjack.store.schema import former_plays, members, plays

LAST_NUMBER = 2**31 - 1  # the most that a round's column holds

read_record = msgspec.json.Decoder(Record).decode

# A name cannot pose as this, since its quotes are escaped.
_ENTRY = re.compile(r'"seat":(?P<seat>\d+),"guest":"(?P<guest>[^"]*)","name":(?P<name>"(?:[^"\\]|\\.)*")')
_NO_NAME = '"name":""'
_BANNED = select(members.c.guest).where(members.c.code == bindparam("table"), members.c.banned)

Numbered = tuple[int, str]  # a round's number, and some JSON of it


class Source(NamedTuple):
    """Rounds that are stored under this id."""

    guest: str
    first: int
    last: int


class Corrections:
    """Use it in the same read as the rows that it corrects."""

    def __init__(self, connection: Connection, code: str) -> None:
        pending = jobs_bearing_on(connection, code)
        self._connection = connection
        self._code = code
        self._moves = [job.work for job in pending if isinstance(job.work, Reassign)]
        self._erased = {job.subject for job in pending if isinstance(job.work, Erase)}

    def played(self, guest: str, first: int, last: int, limit: int | None = None, *, newest: bool = False) -> list[int]:
        """The numbers of the guest's rounds in that range, the oldest or the newest first."""
        numbers: set[int] = set()
        order = plays.c.number.desc() if newest else plays.c.number
        for source in self._sources(Source(guest, first, last)):
            theirs = select(plays.c.number).filter_by(code=self._code, guest=source.guest)
            within = theirs.where(plays.c.number.between(source.first, source.last))
            numbers.update(self._connection.scalars(within.distinct().order_by(order).limit(limit)))
        return sorted(numbers, reverse=newest)[:limit]

    def moved(self, number: int, text: str) -> str:
        """For results and podiums, which hold ids and no names."""
        for move in self._moves:
            if number <= move.last:
                text = text.replace(move.old, move.new)
        return text

    def records(self, stored: Sequence[Numbered]) -> list[str]:
        banned = set(self._connection.scalars(_BANNED, {"table": self._code}))
        seats = former_seats(self._connection, self._code, self._erased, [number for number, _ in stored])
        records = []
        for number, text in stored:
            record = without_names(number, text, self._erased, seats)
            for move in self._moves:
                if number <= move.last:
                    record = record.replace(f'"guest":"{move.old}', f'"guest":"{move.new}')
                    record = without_names(number, record, self._erased)
            records.append(_with_former_guests(without_names(number, record, banned)))
        return records

    def _sources(self, wanted: Source) -> list[Source]:
        sources = [wanted]
        for move in reversed(self._moves):
            gained = [Source(move.old, s.first, min(s.last, move.last)) for s in sources if s.guest == move.new]
            kept = [s._replace(first=max(s.first, move.last + 1)) if s.guest == move.old else s for s in sources]
            sources = [source for source in (*kept, *gained) if source.first <= source.last]
        return sources


def former_seats(connection: Connection, code: str, guests: set[str], numbers: list[int]) -> set[tuple[int, int]]:
    """The rounds and seats that these guests played, and that were reassigned."""
    if not (guests and numbers):
        return set()
    query = select(former_plays.c.number, former_plays.c.seat).filter_by(code=code)
    theirs = query.where(former_plays.c.guest.in_(guests), former_plays.c.number.in_(numbers))
    return {(number, seat) for number, seat in connection.execute(theirs)}


def without_names(number: int, record: str, guests: set[str], seats: set[tuple[int, int]] | None = None) -> str:
    """Pads the record to its old length. SQLite then overwrites it in place, and leaves no copy in a page it splits."""

    def blank(entry: re.Match[str]) -> str:
        if entry["guest"] in guests or (seats and (number, int(entry["seat"])) in seats):
            return entry[0].removesuffix(entry["name"]) + '""'.ljust(len(entry["name"].encode()))
        return entry[0]

    return _ENTRY.sub(blank, record) if guests else record


def _with_former_guests(text: str) -> str:
    if _NO_NAME not in text:
        return text
    try:
        record = read_record(text)
    except msgspec.DecodeError:
        return text
    guests = [entry if entry.name else replace(entry, name=FORMER_NAME, former=True) for entry in record.guests]
    return to_json(replace(record, guests=tuple(guests)))
