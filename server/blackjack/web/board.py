"""The live parts of the table page, as HTML by element id. What all viewers share is rendered once."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec import Struct

from blackjack.game import offers
from blackjack.game.actions import HOST_ACTIONS
from blackjack.game.view import SeatView, View
from blackjack.live.room import Room
from blackjack.web.render import Partials

SEATS = range(1, 8)
Parts = dict[str, str]


class Board(Struct):
    """What a page's script receives."""

    version: int
    round: int
    seconds: float | None
    decision: str | None
    parts: Parts


class _Shared(NamedTuple):
    version: int
    parts: Parts
    awaited: tuple[str, ...]


class Boards:
    def __init__(self, partials: Partials, root: str) -> None:
        self._partials, self._root = partials, root
        self._shared: WeakKeyDictionary[Room, _Shared] = WeakKeyDictionary()

    def for_table(self, room: Room, view: View, name: str) -> Parts:
        """`name` is what the viewer is called, for the form that seats them."""
        partials, shared, you, seat = self._partials, self._shared_by_all(room), view.you, view.own_seat
        actions = you.actions if you else ()
        parts = shared.parts.copy()
        if seat is None:
            refusal = offers.seat_refusal(room.table, you.guest if you else None)
            situation = "removed" if you and you.removed else "watching"
            parts["dock"] = partials.join(name, refusal, actions)
        else:
            situation = _situation(view, seat, actions)
            parts[f"seat-{seat.seat}"] = self._seat(view, seat, mine=True)
            parts["dock"] = self._dock(view, seat, actions)
        parts["prompt"] = self._prompt(view, situation, shared.awaited)
        parts["result"] = partials.result(*_result(view, seat))
        parts["own-options"] = partials.own_options(actions)
        parts["host-options"] = self._host_options(view, seat, actions)
        parts["talk-form"] = partials.talk_form(you is not None and you.may_talk)
        return parts

    def for_tv(self, room: Room, view: View) -> Parts:
        shared = self._shared_by_all(room)
        worth = [(seat.label, seat.chips + (seat.staked or 0), seat.wins) for seat in view.seats]
        ranking = tuple(sorted(worth, key=lambda guest: guest[1:], reverse=True))
        return {
            **shared.parts,
            "prompt": self._prompt(view, "television", shared.awaited),
            "ranking": self._partials.ranking(ranking, view.rules.betting),
        }

    def _shared_by_all(self, room: Room) -> _Shared:
        shared = self._shared.get(room)
        if shared is None or shared.version != room.table.version:
            partials, view = self._partials, room.view(None)
            parts: Parts = {
                "tally": partials.tally(view.rounds_played, _match_round(view), view.rules.match_rounds),
                "shoe": partials.shoe(view.shoe),
                "house": partials.house(view.house, view.round_on_felt),
                "podium": partials.podium(view.podium, view.rules.betting, view.phase == "finished"),
                "terms": partials.terms(view.rules),
                "commitment": partials.commitment(view.commitment, view.rounds_played + 1),
                "messages": partials.messages(room.talk),
            }
            seated = {seat.seat: seat for seat in view.seats}
            for number in SEATS:
                seat = seated.get(number)
                parts[f"seat-{number}"] = self._seat(view, seat, mine=False) if seat else partials.free_seat(number)
            awaited = tuple([seated[number].label for number in view.turn])
            shared = self._shared[room] = _Shared(view.version, parts, awaited)
        return shared

    def _seat(self, view: View, seat: SeatView, mine: bool) -> str:
        awaited = seat.seat in view.turn and view.in_play
        return self._partials.seat(seat, view.round_on_felt, view.rules.betting, seat.guest == view.host, awaited, mine)

    def _prompt(self, view: View, situation: str, awaited: tuple[str, ...]) -> str:
        if view.paused or view.phase == "finished":
            situation = "paused" if view.paused else "finished"
        waiting = situation in ("waiting", "next_round", "watching", "television")
        return self._partials.prompt(situation, view.phase, awaited if waiting else ())

    def _dock(self, view: View, seat: SeatView, actions: tuple[str, ...]) -> str:
        partials, rules = self._partials, view.rules
        if view.phase == "finished" or seat.leaving:
            return partials.after(self._path(view), actions, seat.leaving)
        if seat.bet is not None:
            return partials.moves(rules, actions) if view.in_play else partials.bet_down(actions)
        last_bet = view.you.last_bet if view.you else None
        return partials.bet(rules, actions, min(last_bet or rules.min_bet, max(int(seat.chips), rules.min_bet)))

    def _host_options(self, view: View, seat: SeatView | None, actions: tuple[str, ...]) -> str:
        if view.you is None or view.you.guest != view.host:
            return self._partials.host_options(None, (), ())
        others = tuple([(s.guest, s.label, s.bot) for s in view.seats if s.guest != view.host and not s.leaving])
        in_dock = ("deal",) if seat and seat.bet is not None else ()
        offered = tuple([action for action in actions if action in HOST_ACTIONS and action not in in_dock])
        return self._partials.host_options(self._path(view), offered, others)

    def _path(self, view: View) -> str:
        return f"{self._root}/t/{view.code}"


def board_of(view: View, parts: Parts) -> Board:
    return Board(view.version, view.round_on_felt, view.seconds_left, view.you.decision if view.you else None, parts)


def _situation(view: View, seat: SeatView, actions: tuple[str, ...]) -> str:
    if seat.leaving:
        return "leaving"
    if view.in_play and seat.seat in view.turn:
        return "insurance" if view.phase == "insurance" else "turn"
    if seat.bet is not None:
        return "waiting"
    if "rebuy" in actions:
        return "broke"
    if seat.sitting_out:
        return "sitting_out"
    if view.in_play:
        return "next_round"
    return "bet" if view.rules.betting else "deal_in"


def _result(view: View, seat: SeatView | None) -> tuple[float, tuple[str | None, ...], bool]:
    if seat is None or seat.net is None:
        return 0, (), False
    return seat.net, tuple([hand.outcome for hand in seat.hands]), view.rules.betting


def _match_round(view: View) -> int:
    return view.match_played + (view.phase != "finished") if view.rules.match_rounds else 0
