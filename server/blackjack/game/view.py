"""What one viewer may see of a table, built field by field. Nothing else is ever shown or sent."""

from msgspec.structs import replace

from blackjack.game import betting, match, offers, payout, play, talk
from blackjack.game.cards import Card
from blackjack.game.chips import to_chips
from blackjack.game.deal import commitment
from blackjack.game.hand import Hand, score
from blackjack.game.news import news_for, waiting_claims
from blackjack.game.record import ShownHand, ShownHouse
from blackjack.game.round import Entry, Round
from blackjack.game.rules import Rules
from blackjack.game.shoe import Shoe
from blackjack.game.side_bets import NO_SIDE_BETS, SideBets
from blackjack.game.table import Phase, Seat, Table
from blackjack.game.view_fields import SeatView as SeatView
from blackjack.game.view_fields import ShoeView as ShoeView
from blackjack.game.view_fields import View as View
from blackjack.game.view_fields import You as You


class Views:
    """The views of one version of a table. What all viewers share is worked out once.

    A seat or a `You` that has not changed since the views `before` stays the same object, which is quick to compare.
    """

    def __init__(self, table: Table, before: "Views | None" = None) -> None:
        self.table = table
        self._shown: dict[tuple[int, bool], tuple[tuple[object, ...], SeatView]] = before._shown if before else {}
        self._yous: dict[int, tuple[tuple[object, ...], You]] = before._yous if before else {}
        self._phase = table.phase
        self._turn = table.turn
        self._live_round = table.live_round
        self._facts = _facts_for_the_seated(table, self._phase)
        bots = [seat.number for seat in table.seats.values() if seat.member.bot]
        self._clocks = {seat: end for seat, end in table.clocks.items() if seat not in bots} if bots else table.clocks
        self._last_clock = max(self._clocks.values(), default=None)
        self._hides_bets = table.tournament is not None and self._phase == "betting"
        self._own_seat_differs = self._hides_bets or (self._live_round is not None and not table.rules.face_up)
        podium = match.podium(table)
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
            shoe=_shoe_view(table),
            house=_shown_house(table.round),
            seats=tuple([self._seat(seat, own=False) for seat in table.seats.values()]),
            last_message=talk.last_shown(table),
            you=None,
            min_bet=table.min_bet,
            rounds_until_raise=None if table.finished else table.rules.rounds_until_raise(table.match_played),
            tournament=table.tournament,
            match_number=table.match_number,
            talk_version=talk.version(table),
        )

    def of(self, guest: str | None, now: float) -> View:
        seats = self._public.seats
        seat = self.table.seats.get(guest) if guest else None
        if seat and self._own_seat_differs:
            seats = tuple([self._seat(seat, own=True) if other.guest == guest else other for other in seats])
        deadline = self._clocks.get(seat.number if seat else 0) or self._last_clock
        seconds_left = None if deadline is None else max(int((deadline - now) * 10 + 0.5), 0) / 10
        you = self._seated_you(seat, now) if seat else self._you(guest, None, now) if guest else None
        return replace(self._public, seats=seats, seconds_left=seconds_left, you=you)

    def _seated_you(self, seat: Seat, now: float) -> You:
        table = self.table
        guest = seat.member.guest
        facts = (
            self._facts,
            seat,
            self._live_round and self._live_round.entries.get(seat.number),
            seat.number in self._turn,
            table.decision(guest),
            now - table.active_at >= offers.TAKE_OVER_AFTER,
            guest == table.host and (table.seats, table.absent),
        )
        known = self._yous.get(seat.number)
        if known is None or known[0] != facts:
            known = self._yous[seat.number] = facts, self._you(guest, seat, now)
        return known[1]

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

    def _seat(self, seat: Seat, own: bool) -> SeatView:
        table = self.table
        round_ = table.round
        entry = round_.entries.get(seat.number) if round_ else None
        if entry and entry.guest != seat.member.guest:
            entry = None  # the hands of whoever sat here before
        facts = (
            table.last_rules or table.rules,
            seat,
            entry,
            round_ if entry and not self._live_round else None,
            own,
            self._phase == "playing" and seat.number in self._turn,
            table.is_out(seat.member),
            self._hides_bets and not own,
        )
        shown = self._shown.get((seat.number, own))
        if shown is None or shown[0] != facts:
            shown = self._shown[seat.number, own] = facts, _seat_view(*facts)
        return shown[1]


def _facts_for_the_seated(table: Table, phase: Phase) -> tuple[object, ...]:
    """All that a seated guest's `You` depends on beyond their own seat and hands. A property test holds that."""
    host = table.seats.get(table.host)
    round_ = table.live_round
    return (
        table.rules,
        phase,
        table.host,
        host is not None and host.is_away,
        table.paused,
        table.locked,
        table.match_played,
        table.claims,
        round_ and sum([len(entry.hands) for entry in round_.entries.values()]),
    )


def _seat_view(
    rules: Rules,
    seat: Seat,
    entry: Entry | None,
    ended: Round | None,
    own: bool,
    playing: bool,
    out: bool,
    bet_hidden: bool,
) -> SeatView:
    member = seat.member
    face_up = own or ended is not None or rules.face_up
    has_bet = seat.bet is not None
    if bet_hidden:
        seat = seat.without_bet()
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
        insurance=to_chips(entry.insurance) if entry else 0,
        net=to_chips(payout.net(rules, ended, entry)) if entry and ended else None,
        last_move=entry.last_move if entry else None,
        active_hand=entry.open_hand if entry and playing else None,
        hands=tuple([shown_hand(hand, face_up) for hand in entry.hands]) if entry else (),
        out=out,
        side_bets=seat.side_bets if entry is None or (ended and seat.bet is not None) else _side_bets(entry, face_up),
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
