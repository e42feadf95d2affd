"""A tournament and its entrants. Scores are in tenths of a chip, and each `member` is a member's id.

These classes are the stored form of a tournament: a new field needs a default, and no default may change.
"""

from msgspec import field
from msgspec.structs import replace

from blackjack.game.room.roster import Member
from blackjack.game.room.state import RoomState, opened_by
from blackjack.game.rules.rules import Rules
from blackjack.game.value import Value
from blackjack.tournament.terms import Phase


class Entrant(Value, frozen=True, omit_defaults=True):
    member: str
    present: bool = True
    scores: dict[int, int] = field(default_factory=dict)  # by stage, for those that they were seated in


class Seating(Value, frozen=True, omit_defaults=True):
    """One table of one stage."""

    code: str
    stage: int
    members: tuple[str, ...]  # as they were seated, so some may have become aliases
    gone: tuple[str, ...] = ()  # those of them who gave up their seat
    rounds_played: int = 0
    finished: bool = False

    @property
    def staying(self) -> list[str]:
        return [member for member in self.members if member not in self.gone]


class Tournament(RoomState, frozen=True, kw_only=True):
    rules: Rules
    stages: int
    phase: Phase = "lobby"
    stage: int = 0
    entrants: dict[str, Entrant] = field(default_factory=dict)  # by member, in the order of arrival
    seatings: tuple[Seating, ...] = ()
    paused_at: float | None = None
    break_ends: float | None = None  # None while paused

    @property
    def children(self) -> list[str]:
        return [seating.code for seating in self.seatings]

    @property
    def due(self) -> float | None:
        """While its tables run it is always due, since the server that stored a table's end may have died just then."""
        return 0.0 if self.phase == "playing" and not self.paused else self.break_ends

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def final_has_begun(self) -> bool:
        return self.stage == self.stages

    @property
    def present(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if entrant.present]

    @property
    def stage_seatings(self) -> list[Seating]:
        return [seating for seating in self.seatings if seating.stage == self.stage]

    @property
    def tables_in_play(self) -> list[str]:
        return [seating.code for seating in self.stage_seatings] if self.phase == "playing" else []

    def seats_of(self, member: Member) -> list[tuple[Seating, str]]:
        """In this stage, each with the id under which it was taken. Only after a stage can there be two."""
        seats = [(seating, id_) for seating in self.stage_seatings for id_ in seating.staying]
        return [(seating, id_) for seating, id_ in seats if self.roster[id_].id == member.id]

    def is_second_seat(self, seating: Seating, seated_as: str) -> bool:
        """Whether it was given up because its member became an alias of one who has another in that stage."""
        if seated_as not in seating.gone:
            return False
        staying = [id_ for other in self.seatings if other.stage == seating.stage for id_ in other.staying]
        return any(self.roster[id_].id == self.roster[seated_as].id for id_ in staying)

    def playing(self) -> list[Member]:
        return [self.roster[entrant.member] for entrant in self.present]

    def plays(self, member: Member) -> bool:
        return member.id in self.entrants and self.entrants[member.id].present

    def has_played(self, member: Member) -> bool:
        return member.id in self.entrants and not member.removed

    def with_entrant(self, entrant: Entrant) -> "Tournament":
        return replace(self, entrants={**self.entrants, entrant.member: entrant})

    def with_seating(self, seating: Seating) -> "Tournament":
        return replace(self, seatings=tuple(seating if old.code == seating.code else old for old in self.seatings))


def open_tournament(
    code: str, name: str, host: str, rules: Rules, heats: int, now: float, host_name: str = ""
) -> Tournament:
    roster, opener = opened_by(host, host_name)
    return Tournament(
        code=code, name=name, roster=roster, opener=opener, host=opener, active_at=now, rules=rules, stages=heats + 1
    )
