"""A visit to one room: finding it by its code, and acting there."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any, Generic

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import Response

from blackjack.game.room.commands import Action
from blackjack.live.challenge_room import AttemptRoom, ChallengeRoom
from blackjack.live.rooms import Kind
from blackjack.live.table_room import TableRoom
from blackjack.live.tournament_room import TournamentRoom
from blackjack.text import parsing
from blackjack.text.refusals import Deleted, NotFound, Refusal
from blackjack.web.http.identity import browser, known_program, program
from blackjack.web.http.visit import Visit

PATHS: dict[type, str] = {
    TableRoom: "/t",
    AttemptRoom: "/t",
    TournamentRoom: "/tournaments",
    ChallengeRoom: "/challenges",
}


@dataclass(frozen=True, slots=True)
class At(Generic[Kind]):
    visit: Visit
    room: Kind

    @property
    def code(self) -> str:
        return self.room.code

    @property
    def path(self) -> str:
        return f"{PATHS[type(self.room)]}/{self.code}"

    async def act(self, action: Action, text: str = "") -> None:
        started = time.perf_counter()
        guest = self.visit.acting_guest()
        await self.visit.lobby.rooms.presence.see(self.room, guest)
        if isinstance(self.room, TournamentRoom):
            if action.action == "play_again" and not self.room.refusal(guest, action):
                self.visit.site.limits.tables.count(self.visit.address)
            limit = self.visit.site.limits.tournament_tables
            async with limit.admitting(self.visit.lobby.rooms, self.room, action.action, self.visit.address):
                await self.room.act(guest, action, text)
        else:
            await self.room.act(guest, action, text)
        if (metrics := self.visit.site.metrics).served:
            metrics.moves.inc()
            metrics.move_seconds.observe(time.perf_counter() - started)

    async def say(self, text: str, key: str = "") -> None:
        guest = self.visit.known_guest()
        line = parsing.message(text)
        self.visit.site.limits.count_message(guest, self.visit.address)
        await self.room.act(guest, Action("say"), line, key)

    async def name_to_offer(self, typed: str) -> str:
        """In the form that lets them in: what they have typed, else their name in this room, else their usual one."""
        person = self.room.person(self.visit.guest)
        here = person.name if person and not person.banned else ""
        return typed[: parsing.NAME_KEPT] or here or await self.visit.own_name()

    async def comes_into_view(self, page: object) -> None:
        """Its guest is here until it goes out of view. An API stream counts as a page."""
        if self.visit.guest and not _is_big_screen(self.visit.connection):
            await self.visit.lobby.rooms.presence.show(self.room, self.visit.guest, page)

    def goes_out_of_view(self, page: object, is_cut_off: bool = False) -> None:
        self.visit.lobby.rooms.presence.hide(self.room, page, is_cut_off)

    @property
    def is_from_hidden_page(self) -> bool:
        return _has_flag(self.visit.connection, "hidden")

    def page(self, template: str, refusal: Refusal | None = None, **context: Any) -> Response:
        """A table's pages link back to its `path`, and another room's to its `home`. Both follow their tournament."""
        address = self.visit.site.addresses.root + self.path
        view = self.room.view(self.visit.guest)
        own = (
            {"challenge": view} if isinstance(self.room, ChallengeRoom) else {"tournament": view, "followed": self.code}
        )
        if isinstance(self.room, TableRoom):
            own = {"view": view, "path": address, "followed": view.tournament}
        return self.visit.page(template, refusal, **own | {"home": address} | context)


async def at_room(visit: Visit, kind: type[Kind], typed_code: str) -> At[Kind]:
    """A page that still asks for a deleted room is no guess, or a party's phones would lock their address out."""
    guesses = visit.site.limits.guesses
    try:
        room = await visit.lobby.rooms.get(kind, parsing.table_code(typed_code) or "")
    except Deleted:
        guesses.check(visit.address)
        raise
    except NotFound:
        guesses.count(visit.address)
        raise
    if not room.knows(visit.guest):
        guesses.check(visit.address)
    await room.admit(visit.guest)
    at = At(visit, room)
    is_unseen = at.is_from_hidden_page or _is_big_screen(visit.connection)
    await visit.lobby.rooms.presence.see(room, None if is_unseen else visit.guest)
    return at


def _is_big_screen(connection: HTTPConnection) -> bool:
    return connection.scope["path"].endswith(("/tv", "/tv/live")) or _has_flag(connection, "tv")


def _has_flag(connection: HTTPConnection, name: str) -> bool:
    return bool(connection.scope["query_string"]) and name in connection.query_params


def finding(
    kind: type[Kind], identify: Callable[[HTTPConnection], Awaitable[Visit]]
) -> Callable[[HTTPConnection, str], Awaitable[At[Kind]]]:
    """The dependency of every route that has a code in its path."""

    async def find(connection: HTTPConnection, code: str) -> At[Kind]:
        return await at_room(await identify(connection), kind, code)

    return find


AtTable = At[TableRoom]
AtTournament = At[TournamentRoom]
AtChallenge = At[ChallengeRoom]
BrowserAtTable = Annotated[AtTable, Depends(finding(TableRoom, browser))]
ProgramAtTable = Annotated[AtTable, Depends(finding(TableRoom, program))]
GuestAtTable = Annotated[AtTable, Depends(finding(TableRoom, known_program))]
BrowserAtTournament = Annotated[AtTournament, Depends(finding(TournamentRoom, browser))]
BrowserAtChallenge = Annotated[AtChallenge, Depends(finding(ChallengeRoom, browser))]
