"""One guest at one table, and the conditions that several commands share."""

from collections.abc import Callable

from blackjack.game.room.commands import HOST, OWN_ROOM, Action, Command, Need, Request, Situation
from blackjack.game.round import play
from blackjack.game.round.choice import MoveName
from blackjack.game.table.state import Seat, Table
from blackjack.text.refusals import Stale
from blackjack.text.sentences import Sentence, sentence

SEATED_BY_TOURNAMENT = sentence("This table belongs to a tournament, which seats its guests. Join the tournament.")
LEAVING = sentence("You are leaving this table. Your seat is free when the round ends.")


class AtTable(Situation[Table], frozen=True):
    seat: Seat | None  # None also for a guest who is leaving
    between_rounds: bool
    moves: tuple[MoveName, ...]
    has_bet: bool
    is_broke: bool  # with no bet down


def at_table(table: Table, guest: str, now: float, action: Action) -> AtTable:
    seat = table.seat_of(guest)
    round_ = table.live_round
    member = table.roster.held.get(guest)
    who = (table, guest, now, action, member, member is table.roster[table.host])
    if seat is None or seat.leaving:
        return AtTable(*who, None, round_ is None, (), False, False)
    has_bet = seat.bet is not None
    moves = play.offered_moves(table.rules, round_, seat.number) if round_ else ()
    return AtTable(*who, seat, round_ is None, moves, has_bet, not has_bet and table.is_broke(seat.player))


def own_seat(table: Table, request: Request) -> Seat:
    seat = table.seat_of(request.guest)
    assert seat is not None  # the command needs one
    return seat


def _without_seat(at: AtTable) -> Sentence:
    if at.room.seat_of(at.guest):
        return LEAVING
    return SEATED_BY_TOURNAMENT if at.room.tournament else sentence("Take a seat first.")


def _stopped(at: AtTable) -> Sentence:
    if at.room.finished:
        return sentence("The match is over. Start a rematch to play on.")
    if at.room.tournament:
        return sentence("The tournament is paused. Wait until it is resumed.")
    return sentence("The table is paused. Resume it to play on.")


TableNeed = Need[AtTable]
TableCommand = Command[Table, AtTable]

# For a command whose second copy could be accepted too. The others rule out their own repeat.
COUNTED_ONCE: TableNeed = Need(
    lambda at: at.action.decision is None or at.action.decision == at.room.decision(at.guest),
    sentence("The table has moved on since that choice. Look again, then choose."),
    Stale,
)
STILL_OPEN: TableNeed = Need(
    lambda at: not (at.room.tournament and at.room.finished),
    sentence("This table has finished. Go to the tournament's page."),
)
SEATED: TableNeed = Need(lambda at: at.seat, _without_seat)
RUNNING: TableNeed = Need(lambda at: not (at.room.paused or at.room.finished), _stopped)


def for_host(
    when: Callable[[AtTable], object], otherwise: Sentence, does: Callable[[Table, Request, float], Table]
) -> TableCommand:
    return Command((HOST, OWN_ROOM, Need(when, otherwise)), does)
