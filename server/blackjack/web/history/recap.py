"""The night as a story and in charts: all of a table's rounds, tonight's, one season's or one match's."""

from typing import NamedTuple

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.coach.judging.awards import Sitting
from blackjack.coach.judging.recap import Night, Recap, step_of
from blackjack.coach.shoe import unseen
from blackjack.game.round import verify
from blackjack.game.rules.chips import to_chips
from blackjack.game.table.match import Match
from blackjack.game.view.standings import Standings
from blackjack.web.history.looking_back import People, Portrait
from blackjack.web.history.story import Placed, Story, story_of
from blackjack.web.room.at_room import AtTable, BrowserAtTable

MATCHES_OFFERED = 4

router = APIRouter(include_in_schema=False)


class Span(NamedTuple):
    first: int
    last: int


class Player(NamedTuple):
    guest: str
    person: Portrait
    night: Night
    mistake_step: int | None = None
    was_right_by_the_count: bool = False  # that mistake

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
        recap = await at.visit.while_connected(at.visit.site.coach.recap_of(stretches, starts))
        story = await _story(at, standings, span, recap, betting)
        last_round = (await at.room.rounds.numbered(span.last)).record
    seasons = at.room.seasons.count
    return at.page(
        "history/recap.html",
        standings=standings,
        recap=recap,
        story=story,
        ended_at=last_round.finished_at if last_round else None,
        players=await at.visit.while_connected(_players(at, people, recap)) if recap else [],
        betting=betting,
        counts_hands=not all(stretch.rules.betting for stretch in stretches),
        span=span,
        match=match,
        season=season,
        tonight=tonight,
        matches=_matches_offered(standings, match),
        seasons=sorted({seasons, max(seasons - 1, 1), season or seasons}, reverse=True)
        if seasons > 1 or season
        else [],
    )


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
    return [await _with_mistake(at, Player(guest, people.of(guest), night)) for guest, night in best_first]


async def _with_mistake(at: AtTable, player: Player) -> Player:
    """With what the replay shows of their costliest."""
    if player.night.mistake is None:
        return player
    place = player.night.mistake.place
    record = (await at.room.rounds.numbered(place.round)).record
    if not (record and verify.checks_out(record)):
        return player
    decisions = zip(record.moves, unseen.decisions_in(record.rules, verify.replay(record)), strict=True)
    own = [decision for move, decision in decisions if move.seat == place.seat]
    by_the_count = await at.visit.site.coach.is_right_by_the_count(record.rules, own[place.nth])
    return player._replace(mistake_step=step_of(record, place), was_right_by_the_count=by_the_count)
