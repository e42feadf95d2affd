"""Each member's colour and picture. Those who are seated together differ in both."""

from collections import Counter
from zlib import crc32

from msgspec.structs import replace

from blackjack.game import typed
from blackjack.game.errors import Invalid, NotNow
from blackjack.game.events import Change
from blackjack.game.sentences import sentence
from blackjack.game.table import Member, Table

COLOURS = 8
PICTURES = (
    "🦊", "🐼", "🐸", "🦁", "🐙", "🦉", "🐯", "🐨", "🦄", "🐧", "🐢", "🐝",
    "🐳", "🦋", "🐱", "🐶", "🦖", "🐰", "🌵", "🍒", "🍀", "🌻", "🚀", "🎸",
)  # fmt: skip
_BOT_PICTURES = ("🤖", "👾", "🛸", "💾", "🧮", "🔋", "📡")


def for_sitting(table: Table, member: Member, wish: str = "") -> Member:
    """Keeps what a returning member had, unless somebody at the table has taken it since."""
    seated = [seat.member for seat in table.seats.values() if seat.member.guest != member.guest]
    others = [other for other in table.members() if other.guest != member.guest]
    return _differing(member, wish, seated, others)


def dressed(table: Table) -> Table:
    """Members from the first release have neither colour nor picture."""
    members = table.members()
    if all(member.picture for member in members):
        return table
    seats = dict(table.seats)
    absent = dict(table.absent)
    done = [member for member in members if member.picture]
    for guest, seat in seats.items():
        if not seat.member.picture:
            seated = [other.member for other in seats.values() if other.member.picture]
            seats[guest] = replace(seat, member=_differing(seat.member, "", seated, done))
            done.append(seats[guest].member)
    for guest in sorted(absent):
        if not absent[guest].picture:
            absent[guest] = _differing(absent[guest], "", [], done[-len(PICTURES) :])
            done.append(absent[guest])
    return replace(table, seats=seats, absent=absent)


def set_picture(table: Table, guest: str, text: str) -> Change | None:
    picture = typed.picture(text)
    member = table.member(guest)
    if member is None or member.former:
        raise NotNow(sentence("Take a seat first."))
    if member.picture == picture:
        return None
    seated = [seat.member for seat in table.seats.values() if seat.member.guest != guest]
    if guest in table.seats and _is_worn(picture, seated):
        raise Invalid(sentence("Somebody at this table has that picture. Choose another."))
    return Change(table.next_version().with_member(replace(member, picture=picture)).with_talk_edited())


def _differing(member: Member, wish: str, seated: list[Member], others: list[Member]) -> Member:
    """From the `seated` for certain, and from the `others` if there are enough looks to go round."""
    free = [colour for colour in range(COLOURS) if all(other.colour != colour for other in seated)]
    wearers = Counter(other.colour for other in others)
    colour = member.colour if member.picture and member.colour in free else min(free, key=wearers.__getitem__)
    pictures = _BOT_PICTURES if member.bot else PICTURES
    start = 0 if member.bot else crc32(member.guest.encode()) % len(pictures)
    worn = {other.picture for other in others}
    defaults = sorted(pictures[start:] + pictures[:start], key=worn.__contains__)
    picture = next(p for p in (wish, member.picture, *defaults) if p and not _is_worn(p, seated))
    return replace(member, colour=colour, picture=picture)


def _is_worn(picture: str, members: list[Member]) -> bool:
    return any(typed.plain(member.picture) == typed.plain(picture) for member in members)
