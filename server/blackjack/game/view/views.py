"""What one viewer may see of a table, built field by field. Nothing else is ever shown or sent."""

from msgspec.structs import replace

from blackjack.game.actions.commands import TABLE
from blackjack.game.actions.situation import AtTable
from blackjack.game.cards.deal import commitment
from blackjack.game.cards.deck import Card
from blackjack.game.cards.hand import score
from blackjack.game.cards.shoe import Shoe
from blackjack.game.memo import Memo
from blackjack.game.room import claims
from blackjack.game.room.commands import Commands
from blackjack.game.room.roster import Member, Roster
from blackjack.game.round import payout, play
from blackjack.game.round.record import ShownHouse, shown_hand, timestamp
from blackjack.game.round.state import Entry, Round
from blackjack.game.rules.chips import to_chips
from blackjack.game.rules.rules import Rules
from blackjack.game.rules.side_bets import NO_SIDE_BETS
from blackjack.game.table import betting, match
from blackjack.game.table.state import Player, Said, Seat, Table
from blackjack.game.view.fields import Message, NetParts, News, SeatView, ShoeView, View, You

UNSEATED_HOSTS_PICTURE = "🎩"


class Views:
    """The views of one version of a table. What all viewers share is worked out once."""

    def __init__(self, table: Table, memo: Memo | None = None, commands: Commands[Table, AtTable] = TABLE) -> None:
        self._commands = commands
        self.table = table
        self._memo = memo or Memo()
        self._opener = None if table.parent else table.roster[table.opener].guest
        self._phase = table.phase
        self._turn = table.turn
        self._live_round = table.live_round
        self._round = table.shown_round
        self._hides_bets = table.tournament is not None and self._phase == "betting"
        self._own_seat_differs = self._hides_bets or (self._live_round is not None and not table.rules.face_up)
        bots = [seat.number for seat in table.seats.values() if seat.player.bot]
        self._clocks = {seat: end for seat, end in table.clocks.items() if seat not in bots} if bots else table.clocks
        self._last_clock = max(self._clocks.values(), default=None)
        podium = match.places(table.podium, table) if table.finished and table.podium and not table.tournament else ()
        self._public = View(
            code=table.code,
            name=table.name,
            version=table.version,
            host=table.roster[table.host].guest,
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
            house=_shown_house(self._round),
            seats=tuple([self._seat(seat, own=False) for seat in table.seats.values()]),
            last_message=_last_message(table) if table.talk and table.rules.talk else None,
            you=None,
            min_bet=table.min_bet,
            rounds_until_raise=None if table.finished else table.rules.rounds_until_raise(table.match_played),
            tournament=table.tournament,
            match_number=table.match_number,
            own=table.own,
            counting=table.counting,
            talk_version=2 * table.said - len(table.talk) if table.rules.talk else 0,
            deserted=table.deserted,
            ends_at=timestamp(round(end)) if table.timer and (end := table.ends_at) else None,
            held=table.held,
        )

    def of(self, guest: str | None, now: float) -> View:
        public = self._public
        seat = self.table.seat_of(guest)
        deadline = (seat and self._clocks.get(seat.number)) or self._last_clock
        seconds_left = None if deadline is None else int((deadline - now) * 10 + 0.5) / 10 if deadline > now else 0.0
        seats = public.seats
        if seat and self._own_seat_differs:
            own = self._seat(seat, own=True)
            seats = tuple([own if one.seat == own.seat else one for one in seats])
        you = self._you(guest, seat, now) if guest else None
        if timer := self.table.timer:
            public = replace(public, match_seconds_left=round(timer.seconds_left(public.rules.match_minutes, now), 1))
        return replace(public, seats=seats, seconds_left=seconds_left, you=you)

    def _you(self, guest: str, seat: Seat | None, now: float) -> You:
        table = self.table
        round_ = self._live_round
        member = table.roster.held.get(guest)
        has_claims = table.roster.claims and not table.tournament
        has_voice = (seat is not None and not seat.leaving) or guest == self._public.host
        return You(
            guest=guest,
            seat=seat.number if seat else None,
            actions=self._commands.offered(table, guest, now),
            decision=table.decision(guest),
            last_bet=to_chips(seat.last_bet) if seat and seat.last_bet else None,
            removed=member is not None and member.removed,
            may_talk=table.rules.talk and has_voice and member is not None and not member.former,
            name=member.shown_name or None if member else None,
            last_side_bets=seat.last_side_bets if seat else NO_SIDE_BETS,
            max_bet=betting.most(table, seat) if seat else 0,
            banned=member is not None and member.banned,
            is_opener=guest == self._opener,
            news=self._news(guest, member, seat),
            claim=claims.own_claim(table, guest) if has_claims else None,
            claims=claims.to_answer(table, guest) if has_claims else (),
            take_back=claims.to_take_back(table, guest, now) if table.roster.earlier else None,
            moves_ahead=play.moves_ahead(table.rules, round_, seat.number) if seat and round_ else (),
            last_spots=seat.last_spots if seat else 1,
        )

    def _news(self, guest: str, member: Member | None, seat: Seat | None) -> News | None:
        """What happened to a guest without them."""
        table = self.table
        if seat and not seat.leaving and (seat.news or not table.roster.claims):
            return seat.news
        if (news := claims.news(table, guest)) or member is None or (seat and not seat.leaving):
            return news
        if member.removed:
            return "banned" if member.banned else "removed"
        return "inherited" if member.id in table.unseated_heirs else "left" if table.has_played(member) else None

    def _seat(self, seat: Seat, own: bool) -> SeatView:
        table = self.table
        member = table.roster[seat.player.member]
        entry = self._round.entries.get(seat.number) if self._round else None
        if entry and entry.member != seat.player.member and table.roster[entry.member] is not member:
            entry = None  # the hands of whoever sat there before
        rules = table.rules
        return self._memo.of(
            (seat.number, own),
            _seat_view,
            seat,
            member,
            entry,
            None if self._live_round else self._round,
            rules,
            own or rules.face_up or not self._live_round,
            self._hides_bets and not own,
            self._phase == "playing" and seat.number in self._turn,
            table.is_out(seat.player),
            seat.player.member in table.away,
        )


