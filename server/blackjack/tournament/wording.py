"""What a tournament's hosts have typed: its description, its teams' names, and the announcement.

Each is kept like a message at a table, under a number of its own and with its writer. So it lies outside the stored
state, and goes when its writer is erased or banned.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from blackjack.game.room.state import Said
from blackjack.text.sentences import sentence
from blackjack.tournament.state import Tournament
from blackjack.tournament.terms import MOST_TEAMS

ABOUT = 1
ANNOUNCEMENT = 2
_FIRST_TEAM = 11


def text_of(tournament: Tournament, number: int) -> str:
    return next((said.text for said in tournament.talk if said.number == number), "")


def with_text(tournament: Tournament, number: int, text: str, writer: str) -> Tournament:
    """Words that stay as they were keep their writer."""
    if text == text_of(tournament, number):
        return tournament
    texts = [said for said in tournament.talk if said.number != number]
    if text:
        texts.append(Said(number, writer, text))
    return replace(tournament, talk=tuple(sorted(texts, key=lambda said: said.number)))


def team_names(tournament: Tournament) -> tuple[str, ...]:
    return tuple(
        text_of(tournament, _FIRST_TEAM + team) or str(sentence("Team %(number)s", number=team + 1))
        for team in range(tournament.teams)
    )


def with_team_names(tournament: Tournament, names: Sequence[str], writer: str) -> Tournament:
    writers = {said.text: said.member for said in tournament.talk if said.number >= _FIRST_TEAM}
    for team in range(MOST_TEAMS):
        name = names[team] if team < len(names) else ""
        tournament = with_text(tournament, _FIRST_TEAM + team, name, writers.get(name, writer))
    return replace(tournament, teams=len(names))
