"""Who is in which team. A team is known by its position in the host's list."""

from collections import Counter

from msgspec.structs import replace

from blackjack.text import parsing
from blackjack.text.refusals import Invalid
from blackjack.text.sentences import sentence
from blackjack.tournament import wording
from blackjack.tournament.state import Tournament


def called(tournament: Tournament, name: str) -> int | None:
    names = [parsing.likeness(one) for one in wording.team_names(tournament)]
    wanted = parsing.likeness(name.strip())
    return names.index(wanted) if wanted in names else None


def picked(tournament: Tournament, name: str) -> int:
    if (team := called(tournament, name)) is not None:
        return team
    if tournament.teams:
        raise Invalid(sentence("There is no such team. Choose one of this tournament's teams."))
    raise Invalid(sentence("This tournament has no teams. Enter without one."))


def smallest(tournament: Tournament) -> int | None:
    sizes = Counter(entrant.team for entrant in tournament.entrants.values() if entrant.present or entrant.keeps_place)
    return min(range(tournament.teams), key=sizes.__getitem__, default=None)


def with_teams(tournament: Tournament, names: tuple[str, ...]) -> Tournament:
    """A team that stays, or only gets another name, keeps its members. The others are put in the smallest."""
    old = wording.team_names(tournament)
    if names == old:
        return tournament
    tournament = wording.with_team_names(tournament, names, tournament.host)
    kept = {team: called(tournament, name) for team, name in enumerate(old)}
    if len(names) == len(old):
        renamed = (team for team in range(len(names)) if team not in kept.values())
        kept = {team: next(renamed) if new is None else new for team, new in kept.items()}
    for entrant in tournament.entrants.values():  # also one who was removed, and may be let in again
        tournament = tournament.with_entrant(
            replace(entrant, team=None if entrant.team is None else kept[entrant.team])
        )
    for entrant in tournament.present:
        if entrant.team is None:
            tournament = tournament.with_entrant(replace(entrant, team=smallest(tournament)))
    return tournament
