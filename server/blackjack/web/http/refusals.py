"""Refusals as answers: JSON for programs, and a page for people."""

import re

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import Response

from blackjack.live.challenge_room import AttemptLost, NotYourAttempt
from blackjack.text import parsing
from blackjack.text.refusals import Deleted, Invalid, NoSuchRoom, NotFound, Refusal
from blackjack.text.sentences import sentence
from blackjack.web.http.bodies import json_response
from blackjack.web.http.visit import STATUS, Visit
from blackjack.web.render.languages import Language

_ROOM_PATH = re.compile("/(t|tournaments|challenges)/([^/]+)")


class Error(Struct):
    error: str
    detail: str

    @classmethod
    def of(cls, refusal: Refusal, language: Language) -> "Error":
        return cls(refusal.code, str(language.say(refusal.sentence)))


def nothing_here() -> NotFound:
    return NotFound(sentence("There is nothing here. Check the address."))


def answer(connection: HTTPConnection, refusal: Refusal) -> Response:
    visit = Visit(connection)
    scope = connection.scope
    if scope["type"] == "websocket" or scope["path"].startswith(("/api/", "/healthz")) or visit.wants_json:
        return json_response(Error.of(refusal, visit.language), STATUS[refusal.code])
    if isinstance(refusal, AttemptLost):  # where they are told so, and can take it back
        return visit.redirect(f"/challenges/{refusal.challenge}")
    kind = "deleted" if isinstance(refusal, Deleted) else refusal.code
    return visit.page("shared/error.html", refusal, kind=kind, **_way_back(visit, refusal))


def _way_back(visit: Visit, refusal: Refusal) -> dict[str, str]:
    """To the room in the address, unless that room is what is missing."""
    if isinstance(refusal, NotYourAttempt):
        return {"challenge": refusal.challenge}
    found = _ROOM_PATH.match(visit.connection.scope["path"])
    if not (found and (code := parsing.table_code(found[2]))) or isinstance(refusal, NoSuchRoom):
        return {}
    if found[1] == "t":
        return {"path": f"{visit.site.addresses.root}/t/{code}"}
    return {found[1].removesuffix("s"): code}


def handle_refusals(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(connection: HTTPConnection, refusal: Refusal) -> Response:
        return answer(connection, refusal)

    @app.exception_handler(RequestValidationError)
    async def bad_parameter(connection: HTTPConnection, error: RequestValidationError) -> Response:
        field = str(error.errors()[0]["loc"][-1])
        problem = sentence("Correct '%(field)s' in the address: it can't have that value.", field=field)
        return answer(connection, Invalid(problem))

    @app.exception_handler(HTTPException)
    async def no_route(connection: HTTPConnection, error: HTTPException) -> Response:
        wrong_method = error.status_code == 405
        refusal = Invalid(sentence("This address doesn't take that method. Use one from the Allow header."))
        response = answer(connection, refusal if wrong_method else nothing_here())
        response.status_code = error.status_code
        response.headers.update(error.headers or {})
        return response
