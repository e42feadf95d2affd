"""Making a challenge, entering one, and today's daily."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.challenge import terms
from blackjack.challenge.commands import ChallengeAction
from blackjack.challenge.view import ChallengeView
from blackjack.game.room.commands import Action
from blackjack.live.challenge_room import ChallengeRoom
from blackjack.text import parsing
from blackjack.web.api.openapi import documented
from blackjack.web.api.rooms import room_routes
from blackjack.web.api.tables import NewTable
from blackjack.web.challenge.entering import enter, todays
from blackjack.web.http.bodies import json_response, read_json
from blackjack.web.http.identity import Program
from blackjack.web.http.passphrase import check_may_play
from blackjack.web.room.at_room import AtChallenge

router = APIRouter(prefix="/api/v1")
_of_one = APIRouter(prefix="/challenges")


class NewChallenge(NewTable):
    rounds: int | None = None


@router.post("/challenges", **documented(ChallengeView, 201, body=NewChallenge, token=True))
async def create_challenge(visit: Program) -> Response:
    """The caller is the host, and has not yet entered."""
    host = visit.known_guest()
    wanted = read_json(visit.body or b"{}", NewChallenge)
    rounds = terms.DEFAULT_ROUNDS if wanted.rounds is None else wanted.rounds
    rules = terms.chosen_rules(wanted.preset, wanted.rules, rounds)
    name = parsing.table_name(wanted.name or "")
    await check_may_play(visit, wanted.passphrase)
    visit.site.limits.tables.count(visit.address)
    room = await visit.lobby.challenges.open(host, name, rules)
    return json_response(room.view(host), 201)


@router.get("/daily", **documented(ChallengeView))
async def get_daily(visit: Program) -> Response:
    """Today's. It is entered and played like any other challenge, by its `code`."""
    return json_response((await todays(visit)).room.view(visit.guest))


async def _act(at: AtChallenge, body: bytes) -> None:
    wanted = read_json(body, ChallengeAction)
    await (enter(at, passphrase=wanted.passphrase) if wanted.action == "enter" else at.act(Action(wanted.action)))


room_routes(_of_one, ChallengeRoom, ChallengeView, ChallengeAction, _act, claimed_status=200)
router.include_router(_of_one)
