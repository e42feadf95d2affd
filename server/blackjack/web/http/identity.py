"""Who is asking: a browser shows a cookie, and a program a bearer token."""

import re
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from blackjack.store.guests.guests import new_token
from blackjack.text.refusals import UnknownGuest
from blackjack.text.sentences import sentence
from blackjack.web.http.visit import COOKIE, Visit


async def browser(connection: HTTPConnection) -> Visit:
    """A browser gets its token with its first page, so that a doubled first post still makes one guest."""
    visit = Visit(connection)
    token = connection.cookies.get(COOKIE, "")
    if re.fullmatch(r"[A-Za-z0-9_-]{43}", token):
        visit.token = token
        visit.guest = await visit.lobby.guests.owner(token)
    else:
        visit.token = new_token()
    return visit


async def program(connection: HTTPConnection) -> Visit:
    visit = Visit(connection)
    if (header := connection.headers.get("authorization")) is not None:
        scheme, _, token = header.strip().partition(" ")
        visit.guest = await visit.lobby.guests.owner(token.strip()) if scheme.lower() == "bearer" else None
        if visit.guest is None:
            raise UnknownGuest(sentence("That token is not known here. Get a new one from POST /api/v1/guests."))
    return visit


async def known_program(connection: HTTPConnection) -> Visit:
    visit = await program(connection)
    visit.known_guest()
    return visit


Browser = Annotated[Visit, Depends(browser)]
Program = Annotated[Visit, Depends(program)]
