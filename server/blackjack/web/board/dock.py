"""The buttons under a guest's thumb."""

from blackjack.game.chips import Chips
from blackjack.game.choice import MOVES
from blackjack.game.rules import Rules
from blackjack.game.view import SeatView, View
from blackjack.web.board.part import Part

_CHIPS = (1, 5, 25, 100, 500, 1000, 5000, 25000, 100000, 500000)
_CHIPS_IN_TRAY = 4
_IN_PLAY = frozenset({*MOVES, "resume"})
_BET_DOWN = frozenset({"withdraw", "deal", "resume"})
_TO_BET = frozenset({"bet", "rebuy", "sit", "resume"})


class JoinPart(Part, frozen=True):
    template = "board/join.html"
    name: str
    refusal: str | None
    actions: tuple[str, ...]


class BetPart(Part, frozen=True):
    template = "board/bet.html"
    rules: Rules
    actions: tuple[str, ...]
    amount: Chips

    @property
    def tray(self) -> list[int]:
        first = max(chip for chip in _CHIPS if chip <= self.rules.min_bet)
        return [chip for chip in _CHIPS if first <= chip <= self.rules.max_bet][:_CHIPS_IN_TRAY]


class BetDownPart(Part, frozen=True):
    template = "board/bet_down.html"
    actions: tuple[str, ...]


class MovesPart(Part, frozen=True):
    template = "board/moves.html"
    rules: Rules
    actions: tuple[str, ...]


class AfterPart(Part, frozen=True):
    template = "board/after.html"
    code: str
    actions: tuple[str, ...]
    leaving: bool


def dock_of(view: View, seat: SeatView, actions: tuple[str, ...]) -> Part:
    rules = view.rules
    if view.phase == "finished" or seat.leaving:
        return AfterPart(view.code, actions, seat.leaving)
    if seat.bet is not None:
        return MovesPart(rules, _among(actions, _IN_PLAY)) if view.in_play else BetDownPart(_among(actions, _BET_DOWN))
    last_bet = view.you.last_bet if view.you else None
    amount = min(last_bet or rules.min_bet, max(int(seat.chips), rules.min_bet))
    return BetPart(rules, _among(actions, _TO_BET), amount)


def _among(actions: tuple[str, ...], shown: frozenset[str]) -> tuple[str, ...]:
    return tuple([action for action in actions if action in shown])
