"""Coming and going."""

from itertools import count

from msgspec.structs import replace

from blackjack.game.room.roster import Member
from blackjack.game.rules.chips import CHIP
from blackjack.game.table import avatars
from blackjack.game.table.state import Player, Seat, Table, without

BOT_NAMES = ("Ada", "Blaise", "Cardano", "Dot", "Euler", "Fermat", "Gauss")


def sit(table: Table, member: Member, picture: str = "") -> Table:
    """In the lowest free seat. A table whose host was erased goes to whoever sits down next."""
    table = table.with_members(replace(member, removed=False, picture=avatars.picture_for(table, member, picture)))
    if table.roster[table.host].erased and not member.bot:
        table = replace(table, host=member.id)
    return seated(table, Seat(lowest_free(table), table.absent.get(member.id) or newcomer(table, member)))


def lowest_free(table: Table) -> int:
    taken = {seat.number for seat in table.seats.values()}
    return next(number for number in count(1) if number not in taken)


def newcomer(table: Table, member: Member) -> Player:
    return Player(member.id, table.rules.starting_chips * CHIP, member.bot)


def seated(table: Table, seat: Seat) -> Table:
    player = replace(seat.player, colour=avatars.colour_for(table, seat.player))
    seats = [*without(table.seats, player.member).values(), replace(seat, player=player)]
    return replace(
        table,
        seats={seat.player.member: seat for seat in sorted(seats, key=lambda seat: seat.number)},
        absent=without(table.absent, player.member),
        unseated_heirs=tuple(heir for heir in table.unseated_heirs if heir != player.member),
    )


def back(table: Table, seat: Seat) -> Table:
    """At a table that runs itself, the bet that was made for them is theirs to make again."""
    if table.bets_for_absent and seat.sitting_out and not table.live_round:
        seat = seat.without_bet()
        table = table if table.turn else replace(table, clocks={})
    return table.with_seat(replace(seat, sitting_out=False, leaving=False, missed_clocks=0))


def add_bot(table: Table) -> Table:
    name = next(name for name in BOT_NAMES if table.seat_of(f"bot-{name.lower()}") is None)
    bot = replace(table.roster.member_for(f"bot-{name.lower()}"), bot=True)
    return sit(table, table.roster.named(bot, name))


def leave(table: Table, member: str) -> Table:
    seat = table.seats[member]
    if table.live_round and seat.bet is not None:
        return table.with_seat(replace(seat, leaving=True))
    return replace(table, seats=without(table.seats, member), absent={**table.absent, member: seat.player})
