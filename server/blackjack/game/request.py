"""An action as a guest asks for it, and the situation in which it is judged."""

from typing import Any, Literal

from blackjack.game import play
from blackjack.game.choice import MoveName
from blackjack.game.merging import Overlap
from blackjack.game.record import Seed
from blackjack.game.table import Seat, Table
from blackjack.game.value import Value

ActionName = Literal[
    "sit", "leave", "bet", "withdraw", "rebuy", "sit_out", "resume", "rematch", "take_over",
    "insure", "decline", "hit", "stand", "double", "split", "surrender",
    "deal", "pause", "lock", "unlock", "add_bot", "finish", "remove", "hand_over", "reassign", "set_rules",
]  # fmt: skip


class Action(Value, frozen=True, forbid_unknown_fields=True):
    action: ActionName
    decision: str | None = None
    amount: int | float | None = None
    seed: Seed | None = None
    guest: str | None = None
    to: str | None = None
    rules: dict[str, Any] | None = None
    side_bets: dict[str, int | float] | None = None


class Request(Value, frozen=True):
    guest: str
    action: Action
    name: str
    picture: str
    overlap: Overlap


class Situation(Value, frozen=True):
    """One guest at one table, with what several actions' conditions ask worked out once."""

    table: Table
    guest: str
    now: float
    seat: Seat | None  # None also for a guest who is leaving
    is_host: bool
    between_rounds: bool
    taking_bets: bool
    moves: tuple[MoveName, ...]
    has_bet: bool
    is_broke: bool  # with no bet down


def situation(table: Table, guest: str, now: float) -> Situation:
    seat = table.seats.get(guest)
    round_ = table.live_round
    running = not (table.paused or table.finished)
    is_host = guest == table.host
    between = round_ is None
    if seat is None or seat.leaving:
        return Situation(table, guest, now, None, is_host, between, running and between, (), False, False)
    has_bet = seat.bet is not None
    is_broke = not has_bet and table.is_broke(seat.member)
    to_move = running and round_ is not None and seat.number in round_.turn
    moves = play.offered_moves(table.rules, round_, seat.number) if round_ and to_move else ()
    return Situation(table, guest, now, seat, is_host, between, running and between, moves, has_bet, is_broke)
