"""Bets before the deal."""

from collections.abc import Mapping
from math import ceil

from msgspec.structs import replace

from blackjack.game.room.commands import Action
from blackjack.game.rules.chips import CHIP, to_chips
from blackjack.game.rules.side_bets import NO_SIDE_BETS, PAYS, SideBet, SideBets
from blackjack.game.table.state import Seat, Table
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import Choices, counted, sentence


def most(table: Table, seat: Seat) -> int:
    """The highest bet that the guest can place, in whole chips."""
    return min(table.rules.max_bet, seat.player.chips // CHIP)


def place(table: Table, seat: Seat, bet: Action) -> Table:
    if bet.spots is not None and bet.spots != 1:
        seat = replace(seat, spots=_spots(table, bet.spots))
    stake = _stake(table, seat, bet.amount) if table.rules.betting else 0
    beside = _side_bets(table, seat, stake, bet.side_bets) if bet.side_bets else NO_SIDE_BETS
    if seat.player.member in table.idle:
        table = replace(table, idle=tuple([id_ for id_ in table.idle if id_ != seat.player.member]))
    seat = replace(seat, bet=stake, side_bets=beside, seed=bet.seed or "", sitting_out=False)
    return table.with_seat(replace(seat, last_bet=stake, last_side_bets=beside, last_spots=seat.spots))


def place_for_absent(table: Table, seat: Seat) -> Table:
    """At a table that runs itself."""
    table = table.with_action_by(seat.player.member)
    return table.with_seat(replace(seat, bet=table.min_bet * CHIP, news="bet_minimum"))


def follow_with_bots(table: Table) -> Table:
    """Bots have the minimum down exactly while a person has a bet down."""
    seats = table.seats.values()
    for bot in [seat for seat in seats if seat.player.bot]:
        if not any(seat.bet is not None and not seat.player.bot for seat in seats):
            table = table.with_seat(bot.without_bet())
        elif bot.bet is None and not table.is_out(bot.player):
            table = place(table, _topped_up(table, bot), Action("bet", amount=table.min_bet))
    return table


def _topped_up(table: Table, bot: Seat) -> Seat:
    if not table.is_broke(bot.player):
        return bot
    times = ceil((table.min_bet * CHIP - bot.player.chips) / (table.rules.starting_chips * CHIP))
    return replace(bot, player=bot.player.with_rebuys(times, table.rules))


def _spots(table: Table, wanted: float) -> int:
    rules = table.rules
    if rules.spots == 1:
        raise Invalid(sentence("This table's rules allow one hand for each guest. Bet on one hand."))
    if not _is_whole_between(wanted, 1, rules.spots):
        raise Invalid(
            sentence("This table's rules allow 1 to %(most)s hands for each guest. Choose again.", most=rules.spots)
        )
    free = 1 + rules.spare_spots - sum(seat.spots - 1 for seat in table.seats.values())
    if wanted > free:
        raise Invalid(
            counted(
                "With the others' hands, there are cards for only %(num)s hand of yours this round. Play fewer hands.",
                "With the others' hands, there are cards for only %(num)s hands of yours this round. Play fewer hands.",
                free,
            )
        )
    return int(wanted)


def _stake(table: Table, seat: Seat, amount: float | None) -> int:
    limits = {"least": table.min_bet, "most": most(table, seat)}
    if amount is not None and amount * CHIP > seat.player.chips:
        raise Invalid(
            counted(
                "You have only %(num)s chip. Bet a whole number from %(least)s to %(most)s.",
                "You have only %(num)s chips. Bet a whole number from %(least)s to %(most)s.",
                to_chips(seat.player.chips),
                **limits,
            )
        )
    if amount is None or not _is_whole_between(amount, **limits):
        raise Invalid(sentence("Bet a whole number from %(least)s to %(most)s.", **limits))
    if amount * seat.spots * CHIP > seat.player.chips:
        raise Invalid(
            counted(
                "You have only %(num)s chip, and these hands need %(total)s. Bet less, or play fewer hands.",
                "You have only %(num)s chips, and these hands need %(total)s. Bet less, or play fewer hands.",
                to_chips(seat.player.chips),
                total=int(amount) * seat.spots,
            )
        )
    return int(amount) * CHIP


def _side_bets(table: Table, seat: Seat, stake: int, amounts: Mapping[str, float]) -> SideBets:
    if not table.rules.offers_side_bets:
        raise Invalid(sentence("This table has no side bets. Bet without them."))
    if not amounts.keys() <= PAYS.keys():
        raise Invalid(sentence("There is no such side bet. Choose %(names)s.", names=Choices(tuple(PAYS))))
    if not all(_is_whole_between(amount, 1, stake // CHIP) for amount in amounts.values()):
        raise Invalid(sentence("A side bet is a whole number from 1 up to your bet of %(bet)s.", bet=stake // CHIP))
    placed = SideBets(**{name: SideBet(int(amount)) for name, amount in amounts.items()})
    if stake * seat.spots + placed.staked * CHIP > seat.player.chips:
        raise Invalid(
            counted(
                "You have only %(num)s chip. Lower your bet or your side bets.",
                "You have only %(num)s chips. Lower your bet or your side bets.",
                to_chips(seat.player.chips),
            )
        )
    return placed


def _is_whole_between(amount: float, least: int, most: int) -> bool:
    return least <= amount <= most and amount == int(amount)
