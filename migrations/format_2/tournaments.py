"""A tournament's state. Its tables knew an entrant by each phone that they played on, and now know one member."""

from . import stored
from .roster import Roster
from .stored import Json, without


class OldTournament:
    def __init__(self, row: Json) -> None:
        self.row = row
        self.state: Json = (row["format"] == 1 and stored.read(row["state"], stored.Tournament)) or {}
        self._seatings: dict[str, Json] = {seating["code"]: seating for seating in self.state.get("seatings", ())}

    def holder_at(self, table: str, guest: str) -> str:
        """Who has the place now that this guest had at that table."""
        seating = self._seatings.get(table)
        return self.holder_after(seating["stage"], seating.get("heirs", {}).get(guest, guest)) if seating else guest

    def holder_after(self, stage: int, guest: str) -> str:
        """Stage by stage, since a phone that was reassigned may have entered again as somebody else."""
        for seating in self._seatings.values():
            if seating["stage"] > stage and guest in seating.get("heirs", {}):
                stage = seating["stage"]
                guest = seating["heirs"][guest]
        return guest

    def add_entrants(self, roster: Roster) -> None:
        for guest, entrant in self.state.get("entrants", {}).items():
            roster.add(guest, entrant | {"removed": entrant.get("status") == "removed"})
        for claim in self.state.get("claims", ()):
            roster.add_claim(claim["guest"], claim["entrant"])
        for code, seating in self._seatings.items():
            for phone in seating.get("heirs", {}):
                roster.add_earlier_holder(phone, self.holder_at(code, phone), self.row["active_at"])

    def new_state(self, roster: Roster) -> Json:
        return without(self.state, "name", "claims") | {
            "entrants": {guest: _entrant(guest, entrant) for guest, entrant in self.state["entrants"].items()},
            "seatings": [self._seating(seating, roster) for seating in self._seatings.values()],
        }

    def _seating(self, old: Json, roster: Roster) -> Json:
        def members(guests: list[str]) -> list[str]:
            return [roster.add(self.holder_after(old["stage"], guest)) for guest in guests]

        kept = without(old, "guests", "heirs")
        return kept | {"members": members(old["guests"]), "gone": members(old.get("gone", []))}


def _entrant(guest: str, old: Json) -> Json:
    return {"member": guest, "present": old.get("status", "present") == "present", "scores": old.get("scores", {})}
