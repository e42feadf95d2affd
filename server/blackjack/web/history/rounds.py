"""The list of a table's rounds."""

from functools import partial
from urllib.parse import urlencode

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.store.history.rounds import LAST_NUMBER
from blackjack.text import parsing
from blackjack.text.refusals import NotFound
from blackjack.text.sentences import sentence
from blackjack.web.history.looking_back import People, sound_among
from blackjack.web.history.memorable import is_memorable
from blackjack.web.room.at_room import BrowserAtTable

ROUNDS_PER_PAGE = 20

router = APIRouter(include_in_schema=False)


@router.get("/t/{code}/history")
async def history_page(
    at: BrowserAtTable, before: int = LAST_NUMBER, guest: str = "", memorable: bool = False
) -> Response:
    at.visit.site.limits.rounds.count(at.visit.address)
    standings = at.room.standings
    refusal = None
    if (typed := at.visit.connection.query_params.get("round")) is not None:
        number = parsing.whole_number(parsing.plain(typed).strip("#."))
        if number is not None and 1 <= number <= standings.rounds_played:
            return at.visit.redirect(f"/t/{at.code}/rounds/{number}{query(guest=guest)}")
        refusal = NotFound(sentence("Type a round's number from 1 to %(most)s.", most=standings.rounds_played))
    people = People(standings)
    people.check_filter(guest)
    history = at.room.rounds
    wanted = partial(is_memorable, guest) if memorable else None
    found = await history.before(before, ROUNDS_PER_PAGE + 1, guest or None, wanted)
    rounds = found[:ROUNDS_PER_PAGE]
    top = rounds[0].number if rounds else 0
    newer = await history.newer_page(top, ROUNDS_PER_PAGE, guest or None, wanted)
    return at.page(
        "history/page.html",
        refusal,
        standings=standings,
        people=people,
        guest=guest,
        memorable=memorable,
        rounds=rounds,
        sound=await sound_among(history, rounds),
        matches=await history.match_numbers(rounds[-1].number, top) if rounds else {},
        newer=newer,
        older=rounds[-1].number if len(found) > ROUNDS_PER_PAGE else None,
        here=top + 1,
        query=query,
        typed_round=typed or "",
    )


def query(**fields: object) -> str:
    given = {name: "true" if value is True else value for name, value in fields.items() if value}
    return f"?{urlencode(given)}" if given else ""
