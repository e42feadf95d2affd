"""Which parts each viewer of a table has. What they share is made once for each version."""

from collections.abc import Sequence

from msgspec.structs import replace

from blackjack.game.memo import Memo
from blackjack.game.view.fields import Message, SeatView, ShoeView, View, You
from blackjack.live.room import Watchers
from blackjack.live.table_room import TableRoom
from blackjack.web.challenge.attempt import HostsCue, for_attempt
from blackjack.web.http.bodies import action_from, read_form
from blackjack.web.render.part import NOTHING_SHARED, Parts, SharedParts
from blackjack.web.room.at_room import AtTable
from blackjack.web.sockets.board import Scene, Screen, TimeLeft
from blackjack.web.table.parts import controls, felt
from blackjack.web.tournament.following import Strip

_NO_SHOE = ShoeView(0, 0, reshuffled=False)


class _Table:
    """What is kept of one table between its versions."""

    def __init__(self) -> None:
        self._version = 0
        self._shared = NOTHING_SHARED
        self._memo = Memo()

    def for_everyone(self, room: TableRoom, version: int) -> SharedParts:
        if self._version != version:
            view = room.view(None)
            parts = felt.for_everyone(view, self._memo) | controls.for_everyone(room, view)
            self._shared = SharedParts(parts, self._shared.parts)
            self._version = view.version
        return self._shared


def big_screen(room: TableRoom) -> Scene:
    view = room.view(None)
    return _scene(view, felt.for_tv(view) | controls.for_tv(view), room.kept(_Table).for_everyone(room, view.version))


class TableScreen(Screen):
    at: AtTable

    def __init__(self, at: AtTable, name: str, strip: Strip | HostsCue | None) -> None:
        """`name` is what the viewer is called, for the form that seats them."""
        super().__init__(at)
        self._name = name
        self._strip = strip
        self._table = at.room.kept(_Table)
        self._memo = Memo()
        self._shown: object = None
        self._parts: Parts = {}

    @classmethod
    async def of(cls, at: AtTable, typed_name: str = "") -> "TableScreen":
        view = at.room.view(None)
        strip: Strip | HostsCue | None = None
        if view.tournament:
            strip = await Strip.of(at.visit, view.tournament, at.code)
        elif view.challenge and not view.daily:
            strip = await HostsCue.of(at.visit, view.challenge)
        return cls(at, await at.name_to_offer(typed_name), strip)

    def watched(self) -> Sequence[Watchers]:
        return [self.at.room.watchers, *([self._strip.watchers] if self._strip else [])]

    def scene(self) -> Scene:
        view = self.at.room.view(self.at.visit.guest)
        strip = self._strip and self._strip.parts()
        if (shown := (view.version, view.you, strip)) != self._shown:  # otherwise this is a heartbeat
            self._shown = shown
            self._parts = self._parts_of(view) | strip if strip else self._parts_of(view)
        return _scene(view, self._parts, self._table.for_everyone(self.at.room, view.version))

    async def act(self, form: bytes) -> None:
        await self.at.act(action_from(read_form(form)))

    def _parts_of(self, view: View) -> Parts:
        room, you, seat = self.at.room, view.you, view.own_seat
        if you and seat:
            if not seat.former:
                self._name = seat.name
            own = self._memo.of("own", _own, _alone(view, seat), you, room.talk, room.rounds_played_by(you.guest))
            parts = self._memo.of("all", _joined, own, controls.among_others(view, you, seat, own["dock"]))
        else:
            parts = controls.for_watcher(self.at, view, self._name)
        return parts | for_attempt(view, view.challenge) if view.challenge else parts


class BigScreen(Screen):
    def scene(self) -> Scene:
        return big_screen(self.at.room)


def _alone(view: View, seat: SeatView) -> View:
    """As if nobody else sat there. Most moves leave that as it was, and so all that is drawn from it."""
    turn = (seat.seat,) if seat.seat in view.turn else ()
    return replace(view, seats=(seat,), turn=turn, version=0, shoe=_NO_SHOE, seconds_left=None, match_seconds_left=None)


def _own(alone: View, you: You, talk: tuple[Message, ...], rounds_played: int) -> Parts:
    (seat,) = alone.seats
    return controls.for_seated(alone, you, seat, talk, rounds_played) | felt.for_seated(alone, seat)


def _joined(own: Parts, among_others: Parts) -> Parts:
    """Through a memo it stays the same object, which a board need not look through for news."""
    return own | among_others


def _scene(view: View, own: Parts, shared: SharedParts) -> Scene:
    is_live = view.in_play or view.seconds_left is not None
    decision = view.you.decision if view.you else None
    left = _time_left(view) if view.rules.match_minutes else None
    return Scene(own, view.version, view.seconds_left, is_live, view.round_on_felt, decision, shared, left)


def _time_left(view: View) -> TimeLeft | None:
    """Until its first deal, a timed match shows its whole length."""
    if view.match_seconds_left is not None:
        return TimeLeft(view.match_seconds_left, view.ends_at is not None)
    return None if view.phase == "finished" else TimeLeft(view.rules.match_minutes * 60, False)
