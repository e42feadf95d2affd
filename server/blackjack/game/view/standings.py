"""Everyone who has sat at a table, with their totals."""

from msgspec.structs import replace

from blackjack.game.room.roster import FORMER_NAME, Member
from blackjack.game.rules.chips import Chips, to_chips
from blackjack.game.table.merging import summed
from blackjack.game.table.state import Player, Table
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
    matches: int
    matches_won: int
    former: bool
    banned: bool
    colour: int
    picture: str


class Standings(Value, frozen=True):
    rounds_played: int
    guests: tuple[Standing, ...]
    match_number: int
    match_first_round: int


def standings_of(table: Table) -> Standings:
    """Most chips won first, then most wins. An alias counts towards its member."""
    players: dict[str, Player] = {}
    for player in table.players():
        member = table.roster[player.member].id
        players[member] = _together(table, players[member], player) if member in players else player
    standings = [_standing(table.roster[member], player) for member, player in players.items()]
    standings.sort(key=lambda one: (-one.net, -one.wins, one.label))
    return Standings(table.rounds_played, tuple(standings), table.match_number, table.match_first_round)


def _together(table: Table, player: Player, alias: Player) -> Player:
    """At a tournament's table both were dealt every round from its first, and a shared one counts once."""
    both = summed(player, alias)
    if not table.tournament:
        return both
    rounds = max(player.rounds, alias.rounds)
    titles = max(player.matches_won, alias.matches_won)
    return replace(both, rounds=rounds, wins=min(both.wins, rounds), matches=min(both.matches, 1), matches_won=titles)


def _standing(member: Member, player: Player) -> Standing:
    return Standing(
        guest=member.guest,
        name=member.shown_name or FORMER_NAME,
        label=member.shown_label or FORMER_NAME,
        bot=member.bot,
        rounds=player.rounds,
        wins=player.wins,
        net=to_chips(player.net),
        rebuys=player.rebuys,
        matches=player.matches,
        matches_won=player.matches_won,
        former=member.former,
        banned=member.banned,
        colour=player.colour,
        picture=member.shown_picture,
    )
