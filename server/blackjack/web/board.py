"""The live parts of the table page, as HTML by element id. A move renders only what it changed, and once for all."""

from collections import defaultdict
from weakref import WeakKeyDictionary

from msgspec import Struct

from blackjack.game import offers
from blackjack.game.actions import HOST_ACTIONS
from blackjack.game.view import SeatView, View
from blackjack.live.room import Room
from blackjack.web.render import Latest, Partials, with_name
from blackjack.web.seats import SeatRenderer

_SEAT_IDS = {number: f"seat-{number}" for number in range(1, 8)}
_ONE_FOR_THE_TABLE = ("tally", "house", "podium", "terms", "commitment", "messages", "ranking", "join", "host_options")

Parts = dict[str, str]


class Board(Struct):
    """What a page's script receives."""

    version: int
    round: int
    seconds: float | None
    decision: str | None
    parts: Parts

    @classmethod
    def of(cls, view: View, parts: Parts) -> "Board":
        return cls(view.version, view.round_on_felt, view.seconds_left, view.you.decision if view.you else None, parts)


class Boards:
    def __init__(self, partials: Partials, root: str) -> None:
        self._partials, self._root = partials, root
        self._renderers: WeakKeyDictionary[Room, _Renderer] = WeakKeyDictionary()

    def for_table(self, room: Room, view: View, name: str) -> Parts:
        """`name` is what the viewer is called, for the form that seats them."""
        return self._renderer(room).for_table(room, view, name)

    def for_tv(self, room: Room, view: View) -> Parts:
        return self._renderer(room).for_tv(room, view)

    def _renderer(self, room: Room) -> "_Renderer":
        if (renderer := self._renderers.get(room)) is None:
            renderer = self._renderers[room] = _Renderer(self._partials, f"{self._root}/t/{room.table.code}")
        return renderer


class _Renderer:
    """Keeps one table's latest renderings, so that a move's cost does not depend on how many tables there are."""

    def __init__(self, partials: Partials, path: str) -> None:
        self._partials, self._path = partials, path
        self._latest = {name: Latest(getattr(partials, name)) for name in _ONE_FOR_THE_TABLE}
        self._seats: defaultdict[int, Latest] = defaultdict(lambda: Latest(SeatRenderer(partials, mine=False)))
        self._own_seats: defaultdict[int, Latest] = defaultdict(lambda: Latest(SeatRenderer(partials, mine=True)))
        self._host_options: defaultdict[bool, Latest] = defaultdict(lambda: Latest(partials.host_options))
        self._version = 0
        self._shared: Parts = {}
        self._awaited: tuple[str, ...] = ()

    def for_table(self, room: Room, view: View, name: str) -> Parts:
        partials, you, seat = self._partials, view.you, view.own_seat
        actions = you.actions if you else ()
        parts = self._shared_by_all(room).copy()
        if seat is None:
            situation = "removed" if you and you.removed else "watching"
            refusal = offers.seat_refusal(room.table, you.guest if you else None)
            parts["dock"] = self._latest["join"].of(name, refusal, actions)
        else:
            situation = _situation(view, seat, actions)
            parts[_SEAT_IDS[seat.seat]] = self._seat(view, seat, True)
            parts["dock"] = self._dock(view, seat, actions)
        parts["prompt"] = self._prompt(view, situation)
        parts["own-options"] = partials.own_options(actions)
        parts["talk-form"] = partials.talk_form(you is not None and you.may_talk)
        if seat and seat.net is not None:
            parts["result"] = partials.result(seat.net, tuple([h.outcome for h in seat.hands]), view.rules.betting)
        if you and you.guest == view.host:
            parts["host-options"] = self._for_the_host(view, seat, actions)
        return parts

    def for_tv(self, room: Room, view: View) -> Parts:
        worth = [(seat.label, seat.chips + (seat.staked or 0), seat.wins) for seat in view.seats]
        worth.sort(key=lambda guest: guest[1:], reverse=True)
        return {
            **self._shared_by_all(room),
            "prompt": self._prompt(view, "television"),
            "ranking": self._latest["ranking"].of(worth, view.rules.betting),
        }

    def _shared_by_all(self, room: Room) -> Parts:
        """With the parts that only some viewers have left empty."""
        if self._version != room.table.version:
            partials, latest, view = self._partials, self._latest, room.view(None)
            parts = {
                "tally": latest["tally"].of(view.rounds_played, _match_round(view), view.rules),
                "shoe": partials.shoe(view.shoe),
                "house": latest["house"].of(view.house, view.round_on_felt),
                "podium": latest["podium"].of(view.podium, view.rules.betting, view.phase == "finished"),
                "terms": latest["terms"].of(view.rules),
                "commitment": latest["commitment"].of(view.commitment, view.rounds_played + 1),
                "messages": latest["messages"].of(room.talk),
                "result": partials.result(0, (), False),
                "host-options": latest["host_options"].of(None, (), ()),
            }
            seated = {seat.seat: seat for seat in view.seats}
            for number, part in _SEAT_IDS.items():
                seat = seated.get(number)
                parts[part] = self._seat(view, seat, False) if seat else partials.free_seat(number)
            self._version, self._shared = view.version, parts
            self._awaited = tuple([seated[number].label for number in view.turn])
        return self._shared

    def _seat(self, view: View, seat: SeatView, mine: bool) -> str:
        round_ = view.round_on_felt if seat.hands else 0
        host, awaited = seat.guest == view.host, view.in_play and seat.seat in view.turn
        return (self._own_seats if mine else self._seats)[seat.seat].of(seat, round_, view.rules.betting, host, awaited)

    def _prompt(self, view: View, situation: str) -> str:
        if view.paused or view.phase == "finished":
            situation = "paused" if view.paused else "finished"
        prompt = self._partials.prompt(situation, view.phase, len(self._awaited))
        return with_name(prompt, self._awaited[0]) if len(self._awaited) == 1 else prompt

    def _dock(self, view: View, seat: SeatView, actions: tuple[str, ...]) -> str:
        partials, rules = self._partials, view.rules
        if view.phase == "finished" or seat.leaving:
            return partials.after(self._path, actions, seat.leaving)
        if seat.bet is not None:
            return partials.moves(rules, actions) if view.in_play else partials.bet_down(actions)
        last_bet = view.you.last_bet if view.you else None
        return partials.bet(rules, actions, min(last_bet or rules.min_bet, max(int(seat.chips), rules.min_bet)))

    def _for_the_host(self, view: View, seat: SeatView | None, actions: tuple[str, ...]) -> str:
        others = [(s.guest, s.label, s.bot) for s in view.seats if s.guest != view.host and not s.leaving]
        in_dock = ("deal",) if seat and seat.bet is not None else ()
        offered = [action for action in actions if action in HOST_ACTIONS and action not in in_dock]
        return self._host_options[view.in_play].of(self._path, offered, others)


def _situation(view: View, seat: SeatView, actions: tuple[str, ...]) -> str:
    if seat.leaving:
        return "removed" if view.you and view.you.removed else "leaving"
    if seat.seat in view.turn and view.in_play:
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


def _match_round(view: View) -> int:
    return view.match_played + (view.phase != "finished") if view.rules.match_rounds else 0
