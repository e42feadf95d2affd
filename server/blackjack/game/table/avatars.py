"""Each player's colour and picture. Those who are seated together differ in both."""

from collections import Counter
from zlib import crc32

from blackjack.game.room.roster import Member
from blackjack.game.table.state import Player, Table
from blackjack.text import parsing

COLOURS = 8
PICTURES = (
    "🦊", "🐼", "🐸", "🦁", "🐙", "🦉", "🐯", "🐨", "🦄", "🐧", "🐢", "🐝",
    "🐳", "🦋", "🐱", "🐶", "🦖", "🐰", "🌵", "🍒", "🍀", "🌻", "🚀", "🎸",
)  # fmt: skip
_BOT_PICTURES = ("🤖", "👾", "🛸", "💾", "🧮", "🔋", "📡")


def colour_for(table: Table, player: Player) -> int:
    """A returning player keeps theirs, unless somebody at the table has taken it since."""
    taken = {seat.player.colour for member, seat in table.seats.items() if member != player.member}
    if table.player(player.member) and player.colour not in taken:
        return player.colour
    wearers = Counter(other.colour for other in table.players() if other.member != player.member)
    return min((colour for colour in range(COLOURS) if colour not in taken), key=wearers.__getitem__)


def picture_for(table: Table, member: Member, wish: str = "") -> str:
    """Unlike those of the seated for certain, and unlike all others if there are enough to go round."""
    pictures = _BOT_PICTURES if member.bot else PICTURES
    start = 0 if member.bot else crc32(member.guest.encode()) % len(pictures)
    worn = {other.picture for other in table.roster.held.values() if other.id != member.id}
    defaults = sorted(pictures[start:] + pictures[:start], key=worn.__contains__)
    return next(one for one in (wish, member.picture, *defaults) if one and not is_worn(table, one, besides=member))


def is_worn(table: Table, picture: str, besides: Member) -> bool:
    others = [table.roster[member] for member in table.seats if table.roster[member].id != besides.id]
    return any(parsing.plain(other.picture) == parsing.plain(picture) for other in others)
