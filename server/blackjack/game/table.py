"""A table and the people at it. Amounts are in tenths of a chip, times in seconds since 1970.

These classes, with those of a round, are the stored form of a table: see `store/format.py` before changing them.
"""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, TypeVar

from msgspec import field
from msgspec.structs import replace

from blackjack.game.chips import CHIP, Chips
from blackjack.game.names import FORMER_GUEST
from blackjack.game.round import Round
from blackjack.game.rules import Rules
from blackjack.game.shoe import Shoe
from blackjack.game.side_bets import NO_SIDE_BETS, SideBets
from blackjack.game.value import Value

Phase = Literal["betting", "insurance", "playing", "finished"]
SeatNews = Literal["stood", "declined", "missed_deal", "bet_minimum", "inherited"]

FORMER_NAME = str(FORMER_GUEST)
FORMER_PICTURE = "👤"
MISSES_TO_SIT_OUT = 2

_Value = TypeVar("_Value")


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
    banned: bool = False
    erased: bool = False
    matches: int = 0  # the podiums that they are on
    matches_won: int = 0
    colour: int = 0
    picture: str = ""

    @property
    def former(self) -> bool:
        return self.banned or self.erased

    @property
    def shown_name(self) -> str:
        return FORMER_NAME if self.banned or self.erased else self.name

    @property
    def shown_label(self) -> str:
        return FORMER_NAME if self.banned or self.erased else self.label

    @property
    def shown_picture(self) -> str:
        return FORMER_PICTURE if self.banned or self.erased else self.picture

    def with_rebuys(self, times: int, rules: Rules) -> "Member":
        return replace(self, chips=self.chips + times * rules.starting_chips * CHIP, rebuys=self.rebuys + times)


class Entrant(Value, frozen=True, omit_defaults=True):
    """A guest whom a tournament seats."""

    guest: str
    name: str
    label: str = ""
    picture: str = ""
    erased: bool = False


class Seat(Value, frozen=True, omit_defaults=True):
    number: int
    member: Member
    bet: int | None = None
    seed: str = ""
    last_bet: int | None = None
    missed_clocks: int = 0
    sitting_out: bool = False
    leaving: bool = False
    side_bets: SideBets = NO_SIDE_BETS
    last_side_bets: SideBets = NO_SIDE_BETS
    news: SeatNews | None = None  # what happened to the guest since their last action
    heir: Entrant | None = None  # who gets this seat when the round ends

    @property
    def is_person_staying(self) -> bool:
        return not (self.member.bot or self.leaving)

    @property
    def is_away(self) -> bool:
        return self.sitting_out and self.missed_clocks >= MISSES_TO_SIT_OUT

    @property
    def staked(self) -> int:
        return 0 if self.bet is None else self.bet + self.side_bets.staked * CHIP

    def without_bet(self) -> "Seat":
        return replace(self, bet=None, seed="", side_bets=NO_SIDE_BETS)


class Message(Value, frozen=True):
    number: int
    guest: str
    name: str
    text: str
    key: str = ""  # chosen by the writer's page, so that a retry posts once
    colour: int = 0  # this and the picture are filled in when the message is shown
    picture: str = ""


class Claim(Value, frozen=True):
    """A guest's request to carry on as the member `old`."""

    guest: str
    name: str
    old: str
    declined: bool = False


class Place(Value, frozen=True):
    place: int
    guest: str
    label: str
    score: Chips  # chips won in the match, or wins at a table without betting
    bot: bool = False
    former: bool = False
    colour: int = 0
    picture: str = ""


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
    tournament: str | None = None  # its code, if this table runs itself for one
    matches_played: int = 0  # those that were kept
    podium: tuple[Place, ...] | None = None  # as the finished match was kept, without names
    last_rules: Rules | None = None  # of the round on the felt, if a rematch has changed them since
    claims: tuple[Claim, ...] = ()
    reassigned: dict[str, str] = field(default_factory=dict)  # the latest, from the old guest to the new
    unseated_heirs: tuple[str, ...] = ()  # whose claim was agreed to while every seat was taken
    opener_erased: bool = False
    said: int = 0  # the highest number that a message has had
    talk_edits: int = 0  # counts whatever else changed how the talk is shown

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
        seats: Iterable[Seat] = self.seats.values()
        if not self.rules.rebuys:
            seats = [seat for seat in seats if not self.is_out(seat.member)]
        return tuple([seat.number for seat in seats if seat.bet is None and not (seat.sitting_out or seat.member.bot)])

    @property
    def due(self) -> float | None:
        return min(self.clocks.values(), default=None)

    @property
    def min_bet(self) -> int:
        """In whole chips, for the round being bet on or played."""
        return self.rules.minimum(self.match_played)

    @property
    def match_number(self) -> int:
        """Of the match being played, or whose podium is on show."""
        was_kept = self.podium is not None and self.match_played > 0
        return self.matches_played if was_kept else self.matches_played + 1

    @property
    def match_first_round(self) -> int:
        return self.rounds_played - self.match_played + 1

    @property
    def has_no_host(self) -> bool:
        return self.opener_erased and self.host == self.opener

    def is_broke(self, member: Member) -> bool:
        return self.rules.betting and member.chips < self.rules.minimum(self.match_played) * CHIP

    def is_out(self, member: Member) -> bool:
        return not self.rules.rebuys and self.is_broke(member)

    def members(self) -> list[Member]:
        return [*(seat.member for seat in self.seats.values()), *self.absent.values()]

    def member(self, guest: str) -> Member | None:
        seat = self.seats.get(guest)
        return seat.member if seat else self.absent.get(guest)

    def knows(self, guest: str | None) -> bool:
        return guest in (self.opener, self.host) or guest in self.seats or guest in self.absent

    def seat_numbered(self, number: int) -> Seat:
        return next(seat for seat in self.seats.values() if seat.number == number)

    def seat_waiting_for(self, guest: str) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.heir and seat.heir.guest == guest), None)

    def decision(self, guest: str) -> str:
        return str(self.acted_at.get(guest, self.turned_at))

    def next_version(self) -> "Table":
        return replace(self, version=self.version + 1)

    def with_seat(self, seat: Seat) -> "Table":
        return replace(self, seats={**self.seats, seat.member.guest: seat})

    def with_member(self, member: Member) -> "Table":
        if seat := self.seats.get(member.guest):
            return self.with_seat(replace(seat, member=member))
        return replace(self, absent={**self.absent, member.guest: member})

    def with_action_by(self, guest: str) -> "Table":
        return replace(self, acted_at={**self.acted_at, guest: self.version})

    def with_talk_edited(self) -> "Table":
        return replace(self, talk_edits=self.talk_edits + 1) if self.talk else self


def open_table(code: str, name: str, host: str, rules: Rules, moment: Moment) -> Table:
    return Table(code, name, host, host, rules, Shoe.full(rules.decks), moment.secret, moment.now)


def without(by_guest: Mapping[str, _Value], guest: str) -> dict[str, _Value]:
    return {other: value for other, value in by_guest.items() if other != guest}
