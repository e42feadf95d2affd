"""Coming and going, and what a member takes with them."""

from collections.abc import Mapping
from itertools import chain, count
from typing import TypeVar

from msgspec.structs import replace

from blackjack.game.chips import CHIP
from blackjack.game.table import Member, Seat, Table

BOT_NAMES = ("Ada", "Blaise", "Cardano", "Dot", "Euler", "Fermat", "Gauss")

_Value = TypeVar("_Value")


def sit(table: Table, guest: str, name: str, *, bot: bool = False) -> Table:
    if seat := table.seats.get(guest):
        return table.with_seat(replace(seat, sitting_out=False, leaving=False))
    member = table.absent.get(guest) or Member(guest, "", "", table.rules.starting_chips * CHIP, bot)
    taken = {seat.number for seat in table.seats.values()}
    number = next(number for number in count(1) if number not in taken)
    seats = [*table.seats.values(), Seat(number, replace(named(table, member, name), removed=False))]
    in_order = {seat.member.guest: seat for seat in sorted(seats, key=lambda seat: seat.number)}
    return replace(table, seats=in_order, absent=_without(table.absent, guest))


def add_bot(table: Table) -> Table:
    name = next(name for name in BOT_NAMES if _bot_id(name) not in table.seats)
    return sit(table, _bot_id(name), name, bot=True)


def leave(table: Table, guest: str) -> Table:
    seat = table.seats[guest]
    if table.live_round and seat.bet is not None:
        return table.with_seat(replace(seat, leaving=True))
    return replace(table, seats=_without(table.seats, guest), absent={**table.absent, guest: seat.member})


def remove(table: Table, guest: str) -> Table:
    return leave(table.with_member(replace(table.seats[guest].member, removed=guest != table.host)), guest)


def rebought(table: Table, member: Member) -> Member:
    return replace(member, chips=member.chips + table.rules.starting_chips * CHIP, rebuys=member.rebuys + 1)


def reassign(table: Table, old: Member, seat: Seat) -> Table:
    """Makes two members one. The newcomer's own starting chips go back, and what they won or lost since stays."""
    new = seat.member
    table = replace(table, seats=_without(table.seats, old.guest), absent=_without(table.absent, old.guest))
    merged = replace(
        new,
        label=old.label if old.name == new.name else new.label,
        chips=old.chips + new.chips - table.rules.starting_chips * CHIP,
        rounds=old.rounds + new.rounds,
        wins=old.wins + new.wins,
        net=old.net + new.net,
        rebuys=old.rebuys + new.rebuys,
        match_rounds=old.match_rounds + new.match_rounds,
        match_score=old.match_score + new.match_score,
    )
    if merged.chips < 0:
        merged = rebought(table, merged)
    return table.with_seat(replace(seat, member=merged, bet=seat.bet if (seat.bet or 0) <= merged.chips else None))


def named(table: Table, member: Member, name: str) -> Member:
    if member.name == name:
        return member
    taken = {other.label.casefold() for other in table.members() if other.guest != member.guest}
    labels = chain([name], (f"{name} ({number})" for number in count(2)))
    return replace(member, name=name, label=next(label for label in labels if label.casefold() not in taken))


def _bot_id(name: str) -> str:
    return f"bot-{name.lower()}"


def _without(by_guest: Mapping[str, _Value], guest: str) -> dict[str, _Value]:
    return {other: value for other, value in by_guest.items() if other != guest}
