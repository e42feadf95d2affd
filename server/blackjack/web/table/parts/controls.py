"""What a guest can press at a table, and the panels beside it."""

from blackjack.game.room.commands import Action
from blackjack.game.view.fields import Message, SeatView, View, You
from blackjack.live.table_room import TableRoom
from blackjack.web.render.part import AbsentPart, Part, Parts
from blackjack.web.room.at_room import AtTable
from blackjack.web.room.parts import ClaimablePart
from blackjack.web.table.parts import dock, talk
from blackjack.web.table.parts.banner import NO_BANNER, banner_of
from blackjack.web.table.parts.guide import NO_GUIDE, GuidePart
from blackjack.web.table.parts.panels import (
    CommitmentPart,
    DoorPart,
    HelpPart,
    HostOptionsPart,
    NamePart,
    OwnOptionsPart,
    OwnTablePart,
    SideBetsPart,
)
from blackjack.web.table.parts.prompt import PromptPart, situation_at_seat, situation_without_seat

_EMPTY: Parts = {
    "banner": NO_BANNER,
    "guide": NO_GUIDE,
    "early-dock": dock.NO_EARLY_DOCK,
    "own-options": OwnOptionsPart(),
    **{part: AbsentPart(part) for part in ("host-options", "claimable", "side-bets")},
}
_OWN_OPTIONS = frozenset({"sit_out", "leave", "take_over"})
_NOT_ON_TV: Parts = {part: AbsentPart(part) for part in ("door", "rules-help", "side-bets")}


def for_everyone(room: TableRoom, view: View) -> Parts:
    """From a watcher's view."""
    rules = view.rules
    parts = _EMPTY.copy()
    parts["table-name"] = NamePart(view.code, view.name, view.tournament, view.challenge, view.daily)
    parts["commitment"] = CommitmentPart(view.commitment, view.rounds_played + 1)
    parts["messages"] = talk.MessagesPart(room.talk, not rules.talk)
    parts["prompt"] = PromptPart.of(view, "waiting")  # as most guests are, at any moment
    parts["door"] = DoorPart(view.locked, len(view.seats) >= rules.seats)
    parts["rules-help"] = HelpPart(rules, view.tournament is not None and not view.open_floor)
    if rules.offers_side_bets:
        parts["side-bets"] = SideBetsPart(rules.decks)
    return parts


def for_seated(view: View, you: You, seat: SeatView, messages: tuple[Message, ...], rounds_played: int) -> Parts:
    """What no other seat bears on."""
    parts = talk.for_viewer(messages, view)
    parts["dock"] = dock.for_seated(view, you, seat)
    parts["guide"] = GuidePart.of(view, you, seat, rounds_played)
    parts["banner"] = banner_of(view, you)
    parts["own-options"] = _own_options(view, you)
    return parts


def among_others(view: View, you: You, seat: SeatView, their_dock: Part) -> Parts:
    """The rest of what a seated guest has."""
    parts = _for_host(view, you, seat) if you.guest == view.host else {}
    parts["early-dock"] = dock.early(view, you, seat, their_dock)
    if (situation := situation_at_seat(view, you, seat)) != "waiting":
        parts["prompt"] = PromptPart.of(view, situation)
    return parts


def for_watcher(at: AtTable, view: View, name: str) -> Parts:
    """`name` is what they are called, for the form that seats them."""
    you = view.you
    parts = talk.for_viewer(at.room.talk, view)
    claimable = ClaimablePart.of(at.room, at.path, at.visit.guest)
    if claimable.people and not (view.tournament or (you and (you.claim or you.banned))):
        parts["claimable"] = claimable
    refusal = at.room.refusal(at.visit.guest, Action("sit"))
    parts["dock"] = dock.for_watcher(view, name, refusal.sentence if refusal else None, "claimable" in parts)
    parts["prompt"] = PromptPart.of(view, situation_without_seat(you))
    if you:
        parts["banner"] = banner_of(view, you)
        parts["own-options"] = _own_options(view, you)
    return parts | _for_host(view, you, None) if you and you.guest == view.host else parts


def for_tv(view: View) -> Parts:
    return _NOT_ON_TV | {"prompt": PromptPart.of(view, "television")}


def _for_host(view: View, you: You, seat: SeatView | None) -> Parts:
    if view.tournament:
        return {}
    if view.own:
        return {"host-options": OwnTablePart(view.code), "table-name": NamePart(view.code, view.name, own=True)}
    return {"host-options": HostOptionsPart.of(view, you, seat)}


def _own_options(view: View, you: You) -> OwnOptionsPart:
    if view.own:
        return OwnOptionsPart()
    lost = you.take_back if you.seat and not view.tournament else None
    opened = view.code if you.is_opener and you.guest != view.host else None
    return OwnOptionsPart(dock.among(you.actions, _OWN_OPTIONS), view.tournament is not None, opened, lost)
