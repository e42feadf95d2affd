"""Why an action at a seat is not offered just now, where that depends on the situation."""

from blackjack.game import conditions, play
from blackjack.game.choice import MoveName
from blackjack.game.names import move_name
from blackjack.game.request import Situation
from blackjack.game.sentences import Choices, Sentence, sentence

RUNS_ITSELF = sentence("A tournament's table runs itself. Go to the tournament's page for that.")
NO_SEAT = sentence("Take a seat first.")

_LEAVING = sentence("You are leaving this table. Your seat is free when the round ends.")
_DEALT = sentence("The cards are dealt. Wait for the next round.")
_OUT = sentence("You can't cover the minimum bet, so you are out until the next match.")


def not_sit(at: Situation) -> Sentence:
    if at.seat:
        return sentence("You have a seat already.")
    if at.guest in at.table.seats:
        return _LEAVING
    return conditions.seat_refusal(at.table, at.guest) or NO_SEAT


def not_leave(at: Situation) -> Sentence:
    return _without_seat(at) or sentence("Your seat goes to your new phone when the round ends.")


def not_bet(at: Situation) -> Sentence:
    if reason := _not_taking_bets(at):
        return reason
    if at.has_bet:
        return sentence("Your bet is down. Take it back to change it.")
    return sentence("You can't cover the minimum bet. Rebuy first.") if at.table.rules.rebuys else _OUT


def not_withdraw(at: Situation) -> Sentence:
    if reason := _not_taking_bets(at):
        return reason
    if at.has_bet:
        return sentence("The table bets for you while you are away. Say that you are back first.")
    return sentence("You have no bet to take back.")


def not_rebuy(at: Situation) -> Sentence:
    if not at.table.rules.rebuys:
        return sentence("This table has no rebuys.")
    return _not_playing(at) or sentence(
        "You can rebuy once you have nothing on the felt and can't cover the minimum bet."
    )


def not_sit_out(at: Situation) -> Sentence:
    if at.seat and at.seat.sitting_out:
        return sentence("You are sitting out already.")
    return _without_seat(at) or sentence("You can sit out once you have no bet down.")


def not_move(at: Situation, move: MoveName) -> Sentence:
    if reason := _not_playing(at):
        return reason
    round_ = at.table.live_round
    if round_ is None:
        return sentence("No cards are in play. Place a bet and wait for the deal.")
    if at.seat is None or not at.moves:
        return sentence("It isn't your turn. Wait until your hand is marked.")
    moves = Choices(tuple(map(move_name, at.moves)))
    if not play.lacks_only_chips(at.table.rules, round_, at.seat.number, move):
        return sentence("That move isn't allowed here. Choose %(moves)s.", moves=moves)
    if move == "double":
        return sentence("You don't have the chips to double. Choose %(moves)s.", moves=moves)
    return sentence("You don't have the chips to split. Choose %(moves)s.", moves=moves)


def _without_seat(at: Situation) -> Sentence | None:
    if at.seat:
        return None
    if at.guest in at.table.seats:
        return _LEAVING
    return conditions.SEATED_BY_TOURNAMENT if at.table.tournament else NO_SEAT


def _not_playing(at: Situation) -> Sentence | None:
    if reason := _without_seat(at):
        return reason
    if at.table.finished:
        return sentence("The match is over. Start a rematch to play on.")
    if at.table.paused and at.table.tournament:
        return sentence("The tournament is paused. Wait until it is resumed.")
    return sentence("The table is paused. Resume it to play on.") if at.table.paused else None


def _not_taking_bets(at: Situation) -> Sentence | None:
    return _not_playing(at) or (None if at.between_rounds else _DEALT)
