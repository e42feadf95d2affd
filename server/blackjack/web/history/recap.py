"""The night in charts: all of a table's rounds, tonight's, or one match's."""

from typing import NamedTuple

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.coach.recap import Night, Recap, step_of
from blackjack.game.round import verify
from blackjack.game.table.match import Match
from blackjack.game.view.standings import Standings
from blackjack.web.history.looking_back import People, Person, ShownRound
from blackjack.web.http.cancel_on_disconnect import while_connected
from blackjack.web.room.at_room import AtTable, BrowserAtTable

MATCHES_OFFERED = 4

router = APIRouter(include_in_schema=False)


class Span(NamedTuple):
    first: int
    last: int
    kept: Match | None = None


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
async def recap_page(at: BrowserAtTable, match: int | None = None, tonight: bool = False) -> Response:
    at.visit.count_odds()
    standings = at.room.standings
    people = People(standings)
    span = await _span(at, standings, match, tonight)
    stretches = await at.room.rounds.stretches(span.first, span.last)
    recap = await while_connected(at.visit.connection, at.visit.site.coach.recap_of(stretches)) if stretches else None
    return at.page(
        "history/recap.html",
        standings=standings,
        people=people,
        recap=recap,
        players=await _players(at, people, recap) if recap else [],
        betting=any(stretch.rules.betting for stretch in stretches),
        counts_hands=not all(stretch.rules.betting for stretch in stretches),
        span=span,
        match=match,
        tonight=tonight and match is None,
        matches=_matches_offered(standings, match),
    )


async def _span(at: AtTable, standings: Standings, match: int | None, tonight: bool) -> Span:
    played = standings.rounds_played
    if match is None:
        return Span(await at.room.rounds.tonight() if tonight else 1, played)
    if match == standings.match_number and at.room.view(None).phase != "finished":
        return Span(standings.match_first_round, played)
    kept = await at.room.season.match(match)
    return Span(kept.first_round, kept.last_round, kept)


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
