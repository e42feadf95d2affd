"""A table and those who play at it. Amounts are in tenths of a chip, and each `member` is a member's id.

These classes, with those of a round, are the stored form of a table: see `store/rooms/format.py` before changing them.
"""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeVar

from msgspec import field
from msgspec.structs import replace

from blackjack.game.cards.shoe import Shoe
from blackjack.game.room.roster import Member
from blackjack.game.room.state import Moment, RoomState, first_fields
from blackjack.game.round.state import Round
from blackjack.game.rules.chips import CHIP, Chips
from blackjack.game.rules.rules import Rules
from blackjack.game.rules.side_bets import NO_SIDE_BETS, SideBets
from blackjack.game.table.timer import Timer
from blackjack.game.value import Value

Phase = Literal["betting", "insurance", "playing", "finished"]
SeatNews = Literal["stood", "declined", "missed_deal", "bet_minimum", "inherited", "rules_changed", "made_host"]

MISSES_TO_SIT_OUT = 2
QUIET_SECONDS = 120

_Value = TypeVar("_Value")


class Player(Value, frozen=True, omit_defaults=True):
    """A member's chips and totals at one table, whether or not they are there now."""

    member: str
    chips: int  # with what is on the felt
    bot: bool = False
    rounds: int = 0
    wins: int = 0
    net: int = 0
    rebuys: int = 0
    match_rounds: int = 0
    match_score: int = 0
    matches: int = 0  # the podiums that they are on
    matches_won: int = 0
    colour: int = 0

    def with_rebuys(self, times: int, rules: Rules) -> "Player":
        return replace(self, chips=self.chips + times * rules.starting_chips * CHIP, rebuys=self.rebuys + times)


class Seat(Value, frozen=True, omit_defaults=True):
    number: int
    player: Player
    bet: int | None = None  # on each spot
    seed: str = ""
    last_bet: int | None = None
    missed_clocks: int = 0
    sitting_out: bool = False
    leaving: bool = False
    side_bets: SideBets = NO_SIDE_BETS
    last_side_bets: SideBets = NO_SIDE_BETS
    news: SeatNews | None = None  # what happened to the guest since their last action
    spots: int = 1
    last_spots: int = 1

    @property
    def is_person_staying(self) -> bool:
        return not (self.player.bot or self.leaving)

    @property
    def is_timed_out(self) -> bool:
        return self.sitting_out and self.missed_clocks >= MISSES_TO_SIT_OUT

    @property
    def staked(self) -> int:
        return 0 if self.bet is None else self.bet * self.spots + self.side_bets.staked * CHIP

    def without_bet(self) -> "Seat":
        return replace(self, bet=None, seed="", side_bets=NO_SIDE_BETS, spots=1)


class Placing(Value, frozen=True, array_like=True):
    place: int
    member: str
    score: Chips  # chips won in the match, or wins at a table without betting


