"""One guest at one table, and the conditions that several commands share."""

from collections.abc import Callable
from operator import attrgetter

from blackjack.game.room.commands import HOST, OWN_ROOM, Action, Command, Need, Request, RoomNeed, Situation
from blackjack.game.round import play
from blackjack.game.round.choice import MoveName
from blackjack.game.table.state import Seat, Table
from blackjack.text.refusals import Stale
from blackjack.text.sentences import Sentence, sentence

SEATED_BY_TOURNAMENT = sentence("This table belongs to a tournament, which seats its guests. Join the tournament.")
REMOVED_FROM_TOURNAMENT = sentence("The host removed you from this tournament. You can still watch.")
LEAVING = sentence("You are leaving this table. Your seat is free when the round ends.")


class AtTable(Situation[Table], frozen=True):
    taken_seat: Seat | None  # also while they are leaving it
    seat: Seat | None  # None by then
    moves: tuple[MoveName, ...]
    has_bet: bool
    is_broke: bool  # with no bet down


def at_table(table: Table, guest: str, now: float, action: Action) -> AtTable:
    seat = table.seat_of(guest)
    member = table.roster.held.get(guest)
    is_host = member is table.roster[table.host]
    if seat is None or seat.leaving:
        return AtTable(table, guest, now, action, member, is_host, seat, None, (), False, False)
    has_bet = seat.bet is not None
    moves = play.offered_moves(table.rules, table.round, seat.number) if table.round else ()
    is_broke = not has_bet and table.is_broke(seat.player)
    return AtTable(table, guest, now, action, member, is_host, seat, seat, moves, has_bet, is_broke)


def own_seat(table: Table, request: Request) -> Seat:
    seat = table.seat_of(request.guest)
    assert seat is not None  # the command needs one
    return seat


def _without_seat(at: AtTable) -> Sentence:
    if at.taken_seat:
        return LEAVING
    return SEATED_BY_TOURNAMENT if at.room.tournament else sentence("Take a seat first.")


def _stopped(table: Table) -> Sentence:
    if table.finished:
        return sentence("The match is over. Start a rematch to play on.")
    if table.tournament:
        return sentence("The tournament is paused. Wait until it is resumed.")
    return sentence("The table is paused. Resume it to play on.")


def between_rounds(table: Table) -> bool:
    return table.live_round is None


TableNeed = Need[AtTable]
TableCommand = Command[Table, AtTable]

# For a command whose second copy could be accepted too. The others rule out their own repeat.
COUNTED_ONCE: TableNeed = Need(
    lambda at: at.action.decision is None or at.action.decision == at.room.decision(at.guest),
    sentence("The table has moved on since that choice. Look again, then choose."),
    Stale,
)
STILL_OPEN = RoomNeed[Table](
    lambda table: not (table.tournament and table.finished),
    sentence("This table has finished. Go to the tournament's page."),
)
SEATED: TableNeed = Need(attrgetter("seat"), _without_seat)
RUNNING = RoomNeed[Table](lambda table: not (table.paused or table.finished), _stopped)


def for_host(
    when: Callable[[Table], object], otherwise: Sentence, does: Callable[[Table, Request, float], Table]
) -> TableCommand:
    return Command(HOST, OWN_ROOM, RoomNeed(when, otherwise), does=does)
