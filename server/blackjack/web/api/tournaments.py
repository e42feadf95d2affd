"""Opening a tournament, changing it, and acting in it."""

from fastapi import APIRouter
from starlette.responses import Response

from blackjack.live.tournament_room import TournamentRoom
from blackjack.tournament import terms
from blackjack.tournament.actions import DetailedAction, TournamentAction
from blackjack.tournament.view import TournamentView
from blackjack.web.api.openapi import documented
from blackjack.web.api.rooms import room_routes
from blackjack.web.http.bodies import json_response, read_json
from blackjack.web.http.identity import Program
from blackjack.web.http.passphrase import admit_host
from blackjack.web.room.at_room import AtTournament

router = APIRouter(prefix="/api/v1/tournaments")


class NewTournament(terms.Changes, frozen=True):
    passphrase: str | None = None


@router.post("", **documented(TournamentView, 201, body=NewTournament, token=True))
async def create_tournament(visit: Program) -> Response:
    """The caller is the host, and has not yet entered."""
    host = visit.known_guest()
    wanted = read_json(visit.body or b"{}", NewTournament)
    chosen = terms.chosen(wanted)
    admit_host(visit, wanted.passphrase)
    room = await visit.lobby.open_tournament(host, chosen)
    return json_response(room.view(host), 201)


async def _act(at: AtTournament, body: bytes) -> None:
    wanted = read_json(body, TournamentAction)
    await at.act(wanted.as_action(), (wanted.text or "") if wanted.action == "announce" else "")


async def _edit(at: AtTournament, body: bytes) -> None:
    await at.act(DetailedAction("edit", changes=read_json(body, terms.Changes)))


room_routes(
    router,
    TournamentRoom,
    TournamentView,
    TournamentAction,
    _act,
    claimed_status=200,
    changes=terms.Changes,
    change=_edit,
)
