"""What each guest may do now, and why not. An action is accepted exactly when it is offered."""

from typing import cast

from blackjack.game import reasons
from blackjack.game.action_table import ACTIONS
from blackjack.game.choice import MOVES
from blackjack.game.conditions import TAKE_OVER_AFTER as TAKE_OVER_AFTER
from blackjack.game.conditions import seat_refusal as seat_refusal
from blackjack.game.request import ActionName, Situation, situation
from blackjack.game.seating import is_full as is_full
from blackjack.game.sentences import Sentence, sentence
from blackjack.game.table import Table

# A situation knows its moves already, and views are built for every viewer at every move.
_BESIDES_MOVES = {name: row for name, row in ACTIONS.items() if name not in MOVES}
_FOR_HOSTS = [(name, row.when) for name, row in _BESIDES_MOVES.items()]
_FOR_GUESTS = [(name, row.when) for name, row in _BESIDES_MOVES.items() if not row.host_only]
_IN_TOURNAMENTS = [(name, row.when) for name, row in _BESIDES_MOVES.items() if row.in_tournaments]


def offered(table: Table, guest: str, now: float) -> tuple[str, ...]:
    at = situation(table, guest, now)
    if table.tournament:
        rows = [] if table.finished else _IN_TOURNAMENTS
    else:
        rows = _FOR_HOSTS if at.is_host else _FOR_GUESTS
    return (*at.moves, *[name for name, when in rows if when(at)])


def is_offered(at: Situation, action: ActionName) -> bool:
    row = ACTIONS[action]
    if at.table.tournament and (at.table.finished or not row.in_tournaments):
        return False
    return (at.is_host or not row.host_only) and row.when(at)


def why_not(table: Table, guest: str, action: str) -> Sentence:
    row = ACTIONS[cast(ActionName, action)]
    if table.tournament and table.finished:
        return sentence("This table has finished. Go to the tournament's page.")
    if table.tournament and not row.in_tournaments:
        return reasons.RUNS_ITSELF
    if isinstance(row.otherwise, Sentence):
        return row.otherwise
    return row.otherwise(situation(table, guest, table.active_at))
