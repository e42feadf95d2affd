"""When one member becomes an alias of another, their chips and totals become one player's."""

from msgspec.structs import replace

from blackjack.game.room.commands import Overlap
from blackjack.game.rules.chips import CHIP
from blackjack.game.table import seating
from blackjack.game.table.state import Player, Table, without


class OverlapNeeded(Exception):
    """The command must be given again, with what the table's history says that these two have in common."""

    def __init__(self, table: Table, first: list[str], second: list[str]) -> None:
        self.table = table
        self.ids = (first, second)
        self.as_of = (first, second, table.rounds_played, table.matches_played)


def counted_once(table: Table, alias: Player, overlap: Overlap) -> Player:
    return replace(
        alias,
        rounds=alias.rounds - overlap.rounds,
        wins=alias.wins - overlap.wins,
        match_rounds=alias.match_rounds - overlap.match_rounds,
        match_score=alias.match_score - (0 if table.rules.betting else overlap.match_wins * CHIP),
        matches=alias.matches - overlap.matches,
        matches_won=alias.matches_won - overlap.matches_won,
    )


def summed(player: Player, alias: Player) -> Player:
    """All but the chips."""
    totals = ("rounds", "wins", "net", "rebuys", "match_rounds", "match_score", "matches", "matches_won")
    return replace(player, **{total: getattr(player, total) + getattr(alias, total) for total in totals})


def merge_aliases(table: Table) -> Table:
    """Between rounds."""
    for alias in table.merging:
        if player := table.player(alias):
            table = _merged(table, player)
    return replace(table, merging=())


def _merged(table: Table, alias: Player) -> Table:
    """The alias's starting chips go back, and what it won or lost since stays. Its seat stays if there is no other."""
    member = table.roster[alias.member]
    own = table.player(member.id) or replace(seating.newcomer(table, member), colour=alias.colour)
    player = replace(summed(own, alias), chips=own.chips + alias.chips - table.rules.starting_chips * CHIP)
    if player.chips < 0:
        player = player.with_rebuys(1, table.rules) if table.rules.rebuys else replace(player, chips=0)
    seat = table.seats.get(member.id) or table.seats.get(alias.member)
    table = replace(table, seats=without(table.seats, alias.member), absent=without(table.absent, alias.member))
    table = table.with_player(player)
    if seat is None:
        return table
    return seating.seated(table, replace(seat if seat.staked <= player.chips else seat.without_bet(), player=player))
