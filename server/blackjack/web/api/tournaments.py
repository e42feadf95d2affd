"""Opening, following, playing and deleting tournaments."""

from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter
from msgspec import Struct
from starlette.requests import HTTPConnection
from starlette.responses import Response

from blackjack.game import typed
from blackjack.tournament import terms
from blackjack.tournament.actions import TournamentAction
from blackjack.tournament.view import TournamentView
from blackjack.web.api.openapi import documented
from blackjack.web.at_tournament import AtTournament, GuestAtTournament, ProgramAtTournament, program_at_tournament
from blackjack.web.bodies import encode, json_response, read_json
from blackjack.web.identity import Program
from blackjack.web.passphrase import check_passphrase
from blackjack.web.sockets import SocketRoute, Watchers

router = APIRouter(prefix="/api/v1")


class NewTournament(Struct, forbid_unknown_fields=True):
    name: str | None = None
    preset: str | None = None
    rules: dict[str, Any] | None = None
    heats: int | None = None
    passphrase: str | None = None


class NewTournamentClaim(Struct, forbid_unknown_fields=True):
    guest: str


@router.post("/tournaments", **documented(TournamentView, 201, body=NewTournament, token=True))
async def create_tournament(visit: Program) -> Response:
    """The caller is the host, and has not yet entered."""
    host = visit.known_guest()
    wanted = read_json(visit.body or b"{}", NewTournament)
    rules = terms.chosen_rules(wanted.preset, wanted.rules or {})
    heats = terms.chosen_heats(terms.DEFAULT_HEATS if wanted.heats is None else wanted.heats)
    name = typed.table_name(wanted.name or "")
    check_passphrase(visit, wanted.passphrase)
    visit.site.limits.tables.count(visit.address)
    room = await visit.lobby.tournaments.open(host, name, rules, heats)
    return json_response(room.view(host), 201)


@router.get("/tournaments/{code}", **documented(TournamentView))
async def view_tournament(at: ProgramAtTournament) -> Response:
    """The same view comes after each change on the WebSocket `/api/v1/tournaments/{code}/stream`."""
    return json_response(at.view)


@router.post("/tournaments/{code}/actions", **documented(TournamentView, body=TournamentAction, token=True))
async def act_in_tournament(at: GuestAtTournament) -> Response:
    """Answers once the change is on disk, at its tables too."""
    await at.act(read_json(at.visit.body, TournamentAction))
    return json_response(at.view)


@router.post("/tournaments/{code}/claims", **documented(TournamentView, body=NewTournamentClaim, token=True))
async def claim_entrant(at: GuestAtTournament) -> Response:
    """The caller says that they are this guest, on a new phone. The host agrees with `reassign`."""
    await at.claim(read_json(at.visit.body, NewTournamentClaim).guest)
    return json_response(at.view)


@router.delete("/tournaments/{code}/claims/{guest}", **documented(None, 204, token=True))
async def drop_entrant_claim(at: GuestAtTournament, guest: str) -> Response:
    """For the host, or the guest who made the claim."""
    await at.drop_claim(guest)
    return Response(status_code=204)


@router.delete("/tournaments/{code}", **documented(None, 204, token=True))
async def delete_tournament(at: GuestAtTournament) -> Response:
    """Only for its host. Its tables and their history go with it."""
    await at.delete()
    return Response(status_code=204)


class TournamentStream:
    speaks_text = True
    quiet_seconds: float = 15

    def __init__(self, at: AtTournament) -> None:
        self.visit = at.visit
        self._at = at

    @classmethod
    async def opened(cls, connection: HTTPConnection, code: str) -> "TournamentStream":
        return cls(await program_at_tournament(connection, code))

    def watched(self) -> Sequence[Watchers]:
        return [self._at.room.watchers]

    def update(self) -> bytes | None:
        return None if self._at.room.deleted else encode(self._at.view)

    async def hear(self, body: bytes) -> bool:
        await self._at.act(read_json(body, TournamentAction))
        return False


sockets = [SocketRoute("/api/v1/tournaments/([^/]+)/stream", TournamentStream.opened)]
