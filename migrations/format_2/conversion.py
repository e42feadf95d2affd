"""Reads format 2's small tables before they are dropped, and then writes each room as format 3."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

import sqlalchemy as sa

from blackjack.store.db.progress import progress

from . import history, stored
from .reassignments import Move
from .roster import Roster
from .stored import Json
from .tables import OldTable, TableInRoster, phase_of
from .tournaments import OldTournament

_FORMAT = 3
_UNREADABLE = 0
_ROWS_AT_ONCE = 500

_FINISHED_MOVES = """
    SELECT was.code, was.guest AS old, plays.guest AS new, max(was.number) AS last FROM former_plays AS was
    JOIN plays ON (plays.code, plays.number, plays.seat) = (was.code, was.number, was.seat)
    GROUP BY was.code, was.guest, plays.guest ORDER BY max(was.number)
"""
# Those whose members all went on to erased guests, and who have made no request since.
_PHONES_OF_THE_ERASED = """
    SELECT guests.id FROM guests
    JOIN earlier_holders AS lost ON lost.guest = guests.id
    JOIN members ON (members.code, members.id) = (lost.code, lost.member)
    WHERE NOT EXISTS (SELECT 1 FROM members AS held WHERE held.guest = guests.id)
    GROUP BY guests.id, guests.seen_at
    HAVING count(*) FILTER (WHERE NOT members.erased) = 0 AND guests.seen_at <= max(lost.lost_at)
