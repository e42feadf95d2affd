"""A finished tournament's story, across all its tables: as a page, and as the piece that its projector fetches."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.web.history.looking_back import Portrait
from blackjack.web.history.story import Placed, Story, story_of
from blackjack.web.http.bodies import json_response
from blackjack.web.room.at_room import AtTournament, BrowserAtTournament

router = APIRouter(include_in_schema=False)


@router.get("/tournaments/{code}/awards")
async def awards_page(at: BrowserAtTournament) -> Response:
    story = await tournament_story(at)
    if at.visit.wants_json:
        return json_response({"html": at.visit.renderer.page("history/story/fetched.html", story=story)})
    return at.page("history/story/tournament.html", story=story)


async def tournament_story(at: AtTournament) -> Story | None:
    """None until it has finished."""
    if at.room.view(None).phase != "finished":
        return None
    at.visit.count_odds()
    sittings = await at.visit.while_connected(at.room.sittings())
    view = at.room.view(None)
    people = {one.guest: Portrait(one.label, None, one.picture) for one in view.standings}
    places = [
        Placed(one.place, people[one.guest], one.heats if one.final is None else one.final) for one in view.standings
    ]
    placed = {guest: sittings[guest] for guest in people if guest in sittings}
    return await story_of(at.visit, placed, people.__getitem__, places, view.rules.betting)
