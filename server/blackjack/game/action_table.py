"""Every action: who may take it, when it is offered, what a guest is told otherwise, and what it does.

Views list the offered actions in this order.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from blackjack.game import betting, conditions, effects, flow, match, reasons, seating
from blackjack.game.choice import MOVES, MoveName
from blackjack.game.events import Event, Reassigned
from blackjack.game.request import ActionName, Request, Situation
from blackjack.game.sentences import Sentence, sentence
from blackjack.game.table import Table


class Row(NamedTuple):
    when: Callable[[Situation], bool]
    otherwise: Sentence | Callable[[Situation], Sentence]
    does: Callable[[Table, Request], Table]
    host_only: bool = False
    in_tournaments: bool = False
    # Its second copy could be accepted too, so it checks the decision. The others rule out their own repeat.
    counted_once: bool = False
    event: Callable[[Request], Event] | None = None


def _move(name: MoveName) -> Row:
    return Row(
        when=lambda at: name in at.moves,
        otherwise=lambda at: reasons.not_move(at, name),
        does=lambda table, request: effects.move(table, request, name),
        in_tournaments=True,
        counted_once=True,
    )


ACTIONS: dict[ActionName, Row] = {
    **{name: _move(name) for name in MOVES},
    "bet": Row(
        when=conditions.may_bet,
        otherwise=reasons.not_bet,
        does=effects.bet,
        in_tournaments=True,
        counted_once=True,
    ),
    "withdraw": Row(
        when=conditions.may_withdraw,
        otherwise=reasons.not_withdraw,
        does=lambda table, request: betting.withdraw(table, table.seats[request.guest]),
        in_tournaments=True,
        counted_once=True,
    ),
    "rebuy": Row(
        when=conditions.may_rebuy,
        otherwise=reasons.not_rebuy,
        does=effects.rebuy,
    ),
    "sit": Row(
        when=conditions.may_sit,
        otherwise=reasons.not_sit,
        does=lambda table, request: seating.sit(table, request.guest, request.name, picture=request.picture),
        in_tournaments=True,
    ),
    "sit_out": Row(
        when=conditions.may_sit_out,
        otherwise=reasons.not_sit_out,
        does=effects.sit_out,
    ),
    "leave": Row(
        when=lambda at: at.seat is not None and at.seat.heir is None,
        otherwise=reasons.not_leave,
        does=lambda table, request: seating.leave(table, request.guest),
        in_tournaments=True,
    ),
    "resume": Row(
        when=lambda at: at.table.paused and (at.is_host or at.seat is not None),
        otherwise=sentence("Only a seated guest or the host can resume, and only while the table is paused."),
        does=lambda table, _: replace(table, paused=False),
    ),
    "rematch": Row(
        when=lambda at: at.table.finished and (at.is_host or at.seat is not None),
        otherwise=sentence("A seated guest or the host can start a rematch once the match is over."),
        does=lambda table, request: match.rematch(table, request.action.rules),
    ),
    "take_over": Row(
        when=conditions.may_take_over,
        otherwise=sentence("A seated guest can take over when the host is away, or after two quiet minutes."),
        does=lambda table, request: replace(table, host=request.guest),
    ),
    "deal": Row(
        host_only=True,
        when=lambda at: at.taking_bets and at.table.has_bets,
        otherwise=sentence("You can deal between rounds, once a bet is down and the table isn't paused."),
        does=lambda table, _: flow.deal(table),
    ),
    "pause": Row(
        host_only=True,
        when=lambda at: not (at.table.paused or at.table.finished),
        otherwise=sentence("Play has stopped already."),
        does=lambda table, _: replace(table, paused=True),
    ),
    "lock": Row(
        host_only=True,
        when=lambda at: not at.table.locked,
        otherwise=sentence("The table is locked already."),
        does=lambda table, _: replace(table, locked=True),
    ),
    "unlock": Row(
        host_only=True,
        when=lambda at: at.table.locked,
        otherwise=sentence("The table isn't locked."),
        does=lambda table, _: replace(table, locked=False),
    ),
    "add_bot": Row(
        host_only=True,
        when=lambda at: not seating.is_full(at.table),
        otherwise=sentence("Every seat is taken. Free one for the bot first."),
        does=lambda table, _: seating.add_bot(table),
        counted_once=True,
    ),
    "finish": Row(
        host_only=True,
        when=lambda at: at.between_rounds and not at.table.finished,
        otherwise=sentence("You can finish a running match between rounds."),
        does=lambda table, _: match.finish(table),
    ),
    "remove": Row(
        host_only=True,
        when=lambda at: any(not seat.leaving for seat in at.table.seats.values()),
        otherwise=sentence("Nobody is seated who could be removed."),
        does=effects.remove,
    ),
    "hand_over": Row(
        host_only=True,
        when=conditions.may_hand_over,
        otherwise=sentence("Wait until another guest has a seat."),
        does=effects.hand_over,
    ),
    "reassign": Row(
        host_only=True,
        when=conditions.may_reassign,
        otherwise=sentence("You can reassign between rounds, once the newcomer has a seat."),
        does=effects.reassign,
        event=lambda request: Reassigned(str(request.action.guest), str(request.action.to)),
    ),
    "set_rules": Row(
        host_only=True,
        when=lambda at: at.between_rounds,
        otherwise=sentence("Wait for the round to end, then change the rules."),
        does=effects.set_rules,
    ),
}