class Table(RoomState, frozen=True, kw_only=True):
    rules: Rules
    shoe: Shoe
    secret: str
    seats: dict[str, Seat] = field(default_factory=dict)  # by member, in seat order
    round: Round | None = None  # in play, or the last one
    rounds_played: int = 0
    match_played: int = 0
    paused: bool = False
    locked: bool = False
    finished: bool = False
    clocks: dict[int, float] = field(default_factory=dict)  # by seat: when it runs out, or when a bot moves
    turned_at: int = 1  # the version at which a round was last dealt or ended
    acted_at: dict[str, int] = field(default_factory=dict)  # by member: the version of their last action since then
    absent: dict[str, Player] = field(default_factory=dict)
    tournament: str | None = None  # its code, if this table runs itself for one
    matches_played: int = 0  # those that were kept
    season_ends: tuple[int, ...] = ()  # the number of each closed season's last match
    podium: tuple[Placing, ...] | None = None  # as the finished match was kept
    last_rules: Rules | None = None  # of the last round, if a new match has changed them since
    merging: tuple[str, ...] = ()  # aliases whose chips and totals join their member's when the round ends
    unseated_heirs: tuple[str, ...] = ()  # members who went to a new phone while every seat was taken
    said: int = 0  # the highest number that a message has had
    deserted: bool = False  # since its match finished, so that the podium is old news
    own: bool = False  # it is its opener's own table, the one that Play leads to
    counting: bool = False  # its owner counts the shoe with the coach
    timer: Timer | None = None  # of a timed match, from its first deal; on an open floor, the tournament's
    # The rest is for a tournament's table.
    idle: tuple[str, ...] = ()  # the members who have placed no bet themselves
    arrivals: int = 0  # how many of those who were sent here late it has dealt with
    held: bool = False  # every entrant is away, so nothing is dealt
    closing: bool = False  # it finishes after the round in play

    @property
    def owner(self) -> str | None:
        return self.roster[self.opener].guest if self.own else None

    @property
    def parent(self) -> str | None:
        return self.tournament

    @property
    def live_round(self) -> Round | None:
        return self.round if self.round is not None and self.round.step != "over" else None

    @property
    def shown_round(self) -> Round | None:
        """A new match starts with a clear felt."""
        return self.round if self.match_played and not self.deserted else self.live_round

    @property
    def is_before_first_deal(self) -> bool:
        return self.phase == "betting" and not self.match_played

    @property
    def phase(self) -> Phase:
        if self.round is not None and self.round.step != "over":
            return self.round.step
        return "finished" if self.finished else "betting"

    @property
    def has_bets(self) -> bool:
        return any(seat.bet is not None for seat in self.seats.values())

    @property
    def is_full(self) -> bool:
        return len(self.seats) >= self.rules.seats

    @property
    def turn(self) -> tuple[int, ...]:
        if round_ := self.live_round:
            return round_.turn
        return () if self.finished else self.yet_to_bet(besides=self.away)

    def yet_to_bet(self, besides: tuple[str, ...] = ()) -> tuple[int, ...]:
        seats: Iterable[Seat] = self.seats.values()
        if besides:
            seats = [seat for seat in seats if seat.player.member not in besides]
        if not self.rules.rebuys:
            seats = [seat for seat in seats if not self.is_out(seat.player)]
        return tuple([seat.number for seat in seats if seat.bet is None and not (seat.sitting_out or seat.player.bot)])

    @property
    def due(self) -> float | None:
        first = min(self.clocks.values()) if self.clocks else None
        if self.timer is None or (end := self.finishes_at) is None:
            return first
        return end if first is None else min(first, end)

    @property
    def ends_at(self) -> float | None:
        return self.timer.ends_at(self.rules.match_minutes) if self.timer else None

    @property
    def finishes_at(self) -> float | None:
        """When its time ends the match, unless a round is dealt first. An open floor is ended by its tournament."""
        return None if self.timer is None or self.live_round or self.tournament else self.ends_at

    @property
    def bets_for_absent(self) -> bool:
        """In a heat or a final, but not on an open floor."""
        return self.tournament is not None and not self.rules.match_minutes

    def is_out_of_time(self, now: float) -> bool:
        return self.timer is not None and not self.timer.seconds_left(self.rules.match_minutes, now)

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

    def secret_for(self, number: int, fresh: str) -> str:
        """For the round of that number, given one that nobody has seen."""
        return fresh

    def is_broke(self, player: Player) -> bool:
        return self.rules.betting and player.chips < self.rules.minimum(self.match_played) * CHIP

    def is_out(self, player: Player) -> bool:
        return not self.rules.rebuys and self.is_broke(player)

    def players(self) -> list[Player]:
        return [*(seat.player for seat in self.seats.values()), *self.absent.values()]

    def player(self, member: str) -> Player | None:
        seat = self.seats.get(member)
        return seat.player if seat else self.absent.get(member)

    def seat_of(self, guest: str | None) -> Seat | None:
        """It may have been taken by a member who has since become an alias of theirs."""
        member = self.roster.held.get(guest or "")
        if member is None:
            return None
        if (seat := self.seats.get(member.id)) and not seat.leaving:
            return seat
        theirs = [seat for id_, seat in self.seats.items() if self.roster[id_].id == member.id]
        return min(theirs, key=lambda seat: seat.leaving, default=None)

    def seat_numbered(self, number: int) -> Seat:
        return next(seat for seat in self.seats.values() if seat.number == number)

    def playing(self) -> list[Member]:
        return [self.roster[id_] for id_, seat in self.seats.items() if seat.is_person_staying]

    def colour_of(self, member: Member) -> int:
        player = self.player(member.id)
        return player.colour if player else 0

    def plays(self, member: Member) -> bool:
        seat = self.seat_of(member.guest)
        return seat is not None and seat.is_person_staying

    def has_played(self, member: Member) -> bool:
        return member.id in self.seats or member.id in self.absent

    def silences(self, member: Member) -> bool:
        """One who is removed from a tournament keeps their seats at its finished tables."""
        return member.former or (member.removed and self.tournament is not None)

    def lacks_its_host(self, now: float) -> bool:
        if self.host in self.away or (now - self.active_at >= QUIET_SECONDS and not self.paused):
            return True
        seat = self.seats.get(self.host)
        return seat is not None and seat.is_timed_out

    def decision(self, guest: str) -> str:
        member = self.roster.held.get(guest)
        return str(self.acted_at.get(member.id, self.turned_at) if member else self.turned_at)

    def after_action_by(self, guest: str, now: float) -> "Table":
        table = super().after_action_by(guest, now)
        if member := self.roster.held.get(guest):
            table = table.with_action_by(member.id)
        seat = self.seat_of(guest)
        if seat and (seat.missed_clocks or seat.news):
            return table.with_seat(replace(seat, missed_clocks=0, news=None))
        return table

    def with_action_by(self, member: str) -> "Table":
        return replace(self, acted_at={**self.acted_at, self.roster[member].id: self.version})

    def with_seat(self, seat: Seat) -> "Table":
        return replace(self, seats={**self.seats, seat.player.member: seat})

    def with_player(self, player: Player) -> "Table":
        if seat := self.seats.get(player.member):
            return self.with_seat(replace(seat, player=player))
        return replace(self, absent={**self.absent, player.member: player})


def open_table(code: str, name: str, host: str, rules: Rules, moment: Moment, host_name: str = "") -> Table:
    fields = first_fields(code, name, host, host_name, moment.now)
    return Table(**fields, rules=rules, shoe=Shoe.full(rules.decks), secret=moment.secret)


def without(entries: Mapping[str, _Value], key: str) -> dict[str, _Value]:
    return {other: value for other, value in entries.items() if other != key}
