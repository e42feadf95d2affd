"""A table and the people at it. Amounts are in tenths of a chip, times in seconds since 1970.

These classes, with those of a round, are the stored form of a table: see `store/format.py` before changing them.
"""

from typing import Literal, NamedTuple

from msgspec import field
from msgspec.structs import replace

from blackjack.game.round import Round
from blackjack.game.rules import Rules
from blackjack.game.shoe import Shoe
from blackjack.game.value import Value

Phase = Literal["betting", "insurance", "playing", "finished"]


class Moment(NamedTuple):
    """What the game needs from outside: the time, and a fresh secret in case a round ends."""

    now: float
    secret: str


class Member(Value, frozen=True, omit_defaults=True):
    """What belongs to a guest at one table, whether or not they are there now."""

    guest: str
    name: str
    label: str  # the name, numbered if another member had it first
    chips: int  # with what is on the felt
    bot: bool = False
    removed: bool = False
    rounds: int = 0
    wins: int = 0
    net: int = 0
    rebuys: int = 0
    match_rounds: int = 0
    match_score: int = 0


class Seat(Value, frozen=True, omit_defaults=True):
    number: int
    member: Member
    bet: int | None = None
    seed: str = ""
    last_bet: int | None = None
    missed_clocks: int = 0
    sitting_out: bool = False
    leaving: bool = False

    @property
    def is_person_staying(self) -> bool:
        return not (self.member.bot or self.leaving)


class Message(Value, frozen=True):
    number: int
    guest: str
    name: str
    text: str


class Table(Value, frozen=True):
    code: str
    name: str
    opener: str
    host: str
    rules: Rules
    shoe: Shoe
    secret: str
    active_at: float
    version: int = 1
    seats: dict[str, Seat] = field(default_factory=dict)  # by guest, in seat order
    round: Round | None = None  # in play, or the last one
    rounds_played: int = 0
    match_played: int = 0
    paused: bool = False
    locked: bool = False
    finished: bool = False
    clocks: dict[int, float] = field(default_factory=dict)  # by seat: when it runs out, or when a bot moves
    turned_at: int = 1  # the version at which a round was last dealt or ended
    acted_at: dict[str, int] = field(default_factory=dict)  # by guest: the version of their last action since then
    absent: dict[str, Member] = field(default_factory=dict)
    talk: tuple[Message, ...] = ()

    @property
    def live_round(self) -> Round | None:
        return self.round if self.round is not None and self.round.step != "over" else None

    @property
    def phase(self) -> Phase:
        if self.round is not None and self.round.step != "over":
            return self.round.step
        return "finished" if self.finished else "betting"

    @property
    def has_bets(self) -> bool:
        return any(seat.bet is not None for seat in self.seats.values())

    @property
    def turn(self) -> tuple[int, ...]:
        if round_ := self.live_round:
            return round_.turn
        if self.finished:
            return ()
        seats = self.seats.values()
        return tuple([seat.number for seat in seats if seat.bet is None and not (seat.sitting_out or seat.member.bot)])

    @property
    def due(self) -> float | None:
        return min(self.clocks.values(), default=None)

    def members(self) -> list[Member]:
        return [*(seat.member for seat in self.seats.values()), *self.absent.values()]

    def member(self, guest: str) -> Member | None:
        seat = self.seats.get(guest)
        return seat.member if seat else self.absent.get(guest)

    def knows(self, guest: str | None) -> bool:
        return guest in (self.opener, self.host) or guest in self.seats or guest in self.absent

    def seat_numbered(self, number: int) -> Seat:
        return next(seat for seat in self.seats.values() if seat.number == number)

    def decision(self, guest: str) -> str:
        return str(self.acted_at.get(guest, self.turned_at))

    def with_seat(self, seat: Seat) -> "Table":
        return replace(self, seats={**self.seats, seat.member.guest: seat})

    def with_member(self, member: Member) -> "Table":
        if seat := self.seats.get(member.guest):
            return self.with_seat(replace(seat, member=member))
        return replace(self, absent={**self.absent, member.guest: member})

    def with_action_by(self, guest: str) -> "Table":
        return replace(self, acted_at={**self.acted_at, guest: self.version})


def open_table(code: str, name: str, host: str, rules: Rules, moment: Moment) -> Table:
    return Table(code, name, host, host, rules, Shoe.full(rules.decks), moment.secret, moment.now)
