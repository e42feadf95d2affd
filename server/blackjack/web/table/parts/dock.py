"""The buttons under a guest's thumb."""

from functools import lru_cache
from typing import NamedTuple

from blackjack.game.cards.hand import is_blackjack
from blackjack.game.round.choice import MOVES
from blackjack.game.rules.chips import Chips
from blackjack.game.rules.rules import Rules
from blackjack.game.rules.side_bets import PAYS
from blackjack.game.view.fields import SeatView, View, You
from blackjack.web.render.part import AbsentPart, Part
from blackjack.web.table.parts.stake import DENOMINATIONS

_CHIPS_IN_TRAY = 4
_IN_PLAY = frozenset({*MOVES, "resume", "sit"})
_BET_DOWN = frozenset({"withdraw", "deal", "resume", "sit"})
_TO_BET = frozenset({"bet", "rebuy", "sit", "resume"})
_IDLE = frozenset({"rematch", "sit", "resume"})
_BEFORE_PLAY = (None, "insure", "decline")
_AGAINST_THE_HOUSE = ("win", "push", "lose")

NO_EARLY_DOCK = AbsentPart("early-dock")


class TrayChip(NamedTuple):
    value: int
    look: int  # the denomination whose colours it has

    @property
    def face(self) -> str:
        return f"{self.value // 1000}k" if self.value % 1000 == 0 else str(self.value)


class JoinPart(Part, frozen=True):
    template = "table/dock/join.html"
    name: str
    refusal: str | None
    actions: tuple[str, ...]
    may_claim: bool


class BetPart(Part, frozen=True):
    template = "table/dock/bet.html"
    rules: Rules
    actions: tuple[str, ...]
    least: int
    chips: int  # as many as the guest can stake at once
    amount: str
    side_bets: tuple[tuple[str, str], ...]  # each one's name and amount
    spots: int

    @property
    def tray(self) -> list[TrayChip]:
        """It starts with the minimum, so that any one chip makes a bet."""
        smallest = TrayChip(self.least, max(chip for chip in DENOMINATIONS if chip <= self.least))
        larger = [TrayChip(chip, chip) for chip in DENOMINATIONS if self.least < chip <= self.rules.max_bet]
        return [smallest, *larger][:_CHIPS_IN_TRAY]


class BetDownPart(Part, frozen=True):
    template = "table/dock/bet_down.html"
    actions: tuple[str, ...]


class MovesPart(Part, frozen=True):
    template = "table/dock/moves.html"
    rules: Rules
    actions: tuple[str, ...]
    ahead: tuple[str, ...]

    @property
    def has_choice(self) -> bool:
        return any(move in self.actions for move in MOVES)


class IdlePart(Part, frozen=True):
    """For a guest with nothing to bet or play: out, leaving, banned or not yet let in, or after the match."""

    template = "table/dock/idle.html"
    code: str
    reason: str
    actions: tuple[str, ...] = ()
    is_host: bool = False
    tournament: str | None = None


class EarlyDockPart(Part, frozen=True):
    """The dock while the page still acts out a round's last cards. It is the same whatever the result."""

    template = "table/dock/early.html"
    dock: Part


def for_seated(view: View, you: You, seat: SeatView) -> Part:
    if seat.bet is not None and not seat.leaving:
        if view.in_play:
            return MovesPart(view.rules, among(you.actions, _IN_PLAY), you.moves_ahead)
        return BetDownPart(among(you.actions, _BET_DOWN))
    if view.phase == "finished" or seat.leaving or seat.out:
        reason = "deserted" if view.deserted else "leaving" if seat.leaving else "out" if seat.out else "finished"
        return IdlePart(view.code, reason, among(you.actions, _IDLE), you.guest == view.host, view.tournament)
    return _to_bet(view, you, among(you.actions, _TO_BET), seat.chips, you.max_bet)


def early(view: View, you: You, seat: SeatView, dock: Part) -> Part:
    """A guest may bet while the house draws, with the chips that they had before the round."""
    if seat.net is None or seat.bet is not None or seat.leaving:
        return NO_EARLY_DOCK
    rules = view.rules
    was_last_round = 0 < rules.match_rounds <= view.match_played
    meanwhile: Part
    if was_last_round or view.paused or not any(map(_has_played_against_the_house, view.seats)):
        meanwhile = MovesPart(rules, ("resume",) if "resume" in you.actions else (), ())
    else:
        actions = among(you.actions, _TO_BET) if "bet" in you.actions else ("bet",)
        meanwhile = _to_bet(view, you, actions, round(seat.chips - seat.net, 1), rules.max_bet)
    return NO_EARLY_DOCK if meanwhile == dock else EarlyDockPart(meanwhile)


def for_watcher(view: View, name: str, refusal: str | None, may_claim: bool) -> Part:
    you = view.you
    if view.tournament:
        return IdlePart(view.code, "watching", tournament=view.tournament)
    if you and you.claim:
        return IdlePart(view.code, "claiming")
    if you and you.banned:  # the prompt says so
        return IdlePart(view.code, "banned")
    if view.own:
        return IdlePart(view.code, "for_one", among(you.actions, _IDLE) if you else ())
    return JoinPart(name, refusal, among(you.actions, _IDLE) if you else (), may_claim)


def _has_played_against_the_house(seat: SeatView) -> bool:
    """If nobody has, the round ended on a blackjack or a bust, which a bet field would give away."""
    return seat.last_move not in _BEFORE_PLAY and any(
        hand.outcome in _AGAINST_THE_HOUSE and not is_blackjack(hand.cards) for hand in seat.hands
    )


def _to_bet(view: View, you: You, actions: tuple[str, ...], chips: Chips, most: int) -> BetPart:
    least = view.min_bet
    amount = max(min(int(you.last_bet or least), most), least)
    spots = min(you.last_spots, view.rules.spots)
    if view.rules.betting:
        spots = max(min(spots, int(chips // amount)), 1)
    side_bets: tuple[tuple[str, str], ...] = ()
    if view.rules.offers_side_bets:
        last = you.last_side_bets.amounts
        if amount * spots + sum(last.values()) > chips:
            last = {}
        side_bets = tuple([(name, str(int(min(last[name], amount))) if name in last else "") for name in PAYS])
    at_once = min(int(chips), view.rules.max_bet * (view.rules.spots + len(side_bets)))
    return BetPart(view.rules, actions, least, at_once, str(amount), side_bets, spots)


@lru_cache(1024)
def among(actions: tuple[str, ...], shown: frozenset[str]) -> tuple[str, ...]:
    return tuple([action for action in actions if action in shown])
