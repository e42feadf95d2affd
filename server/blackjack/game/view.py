"""What one viewer may see of a table, built field by field. Nothing else is ever shown or sent."""

from msgspec import Struct

from blackjack.game import match, offers, payout, talk
from blackjack.game.chips import Chips, to_chips
from blackjack.game.choice import MoveName
from blackjack.game.deal import commitment
from blackjack.game.hand import Hand, score
from blackjack.game.match import Place
from blackjack.game.record import ShownHand, ShownHouse
from blackjack.game.rules import Rules
from blackjack.game.table import Message, Phase, Seat, Table


class SeatView(Struct, frozen=True, cache_hash=True):
    seat: int
    guest: str
    name: str
    label: str
    bot: bool
    chips: Chips
    wins: int
    sitting_out: bool
    leaving: bool
    bet: Chips | None
    insurance: Chips
    net: Chips | None  # of the finished round on the felt
    last_move: MoveName | None
    active_hand: int | None
    hands: tuple[ShownHand, ...]

    @property
    def staked(self) -> Chips | None:
        """The bet, with its doubles and splits."""
        return sum(hand.bet for hand in self.hands) if self.hands and self.net is None else self.bet


class ShoeView(Struct, frozen=True):
    left: int
    size: int
    reshuffled: bool  # for, or during, the round on the felt


class You(Struct, frozen=True):
    guest: str
    seat: int | None
    actions: tuple[str, ...]
    decision: str
    last_bet: Chips | None
    removed: bool
    may_talk: bool


class View(Struct, frozen=True):
    code: str
    name: str
    version: int
    host: str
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


class Views:
    """The views of one version of a table. What all viewers share is worked out once."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._phase = table.phase
        self._turn = table.turn
        self._commitment = commitment(table.secret)
        self._podium = match.ranking(table) if table.finished else ()
        self._winners = tuple([place.guest for place in self._podium if place.place == 1])
        self._clocks = {seat: end for seat, end in table.clocks.items() if not table.seat_numbered(seat).member.bot}
        self._seats = tuple([self._seat(seat, own=False) for seat in table.seats.values()])
        round_ = table.round
        house = () if round_ is None else round_.house if round_.step == "over" else (round_.house[0], None)
        self._house = ShownHouse(house, score(house))
        shoe = round_.deal.shoe if round_ else table.shoe
        self._shoe = ShoeView(shoe.left, shoe.size, round_ is not None and round_.deal.reshuffled)

    def of(self, guest: str | None, now: float) -> View:
        table, seats = self._table, self._seats
        seat = table.seats.get(guest) if guest else None
        if seat and table.live_round and not table.rules.face_up:
            seats = tuple([self._seat(seat, own=True) if other.guest == guest else other for other in seats])
        deadline = self._clocks.get(seat.number if seat else 0) or max(self._clocks.values(), default=None)
        return View(
            code=table.code,
            name=table.name,
            version=table.version,
            host=table.host,
            rules=table.rules,
            phase=self._phase,
            paused=table.paused,
            locked=table.locked,
            winners=self._winners,
            podium=self._podium,
            rounds_played=table.rounds_played,
            match_played=table.match_played,
            commitment=self._commitment,
            turn=self._turn,
            seconds_left=None if deadline is None else round(max(deadline - now, 0.0), 1),
            shoe=self._shoe,
            house=self._house,
            seats=seats,
            last_message=table.talk[-1] if table.talk else None,
            you=self._you(guest, seat, now) if guest else None,
        )

    def _you(self, guest: str, seat: Seat | None, now: float) -> You:
        table = self._table
        member = table.member(guest)
        return You(
            guest=guest,
            seat=seat.number if seat else None,
            actions=offers.offered(table, guest, now),
            decision=table.decision(guest),
            last_bet=to_chips(seat.last_bet) if seat and seat.last_bet else None,
            removed=member is not None and member.removed,
            may_talk=talk.may_talk(table, guest),
        )

    def _seat(self, seat: Seat, own: bool) -> SeatView:
        rules, round_, member = self._table.rules, self._table.round, seat.member
        entry = round_.entries.get(seat.number) if round_ else None
        if entry and entry.guest != member.guest:
            entry = None  # the hands of whoever sat here before
        over = round_ is not None and round_.step == "over"
        face_up = own or over or rules.face_up
        return SeatView(
            seat=seat.number,
            guest=member.guest,
            name=member.name,
            label=member.label,
            bot=member.bot,
            chips=to_chips(member.chips - (entry.staked if entry and not over else seat.bet or 0)),
            wins=member.wins,
            sitting_out=seat.sitting_out,
            leaving=seat.leaving,
            bet=None if seat.bet is None else to_chips(seat.bet),
            insurance=to_chips(entry.insurance) if entry else 0,
            net=to_chips(payout.net(rules, round_, entry)) if round_ and entry and over else None,
            last_move=entry.last_move if entry else None,
            active_hand=entry.open_hand if entry and self._phase == "playing" and seat.number in self._turn else None,
            hands=tuple([shown_hand(hand, face_up) for hand in entry.hands]) if entry else (),
        )


def shown_hand(hand: Hand, face_up: bool) -> ShownHand:
    cards = hand.cards if face_up or hand.turned_up else (hand.cards[0], None, *hand.cards[2:])
    return ShownHand(cards, score(cards), to_chips(hand.stake), hand.outcome)
