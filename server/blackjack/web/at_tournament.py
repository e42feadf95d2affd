"""A visit to one tournament: finding it by its code, and acting there."""

from typing import Annotated, Any, NamedTuple

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import Response

from blackjack.game import typed
from blackjack.game.errors import NotFound
from blackjack.live.tournament_room import TournamentRoom
from blackjack.store.tournaments import no_such_tournament
from blackjack.tournament.actions import TournamentAction
from blackjack.tournament.view import TournamentView
from blackjack.web.identity import browser, program
from blackjack.web.visit import Visit


class AtTournament(NamedTuple):
    visit: Visit
    room: TournamentRoom
    code: str

    @property
    def view(self) -> TournamentView:
        return self.room.view(self.visit.guest)

    def acting_guest(self) -> str:
        guest = self.visit.known_guest()
        self.visit.site.limits.count_action(guest, self.visit.address)
        return guest

    async def act(self, action: TournamentAction, name: str | None = None) -> None:
        guest = self.acting_guest()
        lobby = self.visit.lobby.tournaments
        async with self.visit.site.limits.tournament_tables.admitting(
            lobby, self.code, action.action, self.visit.address
        ):
            await lobby.act(self.room, guest, action, name)

    async def claim(self, entrant: str) -> None:
        await self.visit.lobby.tournaments.claim(self.room, self.acting_guest(), entrant)

    async def drop_claim(self, claimant: str) -> None:
        await self.visit.lobby.tournaments.drop_claim(self.room, self.acting_guest(), claimant)

    async def delete(self) -> None:
        await self.visit.lobby.tournaments.delete(self.room, self.acting_guest())

    def page(self, template: str, status: int = 200, **context: Any) -> Response:
        home = f"{self.visit.site.addresses.root}/tournaments/{self.code}"
        return self.visit.page(template, status, **{"tournament": self.view, "home": home, **context})


async def at_tournament(visit: Visit, typed_code: str) -> AtTournament:
    guesses = visit.site.limits.guesses
    code = typed.table_code(typed_code)
    try:
        if code is None:
            raise no_such_tournament()
        room = await visit.lobby.tournaments.room(code)
    except NotFound:
        guesses.count(visit.address)
        raise
    if not room.tournament.knows(visit.guest):
        guesses.check(visit.address)
    return AtTournament(visit, room, code)


async def browser_at_tournament(connection: HTTPConnection, code: str) -> AtTournament:
    return await at_tournament(await browser(connection), code)


async def program_at_tournament(connection: HTTPConnection, code: str) -> AtTournament:
    return await at_tournament(await program(connection), code)


async def guest_at_tournament(connection: HTTPConnection, code: str) -> AtTournament:
    visit = await program(connection)
    visit.known_guest()
    return await at_tournament(visit, code)


BrowserAtTournament = Annotated[AtTournament, Depends(browser_at_tournament)]
ProgramAtTournament = Annotated[AtTournament, Depends(program_at_tournament)]
GuestAtTournament = Annotated[AtTournament, Depends(guest_at_tournament)]
