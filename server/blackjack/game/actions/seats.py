"""Sitting down and leaving, and what any seated guest may do so that nobody is stuck."""

from msgspec.structs import replace

from blackjack.game.actions.hosting import hand_over
from blackjack.game.actions.situation import (
    LEAVING,
    SEATED,
    SEATED_BY_TOURNAMENT,
    STILL_OPEN,
    AtTable,
    TableCommand,
    own_seat,
)
from blackjack.game.room.claims import BANNED
from blackjack.game.room.commands import FOR_ONE, HOST, OWN_ROOM, Command, Need, Request, RoomNeed
from blackjack.game.table import match, seating
from blackjack.game.table.state import Table
from blackjack.text.sentences import Sentence, sentence

_SEATED_ALREADY = sentence("You have a seat already.")
_LOCKED = sentence("This table is locked. Ask the host to unlock it; until then you can watch.")
_FULL = sentence("Every seat is taken. Watch until one is free, or host a table of your own.")
_NO_RESUMING = sentence("Only a seated guest or the host can resume, and only while the table is paused.")
_NO_REMATCH = sentence("A seated guest or the host can start a rematch once the match is over.")


def _why_not_sit(at: AtTable) -> Sentence | None:
    table, member = at.room, at.member
    if at.seat:
        return None if at.seat.sitting_out else _SEATED_ALREADY
    if member and at.taken_seat:
        return LEAVING if member.removed or table.tournament else None
    if table.tournament:
        return SEATED_BY_TOURNAMENT
    if table.own and at.guest != table.owner:
        return FOR_ONE
    if member and member.banned:
        return BANNED
    is_expected = member and not member.removed and (table.has_played(member) or member.id == table.opener)
    if table.locked and not (at.is_host or is_expected):
        return _LOCKED
    return _FULL if table.is_full else None


def _sit(table: Table, request: Request, _: float) -> Table:
    if seat := table.seat_of(request.guest):
        return seating.back(table, seat)
    member = table.roster.member_for(request.guest)
    if request.text or not table.own:
        member = table.roster.named(member, request.name_for(member))
    return seating.sit(table, member, request.profile.picture).with_action_by(member.id)


def _leave(table: Table, request: Request, now: float) -> Table:
    """A host may name who takes over."""
    if request.action.guest and table.is_host(request.guest) and not table.tournament:
        table = hand_over(table, request, now)
    return seating.leave(table, own_seat(table, request).player.member)


def _has_a_say(at: AtTable) -> bool:
    return at.is_host or at.seat is not None


def _may_take_over(at: AtTable) -> bool:
    table = at.room
    if at.is_host or table.is_opener(at.guest):
        return not at.is_host
    return at.seat is not None and not at.seat.player.bot and table.lacks_its_host(at.now)


COMMANDS: dict[str, TableCommand] = {
    "sit": Command(
        STILL_OPEN,
        Need(lambda at: not _why_not_sit(at), lambda at: _why_not_sit(at) or _FULL),
        does=_sit,
        uses_profile=True,
    ),
    "sit_out": Command(
        STILL_OPEN,
        OWN_ROOM._replace(holds=lambda table: not table.bets_for_absent),
        SEATED,
        Need(lambda at: at.seat and not at.seat.sitting_out, sentence("You are sitting out already.")),
        Need(lambda at: not at.has_bet, sentence("You can sit out once you have no bet down.")),
        does=lambda table, request, _: table.with_seat(replace(own_seat(table, request), sitting_out=True)),
    ),
    "leave": Command(STILL_OPEN, SEATED, does=_leave),
    "resume": Command(
        OWN_ROOM,
        RoomNeed(lambda table: table.paused, _NO_RESUMING),
        Need(_has_a_say, _NO_RESUMING),
        does=lambda table, *_: replace(table, paused=False),
    ),
    "rematch": Command(
        HOST._replace(holds=lambda at: at.is_host or at.action.rules is None),
        OWN_ROOM,
        RoomNeed(lambda table: table.finished, _NO_REMATCH),
        Need(_has_a_say, _NO_REMATCH),
        does=lambda table, request, _: match.rematch(table, request.action.rules),
    ),
    "take_over": Command(
        OWN_ROOM,
        Need(
            _may_take_over,
            sentence("A seated guest can take over when the host is away, or after two quiet minutes."),
        ),
        does=lambda table, request, _: replace(table, host=table.roster.held[request.guest].id),
    ),
}
