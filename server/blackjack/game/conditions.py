"""When each action is offered, where that takes more than a line. `action_table.py` names the rest."""

from blackjack.game import seating
from blackjack.game.reassigning import may_be_reassigned
from blackjack.game.request import Situation
from blackjack.game.sentences import Sentence, sentence
from blackjack.game.table import Table

TAKE_OVER_AFTER = 120

SEATED_BY_TOURNAMENT = sentence("This table belongs to a tournament, which seats its guests. Join the tournament.")
BANNED = sentence("You are banned from this table. You can only watch.")
_LOCKED = sentence("This table is locked. Ask the host to unlock it; until then you can watch.")
_FULL = sentence("Every seat is taken. Watch until one is free, or host a table of your own.")


def seat_refusal(table: Table, guest: str | None) -> Sentence | None:
    """Why a guest who has no seat cannot take one."""
    member = table.absent.get(guest or "")
    if table.tournament:
        return SEATED_BY_TOURNAMENT
    if member and member.former:
        return BANNED
    if table.locked and guest != table.host and (member is None or member.removed):
        return _LOCKED
    return _FULL if seating.is_full(table) else None


def may_sit(at: Situation) -> bool:
    if at.seat:
        return at.seat.sitting_out
    if leaving := at.table.seats.get(at.guest):
        return not (leaving.member.removed or at.table.tournament)
    return seat_refusal(at.table, at.guest) is None


def may_bet(at: Situation) -> bool:
    return at.taking_bets and at.seat is not None and not (at.has_bet or at.is_broke)


def may_withdraw(at: Situation) -> bool:
    """A table that runs itself would at once bet again for a guest who is away."""
    return at.taking_bets and at.seat is not None and at.has_bet and not (at.table.tournament and at.seat.sitting_out)


def may_rebuy(at: Situation) -> bool:
    return at.is_broke and at.table.rules.rebuys and not at.table.finished


def may_sit_out(at: Situation) -> bool:
    return at.seat is not None and at.seat.bet is None and not at.seat.sitting_out


def may_take_over(at: Situation) -> bool:
    table = at.table
    if at.is_host:
        return False
    if at.guest == table.opener:
        return True
    if at.seat is None or at.seat.member.bot:
        return False
    host = table.seats.get(table.host)
    return at.now - table.active_at >= TAKE_OVER_AFTER or (host is not None and host.is_away)


def may_hand_over(at: Situation) -> bool:
    return any(seat.is_person_staying and guest != at.guest for guest, seat in at.table.seats.items())


def may_reassign(at: Situation) -> bool:
    if not at.between_rounds:
        return False
    people = sum([seat.is_person_staying for seat in at.table.seats.values()])
    return people > 1 or (people == 1 and any(map(may_be_reassigned, at.table.absent.values())))
