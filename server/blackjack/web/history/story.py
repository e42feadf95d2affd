"""A night as it is told: its podium and its awards, with names, and with links to the rounds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from blackjack.coach.judging.awards import AwardName, Sitting, Winner, awards
from blackjack.game.rules.chips import Chips
from blackjack.live.table_room import TableRoom
from blackjack.web.history.looking_back import Portrait
from blackjack.web.http.visit import Visit
from blackjack.web.render.cards import HandPart

PODIUM_PLACES = 3


class Placed(NamedTuple):
    place: int
    person: Portrait
    score: Chips


class Honoured(NamedTuple):
    person: Portrait
    winner: Winner


class Soloist(NamedTuple):
    person: Portrait
    choices: int
    right_choices: int


class Story(NamedTuple):
    podium: list[Placed]
    awards: dict[AwardName, list[Honoured]]
    hands: list[HandPart]  # the hand of the night, unless it is shared
    soloist: Soloist | None  # a guest who had no other person to outplay
    betting: bool


async def story_of(
    visit: Visit,
    guests: Mapping[str, Sequence[Sitting]],
    person_of: Callable[[str], Portrait],
    places: Iterable[Placed],
    betting: bool,
) -> Story:
    """`guests` are those who may win an award."""
    earned = awards(guests)
    named = {name: [Honoured(person_of(one.guest), one) for one in winners] for name, winners in earned.items()}
    podium = [one for one in places if one.place <= PODIUM_PLACES]
    return Story(podium, named, await _hands(visit, earned.get("hand", [])), _soloist(guests, person_of), betting)


def _soloist(guests: Mapping[str, Sequence[Sitting]], person_of: Callable[[str], Portrait]) -> Soloist | None:
    if len(guests) != 1:
        return None
    [(guest, sittings)] = guests.items()
    nights = [one.night for one in sittings]
    return Soloist(person_of(guest), sum(one.choices for one in nights), sum(one.right_choices for one in nights))


async def _hands(visit: Visit, winners: list[Winner]) -> list[HandPart]:
    if len(winners) != 1:
        return []
    [winner] = winners
    table = await visit.lobby.rooms.get(TableRoom, winner.table)
    record = (await table.rounds.numbered(winner.round)).record
    played = [one for one in record.guests if one.guest == winner.guest] if record else []
    return [HandPart.of(hand) for one in played for hand in one.hands]
