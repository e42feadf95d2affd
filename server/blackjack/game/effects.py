"""What each action does to the table, where that takes more than a line. Amounts and targets are judged here."""

from msgspec.structs import replace

from blackjack.game import betting, flow, rules, seating
from blackjack.game.choice import MoveName
from blackjack.game.errors import Invalid
from blackjack.game.reassigning import may_be_reassigned
from blackjack.game.request import Request
from blackjack.game.round import Move
from blackjack.game.rules import RuleRefusal
from blackjack.game.sentences import sentence
from blackjack.game.table import Seat, Table


def move(table: Table, request: Request, name: MoveName) -> Table:
    return flow.move(table, Move(table.seats[request.guest].number, name))


def bet(table: Table, request: Request) -> Table:
    action = request.action
    return betting.place(table, table.seats[request.guest], action.amount, action.seed or "", action.side_bets)


def rebuy(table: Table, request: Request) -> Table:
    return table.with_member(seating.rebought(table, table.seats[request.guest].member))


def sit_out(table: Table, request: Request) -> Table:
    return table.with_seat(replace(table.seats[request.guest], sitting_out=True))


def remove(table: Table, request: Request) -> Table:
    seat = table.seats.get(request.action.guest or "")
    if seat is None or seat.leaving:
        raise Invalid(sentence("Choose a seated guest to remove."))
    return seating.remove(table, seat.member.guest)


def hand_over(table: Table, request: Request) -> Table:
    return replace(table, host=_person(table, request.action.guest, other_than=table.host).member.guest)


def reassign(table: Table, request: Request) -> Table:
    old = table.member(request.action.guest or "")
    if old is None or not may_be_reassigned(old):
        raise Invalid(sentence("Choose the guest whose chips and wins should move."))
    return seating.reassign(table, old, _person(table, request.action.to, other_than=old.guest), request.overlap)


def set_rules(table: Table, request: Request) -> Table:
    changes = request.action.rules
    if changes is None:
        raise Invalid(sentence("Name the rules to change."))
    new = rules.changed(table.rules, changes)
    for field in changes:
        if field not in rules.CHANGEABLE and getattr(new, field) != getattr(table.rules, field):
            for_api = sentence(
                "Only %(fields)s can change now. For other rules, start a rematch with them or host a new table.",
                fields=", ".join(rules.CHANGEABLE),
            )
            raise RuleRefusal(for_api, field, sentence("That rule can change only with a rematch."))
    return replace(table, rules=new, clocks=table.clocks if new.turn_seconds == table.rules.turn_seconds else {})


def _person(table: Table, guest: str | None, other_than: str) -> Seat:
    seat = table.seats.get(guest or "")
    if seat is None or not seat.is_person_staying or guest == other_than:
        raise Invalid(sentence("Choose another seated guest, and not a bot."))
    return seat
