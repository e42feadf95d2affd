"""A season's matches, who leads it, and its records."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.game.room.commands import Action
from blackjack.store.history.rounds import LAST_NUMBER
from blackjack.web.history.looking_back import People
from blackjack.web.history.rounds import query
from blackjack.web.room.at_room import AtTable, BrowserAtTable
from blackjack.web.room.questions import Question, question_for

MATCHES_PER_PAGE = 20
CLOSE = Action("close_season")

router = APIRouter(include_in_schema=False)


@router.get("/t/{code}/season")
async def season_page(at: BrowserAtTable, number: int | None = None, before: int = LAST_NUMBER) -> Response:
    return await _page(at, number, before)


@router.post("/t/{code}/season")
async def close_season(at: BrowserAtTable) -> Response:
    if at.visit.form.get("action") != CLOSE.action:
        return await _page(at, None, LAST_NUMBER, await question_for(at, CLOSE.action))
    await at.act(CLOSE)
    return at.visit.redirect(f"{at.path}/season?number={at.room.seasons.count - 1}")


async def _page(at: AtTable, number: int | None, before: int, question: Question | None = None) -> Response:
    at.visit.site.limits.rounds.count(at.visit.address)
    seasons = at.room.seasons
    season = await seasons.numbered(seasons.count if number is None else number)
    found = await seasons.matches(min(before, season.matches.stop), MATCHES_PER_PAGE + 1)
    matches = [match for match in found if match.number in season.matches]
    ranked = await seasons.titles(season)
    return at.page(
        "history/season.html",
        people=People(at.room.standings),
        season=season,
        seasons=seasons.count,
        may_close=not season.closed and at.room.refusal(at.visit.guest, CLOSE) is None,
        question=question,
        ranked=ranked,
        leaders=[one for one in ranked if one.titles and one.titles == ranked[0].titles],
        records=await seasons.records(season),
        matches=matches[:MATCHES_PER_PAGE],
        has_older=len(matches) > MATCHES_PER_PAGE,
        has_newer=bool(season.matches) and before < season.matches.stop,
        newer=max(before, season.matches.start) + MATCHES_PER_PAGE,
        query=query,
    )
