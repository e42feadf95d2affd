"""The one way into the game: a table and a guest's action give the next table, or a refusal."""

from typing import Any, Literal

from msgspec.structs import replace

from blackjack.game import betting, flow, match, offers, rules, seating
from blackjack.game.choice import MOVES
from blackjack.game.errors import Forbidden, Invalid, NotNow, Stale
from blackjack.game.events import Change, Reassigned
from blackjack.game.record import Seed
from blackjack.game.round import Move
from blackjack.game.table import Moment, Seat, Table
from blackjack.game.value import Value

ActionName = Literal[
    "sit", "leave", "bet", "withdraw", "rebuy", "sit_out", "resume", "rematch", "take_over",
    "insure", "decline", "hit", "stand", "double", "split", "surrender",
    "deal", "pause", "lock", "unlock", "add_bot", "finish", "remove", "hand_over", "reassign", "set_rules",
]  # fmt: skip

HOST_ACTIONS = frozenset(
    {"deal", "pause", "lock", "unlock", "add_bot", "finish", "remove", "hand_over", "reassign", "set_rules"}
)
# The actions whose second copy could be accepted too. Every other one rules out its own repeat.
_COUNTED_ONCE = frozenset({*MOVES, "bet", "withdraw", "add_bot"})


class Action(Value, frozen=True, forbid_unknown_fields=True):
    action: ActionName
    decision: str | None = None
    amount: int | float | None = None
    seed: Seed | None = None
    guest: str | None = None
    to: str | None = None
    rules: dict[str, Any] | None = None


def apply(table: Table, guest: str, action: Action, moment: Moment, name: str = "") -> Change:
    """`name` is what the guest is called, should the action seat them."""
    kind = action.action
    if kind in HOST_ACTIONS and guest != table.host:
        raise Forbidden("Only the host can do that. Ask them.")
    if kind in _COUNTED_ONCE and action.decision not in (None, table.decision(guest)):
        raise Stale("The table has moved on since that choice. Look again, then choose.")
    if kind not in offers.offered(table, guest, moment.now):
        raise NotNow(offers.why_not(table, guest, kind))
    table = replace(table, version=table.version + 1, active_at=moment.now).with_action_by(guest)
    if (seat := table.seats.get(guest)) and seat.missed_clocks:
        table = table.with_seat(replace(seat, missed_clocks=0))
    table = _host_acts(table, action) if kind in HOST_ACTIONS else _guest_acts(table, guest, name, action)
    change = flow.advance(table, moment)
    if kind == "reassign":
        return Change(change.table, (Reassigned(str(action.guest), str(action.to)), *change.events))
    return change


def rename(table: Table, guest: str, name: str) -> Change | None:
    member = table.member(guest)
    if member is None or member.name == name:
        return None
    return Change(replace(table, version=table.version + 1).with_member(seating.named(table, member, name)))


def _guest_acts(table: Table, guest: str, name: str, action: Action) -> Table:
    match action.action:
        case "insure" | "decline" | "hit" | "stand" | "double" | "split" | "surrender" as move:
            return flow.move(table, Move(table.seats[guest].number, move))
        case "bet":
            return betting.place(table, table.seats[guest], action.amount, action.seed or "")
        case "withdraw":
            return betting.withdraw(table, table.seats[guest])
        case "rebuy":
            return table.with_member(seating.rebought(table, table.seats[guest].member))
        case "sit":
            return seating.sit(table, guest, name)
        case "sit_out":
            return table.with_seat(replace(table.seats[guest], sitting_out=True))
        case "leave":
            return seating.leave(table, guest)
        case "resume":
            return replace(table, paused=False)
        case "rematch":
            return match.rematch(table)
        case _:
            return replace(table, host=guest)


def _host_acts(table: Table, action: Action) -> Table:
    match action.action:
        case "deal":
            return flow.deal(table)
        case "pause":
            return replace(table, paused=True)
        case "lock" | "unlock":
            return replace(table, locked=action.action == "lock")
        case "add_bot":
            return seating.add_bot(table)
        case "finish":
            return match.finish(table)
        case "remove":
            seat = table.seats.get(action.guest or "")
            if seat is None or seat.leaving:
                raise Invalid("Choose a seated guest to remove.")
            return seating.remove(table, seat.member.guest)
        case "hand_over":
            return replace(table, host=_person(table, action.guest, other_than=table.host).member.guest)
        case "reassign":
            old = table.member(action.guest or "")
            if old is None or old.bot:
                raise Invalid("Choose the guest whose chips and wins should move.")
            return seating.reassign(table, old, _person(table, action.to, other_than=old.guest))
        case _:
            return _set_rules(table, action.rules)


def _person(table: Table, guest: str | None, other_than: str) -> Seat:
    seat = table.seats.get(guest or "")
    if seat is None or not seat.is_person_staying or guest == other_than:
        raise Invalid("Choose another seated guest, and not a bot.")
    return seat


def _set_rules(table: Table, changes: dict[str, Any] | None) -> Table:
    if changes is None:
        raise Invalid("Name the rules to change.")
    new = rules.changed(table.rules, changes)
    if any(getattr(new, field) != getattr(table.rules, field) for field in changes if field not in rules.CHANGEABLE):
        raise Invalid(f"Only {', '.join(rules.CHANGEABLE)} can change. For other rules, host a new table.")
    return replace(table, rules=new, clocks=table.clocks if new.turn_seconds == table.rules.turn_seconds else {})
