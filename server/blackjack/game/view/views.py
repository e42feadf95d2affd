"""What one viewer may see of a table, built field by field. Nothing else is ever shown or sent."""

from msgspec.structs import replace

from blackjack.game.actions.commands import TABLE
from blackjack.game.actions.situation import AtTable
from blackjack.game.actions.talk import has_voice
from blackjack.game.cards.deal import commitment
from blackjack.game.cards.shoe import Shoe
from blackjack.game.memo import Memo
from blackjack.game.room import claims
from blackjack.game.room.commands import NO_ACTION, Commands
from blackjack.game.room.roster import Member, Roster
from blackjack.game.room.state import Said
from blackjack.game.round import play
from blackjack.game.round.record import ShownHouse, timestamp
from blackjack.game.round.state import Round
from blackjack.game.rules.chips import to_chips
from blackjack.game.rules.names import NAMELESS_GUEST
from blackjack.game.rules.side_bets import NO_SIDE_BETS
from blackjack.game.table import betting, match
from blackjack.game.table.state import Player, Seat, Table
from blackjack.game.view.fields import Message, News, ShoeView, View, You
from blackjack.game.view.seats import seats_of

UNSEATED_HOSTS_PICTURE = "🎩"


class Views:
    """The views of one version of a table. What all viewers share is worked out once."""

    def __init__(self, table: Table, memo: Memo | None = None, commands: Commands[Table, AtTable] = TABLE) -> None:
        self._commands = commands
        self.table = table
        self._possible = commands.possible(table)
        self._opener = None if table.parent else table.roster[table.opener].guest
        self._live_round = table.live_round
        phase, turn, round_ = table.phase, table.turn, table.shown_round
        self._seats = seats_of(table, round_, memo or Memo())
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
            phase=phase,
            paused=table.paused,
            locked=table.locked,
            winners=tuple([place.guest for place in podium if place.place == 1]),
            podium=podium,
            rounds_played=table.rounds_played,
            match_played=table.match_played,
            commitment=commitment(table.secret),
            turn=turn,
            seconds_left=None,
            shoe=_shoe_view(table),
            house=_shown_house(round_),
            seats=tuple([seen.by_others for seen in self._seats.values()]),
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
        at = self._commands.situation(self.table, guest, now, NO_ACTION) if guest else None
        seat = at.taken_seat if at else None
        deadline = (seat and self._clocks.get(seat.number)) or self._last_clock
        seconds_left = None if deadline is None else int((deadline - now) * 10 + 0.5) / 10 if deadline > now else 0.0
        seats = public.seats
        if seat and (seen := self._seats[seat.number]).by_its_guest is not seen.by_others:
            seats = tuple([seen.by_its_guest if one is seen.by_others else one for one in seats])
        you = self._you(at) if at else None
        if timer := self.table.timer:
            public = replace(public, match_seconds_left=round(timer.seconds_left(public.rules.match_minutes, now), 1))
        return replace(public, seats=seats, seconds_left=seconds_left, you=you)

    def _you(self, at: AtTable) -> You:
        table, guest, member, seat = at.room, at.guest, at.member, at.taken_seat
        round_ = self._live_round
        you = You(
            guest=guest,
            seat=seat.number if seat else None,
            actions=self._possible.passing(at),
            decision=table.decision(guest),
            last_bet=to_chips(seat.last_bet) if seat and seat.last_bet else None,
            removed=member is not None and member.removed,
            may_talk=table.rules.talk and has_voice(at),
            name=member.shown_name or None if member else None,
            last_side_bets=seat.last_side_bets if seat else NO_SIDE_BETS,
            max_bet=betting.most(table, seat) if seat else 0,
            banned=member is not None and member.banned,
            is_opener=guest == self._opener,
            news=self._news(guest, member, seat),
            moves_ahead=play.moves_ahead(table.rules, round_, seat.number) if seat and round_ else (),
            last_spots=seat.last_spots if seat else 1,
        )
        if table.roster.claims and not table.tournament:
            you = replace(you, claim=claims.own_claim(table, guest), claims=claims.to_answer(table, guest))
        return replace(you, take_back=claims.to_take_back(table, guest, at.now)) if table.roster.earlier else you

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
    return Message(said.number, writer.guest, writer.label or str(NAMELESS_GUEST), said.text, said.key, colour, picture)


def _shown_house(round_: Round | None) -> ShownHouse:
    if round_ and round_.step != "over" and len(round_.house) > 1:
        return ShownHouse.of(round_.house[0], None)
    return ShownHouse.of(*round_.house) if round_ else ShownHouse.of()


def _shoe_view(table: Table) -> ShoeView:
    round_ = table.round
    if round_ is None or (table.last_rules and not table.rules.shares_shoe_with(table.last_rules)):
        full = Shoe.full(table.rules.decks)
        return ShoeView(full.left, full.size, reshuffled=False)
    deal = round_.deal
    return ShoeView(deal.shoe.left, deal.shoe.size, deal.reshuffled and bool(table.shown_round))
