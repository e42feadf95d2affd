"""A tournament and its entrants. Scores are in tenths of a chip, and each `member` is a member's id.

These classes are the stored form of a tournament: a new field needs a default, and no default may change. By the
defaults, everyone in a tournament that version 1.1 began has placed a bet so far.
"""

from typing import Literal

from msgspec import field
from msgspec.structs import replace

from blackjack.game.room.roster import Member
from blackjack.game.room.state import RoomState
from blackjack.game.rules.rules import Rules
from blackjack.game.table.timer import Timer
from blackjack.game.value import Value
from blackjack.tournament.terms import OPEN_FLOOR, ROUNDS_FOR_A_PLACE, Phase

DESERTED_SECONDS = 3600

HighlightKind = Literal["blackjack", "double", "leader"]


class Entrant(Value, frozen=True, omit_defaults=True):
    member: str
    present: bool = True
    scores: dict[int, int] = field(default_factory=dict)  # by stage, for those that they were seated in
    idle_in: tuple[int, ...] = ()  # those of them in which they placed no bet themselves
    has_bet: bool = True  # in any stage
    rounds: int = 0  # on an open floor
    keeps_place: bool = False  # they left an open floor, and were not removed
    wants_seat: bool = False  # they have just entered during a stage
    team: int | None = None

    def bet_in(self, stage: int) -> bool:
        return stage in self.scores and stage not in self.idle_in


class Seating(Value, frozen=True, omit_defaults=True):
    """One table of one stage."""

    code: str
    stage: int
    members: tuple[str, ...]  # as they were seated, so some may have become aliases
    gone: tuple[str, ...] = ()  # those of them who gave up their seat
    rounds_played: int = 0
    finished: bool = False
    arrivals: tuple[str, ...] = ()  # each who was sent there after it opened, as often as they were

    @property
    def staying(self) -> list[str]:
        return [member for member in self.members if member not in self.gone]


class NotedHighlight(Value, frozen=True):
    """A moment for the projector."""

    number: int
    kind: HighlightKind
    member: str
    amount: int
    told_at: float


class Silence(Value, frozen=True):
    """The failure of the network for which a tournament has paused itself."""

    members: tuple[str, ...]  # those who fell silent, and are not yet back
    at_first: int


class Tournament(RoomState, frozen=True, kw_only=True):
    rules: Rules
    stages: int
    phase: Phase = "lobby"
    stage: int = 0
    entrants: dict[str, Entrant] = field(default_factory=dict)  # by member, in the order of arrival
    seatings: tuple[Seating, ...] = ()
    paused_at: float | None = None
    break_ends: float | None = None  # None while it is paused, or everyone is away
    skipped_heats: int = 0  # since everyone fitted at one table
    starts_at: float | None = None
    teams: int = 0
    announcements: int = 0
    lowest: dict[int, int] = field(default_factory=dict)  # by heat: what it scores for those who missed it
    timer: Timer | None = None  # of an open floor
    closing: bool = False  # the stage ends after the rounds in play
    abandoned: bool = False  # and then so does the tournament
    deserted_at: float | None = None  # since when every entrant has been away
    silence: Silence | None = None
    resumed_at: float = 0  # whoever fell silent before that does not pause it again
    highlights: tuple[NotedHighlight, ...] = ()
    untold_highlights: tuple[NotedHighlight, ...] = ()  # their tables are still showing the cards
    leader: str = ""
    sequel: str | None = None  # the code of the event that "Play again" opened

    @property
    def children(self) -> list[str]:
        return [seating.code for seating in self.seatings]

    @property
    def due(self) -> float | None:
        """While its tables run it is always due, since the server that stored a table's end may have died just then."""
        return 0.0 if self.phase == "playing" and not self.paused_by_host else self.next_deadline

    @property
    def next_deadline(self) -> float | None:
        time_is_up = None if self.closing else self.ends_at
        given_up = None if self.deserted_at is None or self.abandoned else self.deserted_at + DESERTED_SECONDS
        next_told = self.untold_highlights[0].told_at if self.untold_highlights else None
        return min((at for at in (self.break_ends, time_is_up, given_up, next_told) if at is not None), default=None)

    @property
    def needed_until(self) -> float:
        """An invitation may go out long before the day."""
        return max(self.active_at, self.starts_at or 0) if self.phase == "lobby" else self.active_at

    @property
    def ends_at(self) -> float | None:
        return self.timer.ends_at(self.rules.match_minutes) if self.timer else None

    @property
    def open_floor(self) -> bool:
        return self.rules.match_minutes > 0

    @property
    def heats(self) -> int:
        """As the host chose them. Version 1.1 did not keep the number of those that it skipped."""
        return OPEN_FLOOR if self.open_floor else max(self.stages - 1 + self.skipped_heats, 1)

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def paused_by_host(self) -> bool:
        return self.paused and self.silence is None

    @property
    def is_running(self) -> bool:
        return self.phase in ("playing", "break")

    @property
    def are_all_away(self) -> bool:
        present = self.present
        return self.is_running and bool(present) and all(entrant.member in self.away for entrant in present)

    @property
    def in_last_stage(self) -> bool:
        """The final has begun, or the open floor."""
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

    def places_taken(self, besides: str) -> int:
        """One who has left an open floor may still have a round in play."""
        others = [entrant for entrant in self.entrants.values() if entrant.member != besides]
        return sum(one.present or (one.keeps_place and one.rounds + 1 >= ROUNDS_FOR_A_PLACE) for one in others)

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

    def may_merge(self, one: Member, other: Member) -> bool:
        """Not if that would change final results."""
        scored = [member.id in self.entrants and self.entrants[member.id].scores for member in (one, other)]
        return self.phase != "finished" or not all(scored)

    def with_entrant(self, entrant: Entrant) -> "Tournament":
        return replace(self, entrants={**self.entrants, entrant.member: entrant})

    def with_seating(self, seating: Seating) -> "Tournament":
        return replace(self, seatings=tuple(seating if old.code == seating.code else old for old in self.seatings))
