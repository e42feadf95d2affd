"""Opening a tournament."""

from typing import Any

from fastapi import APIRouter
from msgspec import Struct
from starlette.responses import Response

from blackjack.live.tournament_room import TournamentRoom
from blackjack.text import parsing
from blackjack.tournament import terms
from blackjack.tournament.commands import TournamentAction
from blackjack.tournament.view import TournamentView
from blackjack.web.api.openapi import documented
from blackjack.web.api.rooms import room_routes
from blackjack.web.http.bodies import json_response, read_json
from blackjack.web.http.identity import Program
from blackjack.web.http.passphrase import check_passphrase

router = APIRouter(prefix="/api/v1/tournaments")


class NewTournament(Struct, forbid_unknown_fields=True):
    name: str | None = None
    preset: str | None = None
    rules: dict[str, Any] | None = None
    heats: int | None = None
    passphrase: str | None = None


@router.post("", **documented(TournamentView, 201, body=NewTournament, token=True))
async def create_tournament(visit: Program) -> Response:
    """The caller is the host, and has not yet entered."""
    host = visit.known_guest()
    wanted = read_json(visit.body or b"{}", NewTournament)
    rules = terms.chosen_rules(wanted.preset, wanted.rules or {})
    heats = terms.chosen_heats(terms.DEFAULT_HEATS if wanted.heats is None else wanted.heats)
    name = parsing.table_name(wanted.name or "")
    check_passphrase(visit, wanted.passphrase)
    visit.site.limits.tables.count(visit.address)
    room = await visit.lobby.open_tournament(host, name, rules, heats)
    return json_response(room.view(host), 201)


room_routes(
    router,
    TournamentRoom,
    TournamentView,
    TournamentAction,
    lambda at, body: at.act(read_json(body, TournamentAction).as_action()),
    claimed_status=200,
)
