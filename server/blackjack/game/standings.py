"""Everyone who has sat at a table, with their totals."""

from blackjack.game.chips import Chips, to_chips
from blackjack.game.table import Member, Table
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
    matches: int = 0
    matches_won: int = 0
    former: bool = False
    banned: bool = False
    colour: int = 0
    picture: str = ""


class Standings(Value, frozen=True):
    rounds_played: int
    guests: tuple[Standing, ...]
    match_number: int = 1
    match_first_round: int = 1

    @property
    def labels(self) -> dict[str, str]:
        return {standing.guest: standing.label for standing in self.guests}

    @property
    def former(self) -> frozenset[str]:
        return frozenset(standing.guest for standing in self.guests if standing.former)


def standings_of(table: Table) -> Standings:
    """Most chips won first, then most wins."""
    ranked = sorted(table.members(), key=lambda member: (-member.net, -member.wins, member.shown_label))
    return Standings(table.rounds_played, tuple(map(standing_of, ranked)), table.match_number, table.match_first_round)


def standing_of(member: Member) -> Standing:
    return Standing(
        guest=member.guest,
        name=member.shown_name,
        label=member.shown_label,
        bot=member.bot,
        rounds=member.rounds,
        wins=member.wins,
        net=to_chips(member.net),
        rebuys=member.rebuys,
        matches=member.matches,
        matches_won=member.matches_won,
        former=member.former,
        banned=member.banned,
        colour=member.colour,
        picture=member.shown_picture,
    )
