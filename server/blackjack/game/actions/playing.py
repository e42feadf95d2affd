"""Bets and moves."""

from operator import attrgetter

from blackjack.game.actions.situation import (
    COUNTED_ONCE,
    RUNNING,
    SEATED,
    STILL_OPEN,
    AtTable,
    TableCommand,
    between_rounds,
    own_seat,
)
from blackjack.game.room.commands import Command, Need, RoomNeed
from blackjack.game.round import play
from blackjack.game.round.choice import MOVES, MoveName
from blackjack.game.round.state import Move
from blackjack.game.rules.names import MOVE_NAMES
from blackjack.game.table import betting, flow
from blackjack.game.table.state import Table
from blackjack.text.sentences import Choices, Sentence, sentence

_PLAYING = (COUNTED_ONCE, STILL_OPEN, SEATED, RUNNING)
_TAKING_BETS = RoomNeed(between_rounds, sentence("The cards are dealt. Wait for the next round."))


def _why_no_move(at: AtTable) -> Sentence:
    if between_rounds(at.room):
        return sentence("No cards are in play. Place a bet and wait for the deal.")
    return sentence("It isn't your turn. Wait until your hand is marked.")


_OWN_TURN = Need[AtTable](attrgetter("moves"), _why_no_move)


def _move(name: MoveName) -> TableCommand:
    def why_not(at: AtTable) -> Sentence:
        round_ = at.room.live_round
        assert round_ is not None  # it is their turn
        assert at.seat is not None
        moves = Choices(tuple(MOVE_NAMES[move] for move in at.moves))
        if not play.lacks_only_chips(at.room.rules, round_, at.seat.number, name):
            return sentence("That move isn't allowed here. Choose %(moves)s.", moves=moves)
        if name == "double":
            return sentence("You don't have the chips to double. Choose %(moves)s.", moves=moves)
        return sentence("You don't have the chips to split. Choose %(moves)s.", moves=moves)

    return Command(
        *_PLAYING,
        _OWN_TURN,
        Need[AtTable](lambda at: name in at.moves, why_not),
        does=lambda table, request, _: flow.move(table, Move(own_seat(table, request).number, name)),
    )


def _why_broke(at: AtTable) -> Sentence:
    if at.room.rules.rebuys:
        return sentence("You can't cover the minimum bet. Rebuy first.")
    return sentence("You can't cover the minimum bet, so you are out until the next match.")


COMMANDS: dict[str, TableCommand] = {
    **{name: _move(name) for name in MOVES},
    "bet": Command(
        *_PLAYING,
        _TAKING_BETS,
        Need[AtTable](lambda at: not at.has_bet, sentence("Your bet is down. Take it back to change it.")),
        Need[AtTable](lambda at: not at.is_broke, _why_broke),
        does=lambda table, request, _: betting.place(table, own_seat(table, request), request.action),
    ),
    "withdraw": Command(
        *_PLAYING,
        _TAKING_BETS,
        Need[AtTable](lambda at: at.has_bet, sentence("You have no bet to take back.")),
        Need[AtTable](
            lambda at: not (at.room.bets_for_absent and at.seat and at.seat.sitting_out),
            sentence("The table bets for you while you are away. Say that you are back first."),
        ),
        does=lambda table, request, _: table.with_seat(own_seat(table, request).without_bet()),
    ),
    "rebuy": Command(
        STILL_OPEN,
        RoomNeed[Table](lambda table: table.rules.rebuys, sentence("This table has no rebuys.")),
        SEATED,
        RUNNING._replace(holds=lambda table: not table.finished),
        Need[AtTable](
            attrgetter("is_broke"),
            sentence("You can rebuy once you have nothing on the felt and can't cover the minimum bet."),
        ),
        does=lambda table, request, _: table.with_player(own_seat(table, request).player.with_rebuys(1, table.rules)),
    ),
}
