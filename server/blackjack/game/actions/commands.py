"""The one way into the game: a table and a guest's request give the next table, or a refusal."""

from typing import Literal

from msgspec.structs import replace

from blackjack.game.actions import counting, hosting, playing, seats, talk
from blackjack.game.actions.situation import at_table
from blackjack.game.room import claims, moderation
from blackjack.game.room.commands import OWN_ROOM, Action, Command, Commands, Request
from blackjack.game.room.state import Change, Moment
from blackjack.game.table import avatars, flow
from blackjack.game.table.following import follow_members
from blackjack.game.table.state import Table

ActionName = Literal[
    "sit", "leave", "bet", "withdraw", "rebuy", "sit_out", "resume", "rematch", "take_over",
    "insure", "decline", "hit", "stand", "double", "split", "surrender",
    "deal", "pause", "lock", "unlock", "add_bot", "finish", "remove", "hand_over", "reassign", "set_rules",
]  # fmt: skip


class TableAction(Action, frozen=True):
    action: ActionName


def _set_picture(table: Table, request: Request, now: float) -> Table | None:
    """Unless another seated guest has it."""
    member = table.roster.held.get(request.guest)
    if member and table.seat_of(request.guest) and avatars.is_worn(table, request.text, besides=member):
        return None
    return moderation.set_picture(table, request, now)


def _carry_on(before: Table, table: Table, request: Request, moment: Moment) -> Change[Table]:
    if table.roster is not before.roster:
        table = follow_members(before.roster, table, request.overlap)
    if table.host != before.host and not table.is_host(request.guest) and (seat := table.seats.get(table.host)):
        table = table.with_seat(replace(seat, news=seat.news if seat.news == "inherited" else "made_host"))
    return flow.advance(table, moment)


TABLE = Commands(
    actions=playing.COMMANDS | seats.COMMANDS | hosting.COMMANDS,
    others={
        **talk.COMMANDS,
        **counting.COMMANDS,
        **claims.COMMANDS,
        **moderation.COMMANDS,
        "close_season": hosting.CLOSE_SEASON,
        "set_picture": Command(OWN_ROOM, does=_set_picture, quiet=True),
    },
    situation=at_table,
    carry_on=_carry_on,
)
