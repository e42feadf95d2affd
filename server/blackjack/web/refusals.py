"""Refusals as answers: JSON for programs, and a page for people."""

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import Response

from blackjack.game.errors import Invalid, NotFound, Refusal
from blackjack.web.bodies import json_response
from blackjack.web.site import Visit

STATUS = {
    "unknown_guest": 401,
    "forbidden": 403,
    "not_found": 404,
    "stale": 409,
    "not_now": 409,
    "too_large": 413,
    "invalid": 422,
    "slow_down": 429,
    "unavailable": 503,
}


class Error(Struct):
    error: str
    detail: str

    @classmethod
    def of(cls, refusal: Refusal) -> "Error":
        return cls(refusal.code, str(refusal))


def nothing_here() -> NotFound:
    return NotFound("There is nothing here. Check the address.")


def answer(connection: HTTPConnection, refusal: Refusal) -> Response:
    visit, scope, status = Visit(connection), connection.scope, STATUS[refusal.code]
    if scope["type"] == "websocket" or scope["path"].startswith(("/api/", "/healthz")) or visit.wants_json:
        return json_response(Error.of(refusal), status)
    return visit.page("error.html", status, code=refusal.code, problem=str(refusal))


def handle_refusals(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(connection: HTTPConnection, refusal: Refusal) -> Response:
        return answer(connection, refusal)

    @app.exception_handler(RequestValidationError)
    async def bad_parameter(connection: HTTPConnection, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return answer(connection, Invalid(f"Correct '{first['loc'][-1]}' in the address. {first['msg']}."))

    @app.exception_handler(HTTPException)
    async def no_route(connection: HTTPConnection, error: HTTPException) -> Response:
        wrong_method = error.status_code == 405
        refusal = Invalid("This address doesn't take that method. Use one from the Allow header.")
        response = answer(connection, refusal if wrong_method else nothing_here())
        response.status_code = error.status_code
        response.headers.update(error.headers or {})
        return response
