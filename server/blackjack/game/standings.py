"""Everyone who has sat at a table, with their totals."""

from blackjack.game.chips import Chips, to_chips
from blackjack.game.table import Table
from blackjack.game.value import Value


class Standing(Value, frozen=True):
    guest: str
    name: str
    label: str
    bot: bool
    rounds: int
    wins: int
    net: Chips
    rebuys: int


class Standings(Value, frozen=True):
    rounds_played: int
    guests: tuple[Standing, ...]

    @property
    def labels(self) -> dict[str, str]:
        return {standing.guest: standing.label for standing in self.guests}


def standings_of(table: Table) -> Standings:
    """Most chips won first, then most wins."""
    ranked = sorted(table.members(), key=lambda member: (-member.net, -member.wins, member.label))
    guests = [Standing(m.guest, m.name, m.label, m.bot, m.rounds, m.wins, to_chips(m.net), m.rebuys) for m in ranked]
    return Standings(table.rounds_played, tuple(guests))
