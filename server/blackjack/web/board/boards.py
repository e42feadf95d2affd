"""Which parts each viewer of a table has. Those that all share are built once for each version."""

from weakref import WeakKeyDictionary

from blackjack.game.table import Table
from blackjack.game.view import View
from blackjack.live.room import Room
from blackjack.web.board import controls, felt
from blackjack.web.board.part import Parts


class Boards:
    def __init__(self) -> None:
        self._shared: WeakKeyDictionary[Room, tuple[Table, Parts]] = WeakKeyDictionary()

    def for_table(self, room: Room, view: View, name: str) -> Parts:
        """`name` is what the viewer is called, for the form that seats them."""
        seat = view.own_seat
        parts = self._for_everyone(room) | controls.for_viewer(room, view, seat, name)
        if seat:
            parts |= felt.for_seated(view, seat)
        return parts

    def for_tv(self, room: Room, view: View) -> Parts:
        return self._for_everyone(room) | felt.for_tv(view) | controls.for_tv(view)

    def _for_everyone(self, room: Room) -> Parts:
        table, parts = self._shared.get(room) or (None, {})
        if table is not room.table:
            view = room.view(None)
            built = felt.for_everyone(view) | controls.for_everyone(room, view)
            # A part that has not changed stays the same object, which each socket then passes over at a glance.
            parts = {id_: old if (old := parts.get(id_)) and old == new else new for id_, new in built.items()}
            self._shared[room] = room.table, parts
        return parts
