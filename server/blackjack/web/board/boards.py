"""Which parts each viewer of a table has, and which of them a change has touched.

Most changes are one guest's bet or move. They leave the table's *setting* alone, and with it nearly every part.
"""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from blackjack.game.table import Table
from blackjack.game.view import View
from blackjack.live.room import Room
from blackjack.web.board import controls, felt
from blackjack.web.board.part import Parts, changed
from blackjack.web.board.prompt import PromptPart


class Shared(NamedTuple):
    """What all viewers of one version have, unless a part of their own takes its place."""

    table: Table
    view: View
    setting: View  # the same object for as long as it is equal
    parts: Parts
    before: Parts
    news: Parts  # where `parts` differ from `before`


class Boards:
    def __init__(self) -> None:
        self._shared: WeakKeyDictionary[Room, Shared] = WeakKeyDictionary()

    def for_table(self, room: Room, view: View, name: str) -> Parts:
        """`name` is what the viewer is called, for the form that seats them."""
        return Follower(self, room).news(view, name)

    def for_tv(self, room: Room, view: View) -> Parts:
        return Follower(self, room, tv=True).news(view)

    def shared(self, room: Room) -> Shared:
        shared = self._shared.get(room)
        if shared is None or shared.table is not room.table:
            shared = self._shared[room] = _next_shared(room, shared)
        return shared


class Follower:
    """One viewer's board over time."""

    def __init__(self, boards: Boards, room: Room, tv: bool = False) -> None:
        self._boards = boards
        self._room = room
        self._tv = tv
        self._shared: Parts = {}
        self._own: Parts = {}
        self._own_facts: object = None

    def news(self, view: View, name: str = "") -> Parts:
        """All parts at first, and then those that have changed since it was last asked."""
        shared = self._boards.shared(self._room)
        own = self._own_parts(view, shared.setting, name)
        if shared.before is self._shared:
            news = self._after_one_version(shared, own)
        else:
            news = changed(self._shared | self._own, shared.parts | own)
        self._shared = shared.parts
        self._own = own
        return news

    def _after_one_version(self, shared: Shared, own: Parts) -> Parts:
        news = shared.news.copy()
        for id_ in news.keys() & own.keys():
            del news[id_]
        if own is not self._own:
            news |= changed(self._own, own)
            for id_ in self._own.keys() - own.keys():
                news[id_] = shared.parts[id_]
        return news

    def _own_parts(self, view: View, setting: View, name: str) -> Parts:
        if self._tv:
            return felt.for_tv(view) | controls.for_tv(view)
        seat = view.own_seat
        facts = seat and (setting, view.you, seat, seat.seat in view.turn)
        if facts and facts == self._own_facts and isinstance(prompt := self._own["prompt"], PromptPart):
            now = prompt.after_a_move(view)
            return self._own if now == prompt else self._own | {"prompt": now}
        self._own_facts = facts
        parts = controls.for_viewer(self._room, view, seat, name)
        return parts | felt.for_seated(view, seat) if seat else parts


def _next_shared(room: Room, last: Shared | None) -> Shared:
    view = room.view(None)
    setting = _setting(view)
    if last and last.setting == setting:
        setting = last.setting
        built = felt.after_a_move(last.view, view)
    else:
        built = felt.for_everyone(view) | controls.for_everyone(room, view)
    before = last.parts if last else {}
    news = changed(before, built)
    return Shared(room.table, view, setting, before | news, before, news)


def _setting(view: View) -> View:
    """A view without what a bet or a move changes. Of its seats, only who sits there is left."""
    guests = [(one.seat, one.guest, one.label, one.bot, one.colour, one.picture, one.leaving) for one in view.seats]
    return replace(view, version=0, turn=(), seconds_left=None, shoe=None, seats=guests)
