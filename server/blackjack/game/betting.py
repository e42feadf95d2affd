"""Bets before the deal."""

from msgspec.structs import replace

from blackjack.game import seating
from blackjack.game.chips import CHIP, to_chips, written
from blackjack.game.errors import Invalid
from blackjack.game.table import Seat, Table


def is_broke(table: Table, seat: Seat) -> bool:
    return table.rules.betting and seat.member.chips < table.rules.min_bet * CHIP


def place(table: Table, seat: Seat, amount: float | None, seed: str) -> Table:
    stake = _stake(table, seat, amount) if table.rules.betting else 0
    return table.with_seat(replace(seat, bet=stake, last_bet=stake, seed=seed, sitting_out=False))


def withdraw(table: Table, seat: Seat) -> Table:
    return table.with_seat(replace(seat, bet=None, seed=""))


def follow_with_bots(table: Table) -> Table:
    """Bots have the minimum down exactly while a person has a bet down."""
    seats = table.seats.values()
    for bot in [seat for seat in seats if seat.member.bot]:
        if not any(seat.bet is not None and not seat.member.bot for seat in seats):
            table = withdraw(table, bot)
        elif bot.bet is None:
            member = seating.rebought(table, bot.member) if is_broke(table, bot) else bot.member
            table = place(table, replace(bot, member=member), table.rules.min_bet, seed="")
    return table


def _stake(table: Table, seat: Seat, amount: float | None) -> int:
    rules, chips = table.rules, seat.member.chips
    advice = f"Bet a whole number from {rules.min_bet:,} to {min(rules.max_bet, chips // CHIP):,}."
    if amount is not None and amount * CHIP > chips:
        raise Invalid(f"You have only {written(to_chips(chips))} chips. {advice}")
    if amount is None or not rules.min_bet <= amount <= rules.max_bet or amount != int(amount):
        raise Invalid(advice)
    return int(amount) * CHIP
