"""Coming and going, and what a member takes with them."""

from collections.abc import Iterable
from itertools import chain, count

from msgspec.structs import replace

from blackjack.game import looks, typed
from blackjack.game.chips import CHIP
from blackjack.game.merging import NO_OVERLAP, Overlap, handed_on, merged
from blackjack.game.table import Member, Seat, Table, without

BOT_NAMES = ("Ada", "Blaise", "Cardano", "Dot", "Euler", "Fermat", "Gauss")


def sit(table: Table, guest: str, name: str, *, bot: bool = False, picture: str = "") -> Table:
    """Without a name, a returning member keeps the one that they had here."""
    if table.has_no_host and not bot:
        table = replace(table, host=guest)
    if seat := table.seats.get(guest):
        return back(table, seat)
    member = table.absent.get(guest) or newcomer(table, guest, bot=bot)
    member = named(table, member, name or member.name)
    return seated(table, Seat(free_seat(table), member), picture)


def back(table: Table, seat: Seat) -> Table:
    """At a table that runs itself, the bet that was made for them is theirs to make again."""
    if table.tournament and seat.sitting_out and not table.live_round:
        seat = seat.without_bet()
        table = table if table.turn else replace(table, clocks={})
    return table.with_seat(replace(seat, sitting_out=False, leaving=False, missed_clocks=0))


def newcomer(table: Table, guest: str, *, bot: bool = False) -> Member:
    return Member(guest, "", "", table.rules.starting_chips * CHIP, bot)


def free_seat(table: Table) -> int:
    taken = {seat.number for seat in table.seats.values()}
    return next(number for number in count(1) if number not in taken)


def is_full(table: Table) -> bool:
    return len(table.seats) >= table.rules.seats


def seated(table: Table, seat: Seat, picture: str = "") -> Table:
    guest = seat.member.guest
    member = looks.for_sitting(table, replace(seat.member, removed=False), picture)
    seats = [*without(table.seats, guest).values(), replace(seat, member=member)]
    return replace(
        table.with_talk_edited(),
        seats={seat.member.guest: seat for seat in sorted(seats, key=lambda seat: seat.number)},
        absent=without(table.absent, guest),
        reassigned=without(table.reassigned, guest),
        unseated_heirs=tuple(heir for heir in table.unseated_heirs if heir != guest),
    )


def add_bot(table: Table) -> Table:
    name = next(name for name in BOT_NAMES if _bot_id(name) not in table.seats)
    return sit(table, _bot_id(name), name, bot=True)


def leave(table: Table, guest: str) -> Table:
    seat = table.seats[guest]
    if table.live_round and seat.bet is not None:
        return table.with_seat(replace(seat, leaving=True))
    return replace(table, seats=without(table.seats, guest), absent={**table.absent, guest: seat.member})


def remove(table: Table, guest: str) -> Table:
    return leave(table.with_member(replace(table.seats[guest].member, removed=guest != table.host)), guest)


def rebought(table: Table, member: Member) -> Member:
    return member.with_rebuys(1, table.rules)


def reassign(table: Table, old: Member, seat: Seat, overlap: Overlap = NO_OVERLAP) -> Table:
    """Makes two members one, in the newcomer's seat."""
    member = merged(table, old, seat.member, overlap)
    return inherited(handed_on(table, old.guest, member), seat, member)


def inherited(table: Table, seat: Seat, member: Member) -> Table:
    seat = seat if seat.staked <= member.chips else seat.without_bet()
    return seated(table, replace(seat, member=member, news="inherited"))


def named(table: Table, member: Member, name: str) -> Member:
    if member.name == name:
        return member
    taken = [other.label for other in table.members() if other.guest != member.guest]
    return replace(member, name=name, label=free_label(name, taken))


def free_label(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if it looks like one of those."""
    looks_taken = set(map(typed.likeness, taken))
    labels = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(label for label in labels if typed.likeness(label) not in looks_taken)


def _bot_id(name: str) -> str:
    return f"bot-{name.lower()}"
