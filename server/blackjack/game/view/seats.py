"""What its guest may see of a seat, and what the others may."""

from msgspec.structs import replace

from blackjack.game.memo import Memo
from blackjack.game.room.roster import Member
from blackjack.game.round import payout
from blackjack.game.round.record import shown_hand
from blackjack.game.round.state import Entry, Round
from blackjack.game.rules.chips import to_chips
from blackjack.game.rules.rules import Rules
from blackjack.game.table.state import Seat, Table
from blackjack.game.value import Value
from blackjack.game.view.fields import NetParts, SeatView


class Seen(Value, frozen=True):
    by_others: SeatView
    by_its_guest: SeatView  # the same object, unless something is hidden


def seats_of(table: Table, on_felt: Round | None, memo: Memo) -> dict[int, Seen]:
    rules, roster, away = table.rules, table.roster, table.away
    entries = on_felt.entries if on_felt else {}
    ended = on_felt if on_felt and on_felt.step == "over" else None
    to_move = on_felt.turn if on_felt and on_felt.step == "playing" else ()
    hides_bets = table.tournament is not None and table.phase == "betting"
    seen = {}
    for id_, seat in table.seats.items():
        number, member = seat.number, roster[id_]
        entry = entries.get(number)
        if entry and entry.member != id_ and roster[entry.member] is not member:
            entry = None  # the hands of whoever sat there before
        is_out = table.is_out(seat.player)
        seen[number] = memo.of(
            number, _seen, seat, member, entry, ended, rules, hides_bets, number in to_move, is_out, id_ in away
        )
    return seen


def _seen(
    seat: Seat,
    member: Member,
    entry: Entry | None,
    ended: Round | None,
    rules: Rules,
    hides_bet: bool,
    is_to_move: bool,
    is_out: bool,
    is_away: bool,
) -> Seen:
    def shown(seat: Seat, has_bet: bool, face_up: bool) -> SeatView:
        player = seat.player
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

    has_bet = seat.bet is not None
    if entry and not (ended or rules.face_up):
        public = shown(seat, has_bet, face_up=False)
        hands = tuple([shown_hand(hand, face_up=True) for hand in entry.hands])
        return Seen(public, replace(public, hands=hands, side_bets=entry.side_bets))
    own = shown(seat, has_bet, face_up=True)
    return Seen(shown(seat.without_bet(), has_bet, face_up=True) if hides_bet and has_bet else own, own)


def _net_parts(rules: Rules, ended: Round, entry: Entry) -> NetParts | None:
    if not (entry.insurance or entry.side_bets.staked):
        return None
    return NetParts(
        to_chips(payout.hands_result(rules, entry)),
        to_chips(payout.insurance_result(rules, ended, entry)) if entry.insurance else None,
        entry.side_bets.net if entry.side_bets.staked else None,
    )
