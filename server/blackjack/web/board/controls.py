"""What a guest can press at a table, and the panels beside it."""

from blackjack.game import offers
from blackjack.game.actions import HOST_ACTIONS
from blackjack.game.table import Message
from blackjack.game.view import SeatView, View
from blackjack.live.room import Room
from blackjack.web.board.dock import JoinPart, dock_of
from blackjack.web.board.part import AbsentPart, Part, Parts
from blackjack.web.board.prompt import PromptPart, situation_of

_NO_HOST_OPTIONS = AbsentPart("host-options")


class CommitmentPart(Part, frozen=True):
    template = "board/commitment.html"
    digest: str
    round: int


class MessagesPart(Part, frozen=True):
    template = "board/messages.html"
    talk: tuple[Message, ...]


class TalkFormPart(Part, frozen=True):
    template = "board/talk_form.html"
    may_talk: bool


class OwnOptionsPart(Part, frozen=True):
    template = "board/own_options.html"
    actions: tuple[str, ...]


class HostOptionsPart(Part, frozen=True):
    template = "board/host_options.html"
    code: str
    actions: tuple[str, ...]
    others: tuple[tuple[str, str, bool], ...]


def for_everyone(room: Room, view: View) -> Parts:
    """From a watcher's view."""
    return {
        "commitment": CommitmentPart(view.commitment, view.rounds_played + 1),
        "messages": MessagesPart(room.talk),
        "host-options": _NO_HOST_OPTIONS,
    }


def for_viewer(room: Room, view: View, seat: SeatView | None, name: str) -> Parts:
    """`name` is what the viewer is called, for the form that seats them."""
    you = view.you
    actions = you.actions if you else ()
    if seat is None:
        dock: Part = JoinPart(name, offers.seat_refusal(room.table, you.guest if you else None), actions)
    else:
        dock = dock_of(view, seat, actions)
    parts = {
        "dock": dock,
        "prompt": PromptPart.of(view, situation_of(view, seat, actions)),
        "own-options": OwnOptionsPart(tuple([own for own in ("sit_out", "leave", "take_over") if own in actions])),
        "talk-form": TalkFormPart(you is not None and you.may_talk),
    }
    if you and you.guest == view.host:
        parts["host-options"] = _for_the_host(view, seat, actions)
    return parts


def for_tv(view: View) -> Parts:
    return {"prompt": PromptPart.of(view, "television")}


def _for_the_host(view: View, seat: SeatView | None, actions: tuple[str, ...]) -> HostOptionsPart:
    others = [(one.guest, one.label, one.bot) for one in view.seats if one.guest != view.host and not one.leaving]
    in_dock = ("deal",) if seat and seat.bet is not None else ()
    offered = [action for action in actions if action in HOST_ACTIONS and action not in in_dock]
    return HostOptionsPart(view.code, tuple(offered), tuple(others))