def talk_of(
    talk: tuple[Said, ...], roster: Roster, seated_colours: dict[str, int], absent: dict[str, Player]
) -> tuple[Message, ...]:
    colours = {member: player.colour for member, player in absent.items()} | seated_colours
    return tuple([_message(said, roster[said.member], colours.get(roster[said.member].id, 0)) for said in talk])


def _last_message(table: Table) -> Message:
    writer = table.roster[table.talk[-1].member]
    return _message(table.talk[-1], writer, table.colour_of(writer))


def _message(said: Said, writer: Member, colour: int) -> Message:
    picture = writer.picture or UNSEATED_HOSTS_PICTURE
    return Message(said.number, writer.guest, writer.label, said.text, said.key, colour, picture)


def _seat_view(
    seat: Seat,
    member: Member,
    entry: Entry | None,
    ended: Round | None,
    rules: Rules,
    face_up: bool,
    hides_bet: bool,
    is_to_move: bool,
    is_out: bool,
    is_away: bool,
) -> SeatView:
    player = seat.player
    has_bet = seat.bet is not None
    if hides_bet:
        seat = seat.without_bet()
    side_bets = seat.side_bets
    if entry and not (ended and seat.bet is not None):  # their result would give the second card away
        side_bets = entry.side_bets if face_up or entry.hands[0].turned_up else entry.side_bets.unjudged()
    return SeatView(
        seat=seat.number,
        guest=member.guest,
        name=member.shown_name,
        label=member.shown_label,
        bot=player.bot,
        chips=to_chips(player.chips - (entry.staked if entry and not ended else seat.staked)),
        wins=player.wins,
        sitting_out=seat.sitting_out,
        leaving=seat.leaving,
        bet=None if seat.bet is None else to_chips(seat.bet),
        insurance=to_chips(entry.insurance) if entry and entry.insurance else 0,
        net=to_chips(payout.net(rules, ended, entry)) if entry and ended else None,
        last_move=entry.last_move if entry else None,
        active_hand=entry.open_hand if entry and is_to_move else None,
        hands=tuple([shown_hand(hand, face_up) for hand in entry.hands]) if entry else (),
        out=is_out,
        side_bets=side_bets,
        has_bet=has_bet,
        former=member.former,
        colour=player.colour,
        picture=member.shown_picture,
        match_score=to_chips(player.match_score),
        verdict=payout.verdict(rules, entry) if entry and ended else None,
        away=is_away,
        net_parts=_net_parts(rules, ended, entry) if entry and ended else None,
        spots=entry.spots if entry and seat.bet is None else seat.spots,
    )


def _net_parts(rules: Rules, ended: Round, entry: Entry) -> NetParts | None:
    if not (entry.insurance or entry.side_bets.staked):
        return None
    return NetParts(
        to_chips(payout.hands_result(rules, entry)),
        to_chips(payout.insurance_result(rules, ended, entry)) if entry.insurance else None,
        entry.side_bets.net if entry.side_bets.staked else None,
    )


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
    return ShoeView(round_.deal.shoe.left, round_.deal.shoe.size, round_.deal.reshuffled and bool(table.shown_round))
