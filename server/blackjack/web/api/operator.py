"""The operator's API. The key is the bearer token."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query
from msgspec import Struct
from starlette.requests import HTTPConnection
from starlette.responses import Response

from blackjack.store.operator import MOST_LISTED
from blackjack.web.api.openapi import documented
from blackjack.web.http.bodies import json_response
from blackjack.web.operator.access import Operator, written_time

router = APIRouter(prefix="/api/v1/operator")


class OperatorsTable(Struct):
    code: str
    name: str
    active_at: str
    rounds_played: int
    tournament: str | None


class OperatorsTables(Struct):
    tables: list[OperatorsTable]


async def with_key(connection: HTTPConnection) -> Operator:
    operator = Operator(connection)
    operator.check_bearer()
    return operator


WithKey = Annotated[Operator, Depends(with_key)]


@router.get("/tables", **documented(OperatorsTables, token=True))
async def list_all_tables(operator: WithKey, before: str = "", limit: Annotated[int, Query(ge=1)] = 50) -> Response:
    """The most recently active first, and 200 at most. `before` is the last table's code, or a time."""
    listed = [
        OperatorsTable(table.code, table.name, written_time(table.active_at), table.size, table.tournament)
        for table in await operator.tables(before, min(limit, MOST_LISTED))
    ]
    return json_response(OperatorsTables(listed))


@router.delete("/tables/{code}", **documented(None, 204, token=True))
async def delete_any_table(operator: WithKey, code: str) -> None:
    """As if its opener had asked."""
    await operator.delete("table", code)


@router.delete("/tournaments/{code}", **documented(None, 204, token=True))
async def delete_any_tournament(operator: WithKey, code: str) -> None:
    """With its tables, as if its host had asked."""
    await operator.delete("tournament", code)


@router.delete("/challenges/{code}", **documented(None, 204, token=True))
async def delete_any_challenge(operator: WithKey, code: str) -> None:
    """With its attempts, as if its host had asked."""
    await operator.delete("challenge", code)


@router.delete("/guests/{id}", **documented(None, 204, token=True))
async def erase_any_guest(operator: WithKey, id: str) -> None:
    """As if that guest had asked."""
    await operator.erase_guest(id)
