"""One table's state, players and talk."""

from collections.abc import Callable

from . import stored
from .avatars import assign_avatars
from .reassignments import Move, Reassignments
from .roster import Roster
from .stored import Json, without

_TOTALS = ("rounds", "wins", "net", "rebuys", "match_rounds", "match_score", "matches", "matches_won", "colour")
_NOW_ROWS = ("name", "absent", "talk", "claims", "reassigned", "opener_erased", "talk_edits")


class OldTable:
    def __init__(self, row: Json, members: list[Json], finished: list[Move], pending: list[Move]) -> None:
        self.row = row
        self.code: str = row["code"]
        self.state: Json = (row["format"] in (1, 2) and stored.read(row["state"], stored.Table)) or {}
        self.reassignments = Reassignments(finished, pending, self.state)
        seats = self.state.get("seats", {})
        absent = {member["guest"]: member for member in members if member["guest"] not in seats}
        assign_avatars([seat["member"] for seat in seats.values()], list(absent.values()))
        staying_first = sorted(seats, key=lambda guest: bool(seats[guest].get("leaving")))
        self.players: dict[str, Json] = {guest: seats[guest]["member"] for guest in staying_first} | absent

    def heir_of(self, guest: str) -> str:
        """A phone that sat down again is somebody of its own."""
        return guest if guest in self.players else self.reassignments.heirs.get(guest, guest)


class TableInRoster:
    """Adds a table's players to a roster, and then gives what it had stored in terms of members."""

    def __init__(self, old: OldTable, roster: Roster, holder_of: Callable[[str], str]) -> None:
        """`holder_of` says who has a player's place now. Only a tournament gives it away behind the table's back."""
        self.old = old
        self.ids: dict[str, str] = {}  # by guest, of all who were asked about
        self._roster = roster
        self._holder_of = holder_of
        taken = set()
        for guest, player in old.players.items():
            member = roster.add(holder := holder_of(guest), player if holder == guest else None)
            # Two who played here, and were made one by their tournament, each keep their chips and totals.
            self.ids[guest] = roster.add_alias(f"{guest}.{old.code}", member) if member in taken else member
            taken.add(member)

    def id_of(self, guest: str) -> str:
        if guest not in self.ids:
            heir = self.old.heir_of(guest)
            self.ids[guest] = self.ids.get(heir) or self._roster.add(self._holder_of(heir))
        return self.ids[guest]

    def id_in_round(self, number: int, guest: str) -> str:
        return self.id_of(self.old.reassignments.in_round(number, guest))

    def players(self) -> list[Json]:
        return [{"code": self.old.code, **self._player(guest)} for guest in self.old.players]

    def talk(self, messages: list[Json]) -> list[Json]:
        said = [without(one, "guest", "name") | {"member": self.id_of(one["guest"])} for one in messages]
        return [one for one in said if not self._roster.is_former(one["member"])]

    def state(self, last_message: int) -> Json:
        old = self.old.state
        state = without(old, *_NOW_ROWS)
        state["seats"] = {self.ids[guest]: self._seat(guest, seat) for guest, seat in old["seats"].items()}
        state["acted_at"] = self._acted_at()
        state["said"] = max(old.get("said", 0), last_message)
        if old.get("podium"):
            state["podium"] = [[one["place"], self.id_of(one["guest"]), one["score"]] for one in old["podium"]]
        if old["round"]:
            entries = {seat: self._entry(entry) for seat, entry in old["round"]["entries"].items()}
            state["round"] = old["round"] | {"entries": entries}
        return state

    def _player(self, guest: str) -> Json:
        old = self.old.players[guest]
        totals = {total: old.get(total, 0) for total in _TOTALS}
        return {"member": self.ids[guest], "chips": old["chips"], "bot": bool(old.get("bot")), **totals}

    def _seat(self, guest: str, old: Json) -> Json:
        seat = without(old, "member", "heir") | {"player": self._player(guest)}
        if old.get("heir"):  # who need no longer wait for the round to end
            return without(seat, "sitting_out", "missed_clocks") | {"news": "inherited"}
        return seat

    def _entry(self, old: Json) -> Json:
        return without(old, "guest", "name") | {"member": self.id_of(old["guest"])}

    def _acted_at(self) -> dict[str, int]:
        """Of members only: it also named those who had been reassigned away."""
        acted = self.old.state["acted_at"]
        unseated = {guest: version for guest, version in acted.items() if guest in self._roster.members}
        return unseated | {self.ids[guest]: version for guest, version in acted.items() if guest in self.old.players}


def phase_of(state: Json) -> str:
    if state["round"] and state["round"]["step"] != "over":
        return str(state["round"]["step"])
    return "finished" if state["finished"] else "betting"
