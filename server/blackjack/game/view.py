"""What one viewer may see of a table, built field by field. Nothing else is ever shown or sent."""

from msgspec import Struct
from msgspec.structs import replace

from blackjack.game import betting, match, offers, payout, play, talk
from blackjack.game.cards import Card
from blackjack.game.chips import to_chips
from blackjack.game.deal import commitment
from blackjack.game.hand import Hand, score
from blackjack.game.news import news_for, waiting_claims
from blackjack.game.record import ShownHand, ShownHouse
from blackjack.game.round import Entry, Round
from blackjack.game.shoe import Shoe
from blackjack.game.side_bets import NO_SIDE_BETS, SideBets
from blackjack.game.table import Seat, Table
from blackjack.game.view_fields import SeatView as SeatView
from blackjack.game.view_fields import ShoeView as ShoeView
from blackjack.game.view_fields import View as View
from blackjack.game.view_fields import You as You


class _AtSeat(Struct, gc=False):
    """What has been worked out for one seat. It holds while its `facts` and the table's setting do."""

    facts: tuple[object, ...]
    index: int
    seat: Seat
    public: SeatView
    own: SeatView | None = None
    you: You | None = None
    you_facts: object = None


class Views:
    """The views of one version of a table. What all viewers share is worked out once.

    A seat or a `You` that a move left alone stays the same object as in the views `before`, which is quick to compare.
    """

    def __init__(self, table: Table, before: "Views | None" = None) -> None:
        self.table = table
        self._phase = table.phase
        self._turn = table.turn
        self._live_round = table.live_round
        self._hides_bets = table.tournament is not None and self._phase == "betting"
        self._own_seat_differs = self._hides_bets or (self._live_round is not None and not table.rules.face_up)
        self._setting: tuple[object, ...] = self._what_all_seats_depend_on()
        if before and before._setting != self._setting:
            before = None
        self._seats: dict[str, _AtSeat] = self._at_seats(before._seats if before else {})
        bots = [seat.number for seat in table.seats.values() if seat.member.bot]
        self._clocks = {seat: end for seat, end in table.clocks.items() if seat not in bots} if bots else table.clocks
        self._last_clock = max(self._clocks.values(), default=None)
        podium = match.podium(table)
        self._public: View = View(
            code=table.code,
            name=table.name,
            version=table.version,
            host=table.host,
            rules=table.rules,
            phase=self._phase,
            paused=table.paused,
            locked=table.locked,
            winners=tuple([place.guest for place in podium if place.place == 1]) if podium else (),
            podium=podium,
            rounds_played=table.rounds_played,
            match_played=table.match_played,
            commitment=commitment(table.secret),
            turn=self._turn,
            seconds_left=None,
            shoe=_shoe_view(table),
            house=before._public.house if before else _shown_house(table.round),
            seats=tuple([at.public for at in self._seats.values()]),
            last_message=talk.last_shown(table),
            you=None,
            min_bet=table.min_bet,
            rounds_until_raise=None if table.finished else table.rules.rounds_until_raise(table.match_played),
            tournament=table.tournament,
            match_number=table.match_number,
            talk_version=talk.version(table),
        )

    def of(self, guest: str | None, now: float) -> View:
        public = self._public
        at = self._seats.get(guest) if guest else None
        deadline = (at and self._clocks.get(at.seat.number)) or self._last_clock
        seconds_left = None if deadline is None else int((deadline - now) * 10 + 0.5) / 10 if deadline > now else 0.0
        if at is None or guest is None:
            return replace(public, seconds_left=seconds_left, you=self._you(guest, None, now) if guest else None)
        table = self.table
        facts = now - table.active_at >= offers.TAKE_OVER_AFTER, guest == table.host and (table.seats, table.absent)
        if at.you_facts != facts:
            at.you = self._you(guest, at.seat, now)
        at.you_facts = facts
        if not self._own_seat_differs:
            return replace(public, seconds_left=seconds_left, you=at.you)
        seats = [*public.seats]
        seats[at.index] = at.own = at.own or self._own_seat(at)
        return replace(public, seats=tuple(seats), seconds_left=seconds_left, you=at.you)

    def _what_all_seats_depend_on(self) -> tuple[object, ...]:
        """A seat and its guest's `You` depend on nothing else but that seat's own facts. A property test holds that."""
        table = self.table
        host = table.seats.get(table.host)
        round_ = self._live_round
        return (
            table.rules,
            table.last_rules,
            self._phase,
            table.turned_at,
            table.host,
            host is not None and host.is_away,
            table.paused,
            table.locked,
            table.match_played,
            table.claims,
            (round_.house, sum([len(entry.hands) for entry in round_.entries.values()])) if round_ else table.round,
        )

    def _at_seats(self, known: dict[str, _AtSeat]) -> dict[str, _AtSeat]:
        table = self.table
        entries = table.round.entries if table.round else {}
        at_seats = {}
        for index, (guest, seat) in enumerate(table.seats.items()):
            facts = (index, seat, entries.get(seat.number), seat.number in self._turn, table.acted_at.get(guest))
            at = known.get(guest)
            at_seats[guest] = at if at and at.facts == facts else _AtSeat(facts, index, seat, self._seat(seat))
        return at_seats

    def _you(self, guest: str, seat: Seat | None, now: float) -> You:
        table = self.table
        round_ = self._live_round
        member = seat.member if seat else table.absent.get(guest)
        claim = next((claim for claim in table.claims if claim.guest == guest), None) if table.claims else None
        return You(
            guest=guest,
            seat=seat.number if seat else None,
            actions=offers.offered(table, guest, now),
            decision=table.decision(guest),
            last_bet=to_chips(seat.last_bet) if seat and seat.last_bet else None,
            removed=member is not None and member.removed,
            may_talk=talk.may_talk(table, guest),
            name=member.shown_name if member else None,
            last_side_bets=seat.last_side_bets if seat else NO_SIDE_BETS,
            max_bet=betting.most(table, seat) if seat else 0,
            banned=member is not None and member.banned,
            is_opener=guest == table.opener and not table.tournament,
            news=news_for(table, guest, claim),
            claim=claim if claim and not claim.declined else None,
            claims=waiting_claims(table) if table.claims and guest == table.host else (),
            moves_ahead=play.moves_ahead(table.rules, round_, seat.number) if seat and round_ else (),
        )

    def _own_seat(self, at: _AtSeat) -> SeatView:
        if self._hides_bets:
            return self._seat(at.seat, shows_bet=True)
        if entry := self._entry(at.seat):
            hands = tuple([shown_hand(hand, face_up=True) for hand in entry.hands])
            return replace(at.public, hands=hands, side_bets=entry.side_bets)
        return at.public

    def _entry(self, seat: Seat) -> Entry | None:
        """Not the hands of whoever sat there before."""
        round_ = self.table.round
        entry = round_.entries.get(seat.number) if round_ else None
        return entry if entry and entry.guest == seat.member.guest else None

    def _seat(self, seat: Seat, shows_bet: bool = False) -> SeatView:
        table = self.table
        rules = table.last_rules or table.rules
        member = seat.member
        entry = self._entry(seat)
        ended = None if self._live_round else table.round
        face_up = ended is not None or rules.face_up
        has_bet = seat.bet is not None
        if self._hides_bets and not shows_bet:
            seat = seat.without_bet()
        shows_entry = entry is not None and not (ended and seat.bet is not None)
        return SeatView(
            seat=seat.number,
            guest=member.guest,
            name=member.shown_name,
            label=member.shown_label,
            bot=member.bot,
            chips=to_chips(member.chips - (entry.staked if entry and not ended else seat.staked)),
            wins=member.wins,
            sitting_out=seat.sitting_out,
            leaving=seat.leaving,
            bet=None if seat.bet is None else to_chips(seat.bet),
            insurance=to_chips(entry.insurance) if entry and entry.insurance else 0,
            net=to_chips(payout.net(rules, ended, entry)) if entry and ended else None,
            last_move=entry.last_move if entry else None,
            active_hand=entry.open_hand if entry and self._phase == "playing" and seat.number in self._turn else None,
            hands=tuple([shown_hand(hand, face_up) for hand in entry.hands]) if entry else (),
            out=table.is_out(member),
            side_bets=_side_bets(entry, face_up) if entry and shows_entry else seat.side_bets,
            has_bet=has_bet,
            former=member.former,
            colour=member.colour,
            picture=member.shown_picture,
            match_score=to_chips(member.match_score),
            verdict=payout.verdict(rules, entry) if entry and ended else None,
        )


def shown_hand(hand: Hand, face_up: bool) -> ShownHand:
    cards = hand.cards if face_up or hand.turned_up else (hand.cards[0], None, *hand.cards[2:])
    return ShownHand(cards, score(cards), to_chips(hand.stake), hand.outcome)


def _side_bets(entry: Entry, face_up: bool) -> SideBets:
    """A result would give the second card away."""
    return entry.side_bets if face_up or entry.hands[0].turned_up else entry.side_bets.unjudged()


def _shown_house(round_: Round | None) -> ShownHouse:
    cards: tuple[Card | None, ...] = round_.house if round_ else ()
    if round_ and round_.step != "over" and len(cards) > 1:
        cards = (cards[0], None)
    return ShownHouse(cards, score(cards))


def _shoe_view(table: Table) -> ShoeView:
    round_ = table.round
    if round_ is None or (table.last_rules and not table.rules.shares_shoe_with(table.last_rules)):
        full = Shoe.full(table.rules.decks)
        return ShoeView(full.left, full.size, reshuffled=False)
    return ShoeView(round_.deal.shoe.left, round_.deal.shoe.size, round_.deal.reshuffled)
