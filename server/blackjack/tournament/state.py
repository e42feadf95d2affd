"""A tournament and its entrants. Scores are in tenths of a chip, times in seconds since 1970.

These classes are the stored form of a tournament: a new field needs a default, and no default may change.
"""

from typing import Literal

from msgspec import field
from msgspec.structs import replace

from blackjack.game.rules import Rules
from blackjack.game.value import Value

Phase = Literal["lobby", "playing", "break", "finished"]
Status = Literal["present", "left", "removed"]

MOST_ENTRANTS = 100


class Entrant(Value, frozen=True, omit_defaults=True):
    guest: str
    name: str  # empty once the guest is erased
    label: str  # the name, numbered if another entrant had it first
    status: Status = "present"
    scores: dict[int, int] = field(default_factory=dict)  # by stage, for those that they were seated in
    picture: str = ""


class Seating(Value, frozen=True, omit_defaults=True):
    """One table of one stage."""

    code: str
    stage: int
    guests: tuple[str, ...]
    gone: tuple[str, ...] = ()  # those of `guests` who gave up their seat
    heirs: dict[str, str] = field(default_factory=dict)  # by reassigned guest: who stands for them in `guests`
    rounds_played: int = 0
    finished: bool = False

    def holder(self, guest: str) -> str:
        """Who has the seat and score that the table may still know under this guest."""
        return self.heirs.get(guest, guest)

    def seats(self, guest: str) -> bool:
        return guest in self.guests and guest not in self.gone


class Claim(Value, frozen=True):
    """A new phone says that it is an entrant, and waits for the host to agree."""

    guest: str
    entrant: str


class Tournament(Value, frozen=True):
    code: str
    name: str
    host: str
    rules: Rules
    stages: int
    active_at: float
    version: int = 1
    phase: Phase = "lobby"
    stage: int = 0
    entrants: dict[str, Entrant] = field(default_factory=dict)  # by guest, in the order of arrival
    seatings: tuple[Seating, ...] = ()
    paused_at: float | None = None
    break_ends: float | None = None  # None while paused
    claims: tuple[Claim, ...] = ()

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def final_has_begun(self) -> bool:
        return self.stage == self.stages

    @property
    def present(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if entrant.status == "present"]

    @property
    def stage_seatings(self) -> list[Seating]:
        return [seating for seating in self.seatings if seating.stage == self.stage]

    @property
    def tables_in_play(self) -> list[str]:
        return [seating.code for seating in self.stage_seatings] if self.phase == "playing" else []

    def status(self, guest: str | None) -> Status | None:
        entrant = self.entrants.get(guest or "")
        return entrant.status if entrant else None

    def seating_of(self, guest: str) -> Seating | None:
        return next((seating for seating in self.stage_seatings if seating.seats(guest)), None)

    def knows(self, guest: str | None) -> bool:
        return guest == self.host or guest in self.entrants

    def with_entrant(self, entrant: Entrant) -> "Tournament":
        return replace(self, entrants={**self.entrants, entrant.guest: entrant})

    def with_seating(self, seating: Seating) -> "Tournament":
        return replace(self, seatings=tuple(seating if old.code == seating.code else old for old in self.seatings))

    def changed_at(self, now: float) -> "Tournament":
        return replace(self, version=self.version + 1, active_at=now)


def open_tournament(code: str, name: str, host: str, rules: Rules, heats: int, now: float) -> Tournament:
    return Tournament(code, name, host, rules, heats + 1, now)
