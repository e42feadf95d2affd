"""The fields of a view, which `views.py` fills in. Amounts are in chips."""

from datetime import date
from typing import Literal

from blackjack.game.cards.hand import Outcome
from blackjack.game.room.claims import ClaimNews, ClaimView
from blackjack.game.round.choice import MoveName
from blackjack.game.round.record import ShownHand, ShownHouse
from blackjack.game.rules.chips import Chips
from blackjack.game.rules.rules import Rules
from blackjack.game.rules.side_bets import NO_SIDE_BETS, SideBets
from blackjack.game.table.match import Place
from blackjack.game.table.state import Phase, SeatNews
from blackjack.game.value import Value

News = Literal[SeatNews, ClaimNews, "left", "removed", "banned"]


class Message(Value, frozen=True):
    number: int
    guest: str
    name: str
    text: str
    key: str
    colour: int
    picture: str


class NetParts(Value, frozen=True):
    """What a net is the sum of. None stands for a bet that was not made."""

    hands: Chips
    insurance: Chips | None
    side_bets: Chips | None


class SeatView(Value, frozen=True, cache_hash=True):
    seat: int
    guest: str
    name: str
    label: str
    bot: bool
    chips: Chips
    wins: int
    sitting_out: bool
    leaving: bool
    bet: Chips | None  # on each spot
    insurance: Chips
    net: Chips | None  # of the finished round on the felt
    last_move: MoveName | None
    active_hand: int | None
    hands: tuple[ShownHand, ...]
    out: bool = False
    side_bets: SideBets = NO_SIDE_BETS
    has_bet: bool = False  # also while its amount is hidden
    former: bool = False
    colour: int = 0
    picture: str = ""
    match_score: Chips = 0
    verdict: Outcome | None = None  # of the finished round's hands, taken together
    net_parts: NetParts | None = None  # where insurance or a side bet is in `net`
    away: bool = False
    spots: int = 1  # of the bet that is down, or else of the hands on the felt

    @property
    def staked(self) -> Chips | None:
        """The bet on all spots, with its doubles and splits."""
        if self.hands and self.net is None:
            return sum(hand.bet for hand in self.hands)
        return self.bet and self.bet * self.spots


class ShoeView(Value, frozen=True):
    left: int
    size: int
    reshuffled: bool  # for, or during, the round on the felt


class You(Value, frozen=True):
    guest: str
    seat: int | None
    actions: tuple[str, ...]
    decision: str
    last_bet: Chips | None
    removed: bool
    may_talk: bool
    name: str | None = None  # at this table
    last_side_bets: SideBets = NO_SIDE_BETS
    max_bet: int = 0
    banned: bool = False
    is_opener: bool = False
    news: News | None = None
    claim: ClaimView | None = None
    claims: tuple[ClaimView, ...] = ()  # those that this guest may answer
    take_back: ClaimView | None = None  # a member that they lost, and can have again without asking
    moves_ahead: tuple[MoveName, ...] = ()
    last_spots: int = 1


class View(Value, frozen=True):
    code: str
    name: str
    version: int
    host: str | None  # an attempt at a challenge has none
    rules: Rules
    phase: Phase
    paused: bool
    locked: bool
    winners: tuple[str, ...]
    podium: tuple[Place, ...]
    rounds_played: int
    match_played: int
    commitment: str
    turn: tuple[int, ...]
    seconds_left: float | None
    shoe: ShoeView
    house: ShownHouse
    seats: tuple[SeatView, ...]
    last_message: Message | None
    you: You | None
    min_bet: int = 0
    rounds_until_raise: int | None = None
    tournament: str | None = None
    challenge: str | None = None
    daily: date | None = None  # of an attempt at a daily challenge
    match_number: int = 1
    talk_version: int = 0
    deserted: bool = False  # since the match finished, so pages no longer show its podium
    own: bool = False  # it is its host's own table
    counting: bool = False  # they count its shoe with the coach
    ends_at: str | None = None  # of a timed match, unless it is paused
    match_seconds_left: float | None = None
    held: bool = False  # every entrant of its tournament is away, so nothing is dealt

    @property
    def open_floor(self) -> bool:
        return self.tournament is not None and self.rules.match_minutes > 0

    @property
    def in_play(self) -> bool:
        return self.phase in ("insurance", "playing")

    @property
    def round_on_felt(self) -> int:
        return self.rounds_played + self.in_play

    @property
    def own_seat(self) -> SeatView | None:
        number = self.you and self.you.seat
        for seat in self.seats:
            if seat.seat == number:
                return seat
        return None