"""


class Conversion:
    def __init__(self, connection: sa.Connection) -> None:
        self._connection = connection
        self._guests = {row["id"]: row for row in self._read("SELECT id, name, seen_at FROM guests")}
        self._being_erased = {row["subject"] for row in self._read("SELECT subject FROM jobs WHERE kind = 'erase'")}
        self._members = self._by("code", "SELECT * FROM members")
        self._messages = self._by("code", "SELECT * FROM messages ORDER BY number")
        self._finished_moves = self._by("code", _FINISHED_MOVES)
        self._pending_moves = self._by("subject", "SELECT * FROM jobs WHERE kind = 'reassign' ORDER BY turn")
        self._deleted = self._read("SELECT * FROM deleted_tables")
        self._rounds = self._read("SELECT count(*) AS rounds FROM rounds JOIN tables USING (code)")[0]["rounds"]
        self._rounds_done = 0
        self._unwritten: dict[str, list[Json]] = defaultdict(list)

    def run(self) -> None:
        self._drop_deleted_histories()
        its_tables = self._by("tournament", "SELECT tournament, code FROM tables")
        for code in [row["code"] for row in self._read("SELECT code FROM tournaments")]:
            tables = [self._old_table(row["code"]) for row in its_tables.pop(code, [])]
            self._add_tournament(OldTournament(self._row("tournaments", code)), tables)
        for rows in its_tables.values():
            for row in rows:
                self._add_own_table(self._old_table(row["code"]))
        self._write()
        self._carry_on_erasing()
        self._write()

    def _drop_deleted_histories(self) -> None:
        """Now, since they are full of names."""
        self._insert("deleted_rooms", self._deleted)
        for name in ("rounds", "matches", "plays"):
            rows = f"{name} WHERE NOT EXISTS (SELECT 1 FROM tables WHERE tables.code = {name}.code)"
            self._connection.execute(sa.text(f"DELETE FROM {rows}"))

    def _carry_on_erasing(self) -> None:
        """Format 2's erasure left the name with the guest's earlier phones. Their jobs take what else they have."""
        phones = [row["id"] for row in self._read(_PHONES_OF_THE_ERASED)]
        for phone in phones:
            for rows in ("guests WHERE id", "tokens WHERE guest", "device_links WHERE guest"):
                self._connection.execute(sa.text(f"DELETE FROM {rows} = :phone"), {"phone": phone})
        gone = [*self._being_erased, *phones]
        self._insert("jobs", [{"kind": "erase", "subject": guest, "not_before": 0} for guest in gone])

    def _add_own_table(self, old: OldTable) -> None:
        roster = Roster(old.code, self._guests, self._being_erased)
        table = TableInRoster(old, roster, lambda guest: guest)
        self._convert_history(table)
        for claim in old.state.get("claims", ()):
            roster.add_claim(claim["guest"], claim["old"], bool(claim.get("declined")))
        # When they were reassigned was not stored, only that it was before the heir's next round.
        for phone, member in old.reassignments.heirs.items():
            roster.add_earlier_holder(phone, member, old.row["active_at"])
        for move in old.reassignments.moves:
            played_at = history.next_played_at(self._connection, old.code, move.new, move.last)
            roster.add_earlier_holder(move.old, move.new, played_at or old.row["active_at"])
        opener: str = old.row["opener"]
        host: str = old.state.get("host", opener)
        heir = table.id_of(opener)
        roles = {"opener": roster.pass_on_openers_role(opener, heir), "host": host, "named_by": heir}
        for guest in (roles["opener"], host):
            roster.add_role_holder(guest, old.heir_of(guest))
        self._add_table(table, roster, roles | {"tournament": None})
        self._add_roster(roster, old.row["name"], roles)

    def _add_tournament(self, old: OldTournament, old_tables: list[OldTable]) -> None:
        roster = Roster(old.row["code"], self._guests, self._being_erased)
        old.add_entrants(roster)
        tables = [TableInRoster(table, roster, partial(old.holder_at, table.code)) for table in old_tables]
        host = old.row["host"]
        heir = old.holder_after(0, host)
        roles = {"opener": host, "host": roster.add_role_holder(host, heir)}
        for table in tables:
            self._convert_history(table)
            self._add_table(table, roster, roles)
        roles["named_by"] = roster.add(heir)
        state = old.new_state(roster) | roles if old.state else None
        self._add_room(old.row, roster, state, kind="tournament", phase=old.row["phase"], size=old.row["entrants"])
        self._add_roster(roster, old.row["name"], roles)

    def _convert_history(self, table: TableInRoster) -> None:
        history.convert_podiums(self._connection, table)
        for done in history.convert_rounds(self._connection, table):
            self._rounds_done += done
            progress("Taking the names out of finished rounds", self._rounds_done, self._rounds)
        history.convert_plays(self._connection, table)

    def _add_table(self, table: TableInRoster, roster: Roster, roles: Json) -> None:
        old = table.old
        messages = self._messages[old.code]
        self._insert("players", table.players())
        self._insert("messages", table.talk([said for said in messages if said["guest"] in self._guests]))
        state = table.state(messages[-1]["number"] if messages else 0) | roles if old.state else None
        phase = phase_of(state) if state else ""
        self._add_room(old.row, roster, state, kind="table", phase=phase, size=old.row["rounds_played"])

    def _add_room(self, row: Json, roster: Roster, state: Json | None, **summary: object) -> None:
        room = {column: row[column] for column in ("code", "version", "active_at", "due")}
        if state is None:
            room |= {"format": _UNREADABLE, "state": stored.without_names(row["state"])}
        else:
            room |= {"format": _FORMAT, "state": stored.to_json(state)}
        self._insert("rooms", [{**room, **summary, "roster": roster.code}])

    def _add_roster(self, roster: Roster, name: str, roles: Json) -> None:
        """A room's name may hold that of whoever gave it, in any language and spelling, so it goes with theirs."""
        is_erased = any(roster.members[roles[role]]["erased"] for role in ("opener", "named_by"))
        self._insert("room_names", [{"code": roster.code, "name": "" if is_erased else name}])
        self._insert("members", roster.members.values())
        self._insert("earlier_holders", roster.earlier.values())
        self._insert("claims", roster.claims)

    def _old_table(self, code: str) -> OldTable:
        finished = [Move(row["old"], row["new"], row["last"]) for row in self._finished_moves[code]]
        jobs = [stored.read(row["state"], Move) for row in self._pending_moves[code]]
        pending = [Move(job["old"], job["new"], job["last"]) for job in jobs if job]
        return OldTable(self._row("tables", code), self._members[code], finished, pending)

    def _insert(self, table: str, rows: Iterable[Json]) -> None:
        self._unwritten[table] += rows
        if len(self._unwritten[table]) >= _ROWS_AT_ONCE:
            self._write()

    def _write(self) -> None:
        for table, rows in self._unwritten.items():
            if rows:
                self._connection.execute(sa.table(table, *map(sa.column, rows[0])).insert(), rows)
        self._unwritten.clear()

    def _row(self, table: str, code: str) -> Json:
        return self._read(f"SELECT * FROM {table} WHERE code = :code", code=code)[0]

    def _read(self, query: str, **values: object) -> list[Json]:
        return [dict(row) for row in self._connection.execute(sa.text(query), values).mappings()]

    def _by(self, column: str, query: str) -> dict[str, list[Json]]:
        found = defaultdict(list)
        for row in self._read(query):
            found[row[column]].append(row)
        return found
