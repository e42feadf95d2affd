"""What a guest can press at a table, and the panels beside it."""

from blackjack.game import offers
from blackjack.game.view import SeatView, View, You
from blackjack.live.room import Room
from blackjack.web.board import dock, talk
from blackjack.web.board.banner import NO_BANNER, ClaimablePart, HostAwayPart, banner_of
from blackjack.web.board.panels import CommitmentPart, DoorPart, HelpPart, HostOptionsPart, OwnOptionsPart, SideBetsPart
from blackjack.web.board.part import AbsentPart, Parts
from blackjack.web.board.prompt import PromptPart, situation_at_seat, situation_without_seat

_EMPTY: Parts = {
    "banner": NO_BANNER,
    "own-options": OwnOptionsPart(),
    **{part: AbsentPart(part) for part in ("host-options", "claimable", "side-bets")},
}
_NOT_ON_TV: Parts = {part: AbsentPart(part) for part in ("door", "rules-help", "side-bets")}


def for_everyone(room: Room, view: View) -> Parts:
    """From a watcher's view."""
    rules = view.rules
    parts = _EMPTY.copy()
    parts["commitment"] = CommitmentPart(view.commitment, view.rounds_played + 1)
    parts["messages"] = talk.MessagesPart(room.talk, not rules.talk)
    parts["door"] = DoorPart(view.locked, offers.is_full(room.table))
    parts["rules-help"] = HelpPart(rules, view.tournament is not None)
    if rules.offers_side_bets:
        parts["side-bets"] = SideBetsPart(rules.decks)
    return parts


def for_viewer(room: Room, view: View, seat: SeatView | None, name: str) -> Parts:
    """`name` is what the viewer is called, for the form that seats them."""
    you = view.you
    parts = talk.for_viewer(room.talk, view)
    if you and seat:
        parts["dock"] = dock.for_seated(view, you, seat)
        parts["prompt"] = PromptPart.of(view, situation_at_seat(view, you, seat))
    else:
        claimable = ClaimablePart.of(room.table, you.guest if you else None)
        if claimable.guests and not (you and you.claim):
            parts["claimable"] = claimable
        parts["dock"] = dock.for_watcher(room.table, view, name, "claimable" in parts)
        parts["prompt"] = PromptPart.of(view, situation_without_seat(you))
    if you:
        parts["banner"] = banner_of(view, you)
        parts["own-options"] = _own_options(view, you, isinstance(parts["banner"], HostAwayPart))
        if you.guest == view.host and not view.tournament:
            parts["host-options"] = HostOptionsPart.of(view, you, seat)
    return parts


def for_tv(view: View) -> Parts:
    return _NOT_ON_TV | {"prompt": PromptPart.of(view, "television")}


def _own_options(view: View, you: You, banner_offers_take_over: bool) -> OwnOptionsPart:
    own = ("sit_out", "leave") if banner_offers_take_over else ("sit_out", "leave", "take_over")
    opened = view.code if you.is_opener and you.guest != view.host else None
    return OwnOptionsPart(tuple([one for one in own if one in you.actions]), view.tournament is not None, opened)
