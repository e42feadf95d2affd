"""What one viewer may see of a table, built field by field. Nothing else is ever shown or sent."""

from msgspec.structs import replace

from blackjack.game import match, offers, payout, talk
from blackjack.game.chips import Chips, to_chips
from blackjack.game.choice import MoveName
from blackjack.game.deal import commitment
from blackjack.game.hand import Hand, score
from blackjack.game.match import Place
from blackjack.game.record import ShownHand, ShownHouse
from blackjack.game.round import Entry, Round
from blackjack.game.rules import Rules
from blackjack.game.table import Message, Phase, Seat, Table
from blackjack.game.value import Value


class SeatView(Value, frozen=True):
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


class View(Value, frozen=True):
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
    """The views of one version of a table. What all viewers share is worked out once.

    Seats that have not changed since the views `before` stay the same objects, which are quick to compare.
    """

    def __init__(self, table: Table, before: "Views | None" = None) -> None:
        self.table = table
        self._shown: dict[tuple[int, bool], tuple[tuple[object, ...], SeatView]] = before._shown if before else {}
        self._phase, self._turn = table.phase, table.turn
        self._clocks = {seat: end for seat, end in table.clocks.items() if not table.seat_numbered(seat).member.bot}
        self._last_clock = max(self._clocks.values(), default=None)
        round_, podium = table.round, match.ranking(table) if table.finished else ()
        house = (
            ()
            if round_ is None
            else round_.house
            if round_.step == "over"
            else (round_.house[0], None)[: len(round_.house)]
        )
        shoe = round_.deal.shoe if round_ else table.shoe
        self._has_own_cards = table.live_round is not None and not table.rules.face_up
        self._public = View(
            code=table.code,
            name=table.name,
            version=table.version,
            host=table.host,
            rules=table.rules,
            phase=self._phase,
            paused=table.paused,
            locked=table.locked,
            winners=tuple([place.guest for place in podium if place.place == 1]),
            podium=podium,
            rounds_played=table.rounds_played,
            match_played=table.match_played,
            commitment=commitment(table.secret),
            turn=self._turn,
            seconds_left=None,
            shoe=ShoeView(shoe.left, shoe.size, round_ is not None and round_.deal.reshuffled),
            house=ShownHouse(house, score(house)),
            seats=tuple([self._seat(seat, own=False) for seat in table.seats.values()]),
            last_message=table.talk[-1] if table.talk else None,
            you=None,
        )

    def of(self, guest: str | None, now: float) -> View:
        seats = self._public.seats
        seat = self.table.seats.get(guest) if guest else None
        if seat and self._has_own_cards:
            seats = tuple([self._seat(seat, own=True) if other.guest == guest else other for other in seats])
        deadline = self._clocks.get(seat.number if seat else 0) or self._last_clock
        seconds_left = None if deadline is None else max(int((deadline - now) * 10 + 0.5), 0) / 10
        you = self._you(guest, seat, now) if guest else None
        return replace(self._public, seats=seats, seconds_left=seconds_left, you=you)

    def _you(self, guest: str, seat: Seat | None, now: float) -> You:
        table = self.table
        member = seat.member if seat else table.absent.get(guest)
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
        rules, round_ = self.table.rules, self.table.round
        entry = round_.entries.get(seat.number) if round_ else None
        if entry and entry.guest != seat.member.guest:
            entry = None  # the hands of whoever sat here before
        ended = round_ if entry and round_ and round_.step == "over" else None
        facts = (rules, seat, entry, ended, own, self._phase == "playing" and seat.number in self._turn)
        shown = self._shown.get((seat.number, own))
        if shown is None or shown[0] != facts:
            shown = self._shown[seat.number, own] = facts, _seat_view(*facts)
        return shown[1]


def _seat_view(
    rules: Rules, seat: Seat, entry: Entry | None, ended: Round | None, own: bool, playing: bool
) -> SeatView:
    member, face_up = seat.member, own or ended is not None or rules.face_up
    return SeatView(
        seat=seat.number,
        guest=member.guest,
        name=member.name,
        label=member.label,
        bot=member.bot,
        chips=to_chips(member.chips - (entry.staked if entry and not ended else seat.bet or 0)),
        wins=member.wins,
        sitting_out=seat.sitting_out,
        leaving=seat.leaving,
        bet=None if seat.bet is None else to_chips(seat.bet),
        insurance=to_chips(entry.insurance) if entry else 0,
        net=to_chips(payout.net(rules, ended, entry)) if entry and ended else None,
        last_move=entry.last_move if entry else None,
        active_hand=entry.open_hand if entry and playing else None,
        hands=tuple([shown_hand(hand, face_up) for hand in entry.hands]) if entry else (),
    )


def shown_hand(hand: Hand, face_up: bool) -> ShownHand:
    cards = hand.cards if face_up or hand.turned_up else (hand.cards[0], None, *hand.cards[2:])
    return ShownHand(cards, score(cards), to_chips(hand.stake), hand.outcome)
