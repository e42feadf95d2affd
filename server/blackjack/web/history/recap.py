"""The night as a story and in charts: all of a table's rounds, tonight's, one season's or one match's."""

from itertools import chain, zip_longest
from typing import NamedTuple

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.coach.judging.awards import Sitting
from blackjack.coach.judging.recap import Night, Place, Recap, step_of
from blackjack.game.round import verify
from blackjack.game.rules.chips import to_chips
from blackjack.game.table.match import Match
from blackjack.game.view.standings import Standings
from blackjack.live.counting import right_by_the_count
from blackjack.web.history.looking_back import People, Person, ShownRound
from blackjack.web.history.story import Placed, Story, story_of
from blackjack.web.http.cancel_on_disconnect import while_connected
from blackjack.web.room.at_room import AtTable, BrowserAtTable

MATCHES_OFFERED = 4
JUDGED_BY_THE_COUNT = 300  # mistakes, shared among the guests
LONG_HISTORY = 1000  # rounds at a shared table, beyond which a few more excuses change little and only delay the page
JUDGED_IN_A_LONG_HISTORY = 42

router = APIRouter(include_in_schema=False)


class Span(NamedTuple):
    first: int
    last: int


class Player(NamedTuple):
    guest: str
    person: Person
    night: Night
    mistake_step: int | None

    @property
    def accuracy(self) -> float:
        """Rounded down, so that only faultless play shows 100%."""
        return 100 * self.night.right_choices // self.night.choices / 100


@router.get("/t/{code}/recap")
async def recap_page(
    at: BrowserAtTable, match: int | None = None, season: int | None = None, tonight: bool = False
) -> Response:
    at.visit.count_odds()
    standings = at.room.standings
    people = People(standings)
    season = season if match is None else None
    tonight = tonight and match is None and season is None
    span = await _span(at, standings, match, season, tonight)
    stretches = await at.room.rounds.stretches(*span)
    betting = any(stretch.rules.betting for stretch in stretches)
    recap = story = last_round = None
    if stretches:
        starts = await at.room.rounds.match_starts(*span)
        recap = await while_connected(at.visit.connection, at.visit.site.coach.recap_of(stretches, starts))
        recap = await while_connected(at.visit.connection, _with_excuses(at, span, recap))
        story = await _story(at, standings, span, recap, betting)
        last_round = ShownRound.of(await at.room.rounds.numbered(span.last)).record
    seasons = at.room.seasons.count
    return at.page(
        "history/recap.html",
        standings=standings,
        recap=recap,
        story=story,
        ended_at=last_round.finished_at if last_round else None,
        players=await _players(at, people, recap) if recap else [],
        betting=betting,
        counts_hands=not all(stretch.rules.betting for stretch in stretches),
        span=span,
        match=match,
        season=season,
        tonight=tonight,
        matches=_matches_offered(standings, match),
        seasons=sorted({seasons, season or seasons}, reverse=True) if seasons > 1 or season else [],
    )


async def _with_excuses(at: AtTable, span: Span, recap: Recap) -> Recap:
    """As the replays give them. The mistake that is named as a guest's costliest is always judged."""
    view = at.room.view(None)
    if view.challenge:  # its score judges from a full shoe, and the two should agree
        return recap
    is_long = span.last - span.first >= LONG_HISTORY and not view.own
    in_turns = chain.from_iterable(zip_longest(*(night.close_calls_first for night in recap.nights.values())))
    places = [place for place in in_turns if place][: JUDGED_IN_A_LONG_HISTORY if is_long else JUDGED_BY_THE_COUNT]
    judged: set[Place] = set()
    excused: set[Place] = set()
    nights = recap.nights
    while places:
        excused |= await right_by_the_count(at.visit.site.coach, at.room.rounds, places)
        judged.update(places)
        nights = {guest: night.excusing(excused) for guest, night in recap.nights.items()}
        places = [one.mistake.place for one in nights.values() if one.mistake and one.mistake.place not in judged]
    return recap._replace(nights=nights)


async def _span(at: AtTable, standings: Standings, match: int | None, season: int | None, tonight: bool) -> Span:
    played = standings.rounds_played
    if season is not None:
        found = await at.room.seasons.numbered(season)
        return Span(found.first_round, found.last_round)
    if match is None:
        return Span(await at.room.rounds.tonight() if tonight else 1, played)
    if match == standings.match_number and at.room.view(None).phase != "finished":
        return Span(standings.match_first_round, played)
    kept = await at.room.seasons.match(match)
    return Span(kept.first_round, kept.last_round)


async def _story(at: AtTable, standings: Standings, span: Span, recap: Recap, betting: bool) -> Story:
    """Bots may stand on the podium, as they do at the table, but win no award."""
    people = People(standings)
    listed = [one for one in standings.guests if one.guest in recap.nights and not one.banned]
    guests = {one.guest: [Sitting(at.code, recap.nights[one.guest])] for one in listed if not one.bot}
    if kept := await _match_of(at, span):
        places = [Placed(place.place, people.of(place.guest, place.label), place.score) for place in kept.podium]
    else:
        nights = [(people.of(one.guest), recap.nights[one.guest]) for one in listed]
        scored = [(person, to_chips(night.result) if betting else night.wins) for person, night in nights]
        scored.sort(key=lambda pair: -pair[1])
        scores = [score for _, score in scored]
        places = [Placed(scores.index(score) + 1, person, score) for person, score in scored]
    return await story_of(at.visit, guests, people.of, places, betting)


async def _match_of(at: AtTable, span: Span) -> Match | None:
    """The finished match that had just these rounds, whose podium then is the story's."""
    number = (await at.room.rounds.match_numbers(span.last, span.last)).get(span.last, 0)
    found = await at.room.seasons.matches(number + 1, limit=1)
    return next((one for one in found if (one.first_round, one.last_round) == span), None)


def _matches_offered(standings: Standings, chosen: int | None) -> list[int]:
    """The latest few that have a round; the season's page leads to the others."""
    has_begun = standings.match_first_round <= standings.rounds_played
    latest = standings.match_number if has_begun else standings.match_number - 1
    offered = set(range(max(latest - MATCHES_OFFERED, 0) + 1, latest + 1))
    return sorted(offered | {chosen} if chosen else offered, reverse=True)


async def _players(at: AtTable, people: People, recap: Recap) -> list[Player]:
    best_first = sorted(recap.nights.items(), key=lambda item: (-item[1].result, people.of(item[0]).label))
    return [Player(guest, people.of(guest), night, await _mistake_step(at, night)) for guest, night in best_first]


async def _mistake_step(at: AtTable, night: Night) -> int | None:
    if night.mistake is None:
        return None
    place = night.mistake.place
    stored = ShownRound.of(await at.room.rounds.numbered(place.round))
    return step_of(stored.record, place) if stored.record and verify.checks_out(stored.record) else None
