"""A visit to one table: finding it by its code, and acting there."""

from typing import Annotated, Any, NamedTuple

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import Response

from blackjack.game import typed
from blackjack.game.actions import Action
from blackjack.game.errors import NotFound
from blackjack.game.standings import Standings, standings_of
from blackjack.game.view import View
from blackjack.live.room import Room
from blackjack.store.tables import no_such_table
from blackjack.web.identity import browser, program
from blackjack.web.visit import Visit


class AtTable(NamedTuple):
    visit: Visit
    room: Room
    code: str

    @property
    def view(self) -> View:
        return self.room.view(self.visit.guest)

    @property
    def standings(self) -> Standings:
        return standings_of(self.room.table)

    def acting_guest(self) -> str:
        """Counts an action of theirs against the limit."""
        guest = self.visit.known_guest()
        self.visit.site.limits.count_action(guest, self.visit.address)
        return guest

    async def act(self, action: Action, name: str | None = None) -> None:
        await self.visit.lobby.act(self.room, self.acting_guest(), action, name)

    async def say(self, text: str, key: str | None = None) -> None:
        guest = self.visit.known_guest()
        line = typed.message(text)
        self.visit.site.limits.count_message(guest, self.visit.address)
        await self.visit.lobby.say(self.room, guest, line, key)

    def page(self, template: str, status: int = 200, **context: Any) -> Response:
        path = f"{self.visit.site.addresses.root}/t/{self.code}"
        return self.visit.page(template, status, **{"view": self.view, "path": path, **context})


async def at_table(visit: Visit, typed_code: str) -> AtTable:
    guesses = visit.site.limits.guesses
    code = typed.table_code(typed_code)
    try:
        if code is None:
            raise no_such_table()
        room = await visit.lobby.room(code)
    except NotFound:
        guesses.count(visit.address)
        raise
    if not room.table.knows(visit.guest):
        guesses.check(visit.address)
    return AtTable(visit, room, code)


async def browser_at_table(connection: HTTPConnection, code: str) -> AtTable:
    return await at_table(await browser(connection), code)


async def program_at_table(connection: HTTPConnection, code: str) -> AtTable:
    return await at_table(await program(connection), code)


async def guest_at_table(connection: HTTPConnection, code: str) -> AtTable:
    visit = await program(connection)
    visit.known_guest()
    return await at_table(visit, code)


BrowserAtTable = Annotated[AtTable, Depends(browser_at_table)]
ProgramAtTable = Annotated[AtTable, Depends(program_at_table)]
GuestAtTable = Annotated[AtTable, Depends(guest_at_table)]
