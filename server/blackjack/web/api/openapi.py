"""The OpenAPI schema, from the same classes that are read and sent."""

from typing import Any

import msgspec
from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from starlette.responses import Response

from blackjack.web.http.refusals import Error

_REFERENCE = "#/components/schemas/{name}"
_shapes: list[type] = []


def documented(
    answer: type | None, status: int = 200, *, body: type | None = None, token: bool = False, **more: object
) -> dict[str, Any]:
    """Arguments for a route's decorator. `token` says that one is needed, and `more` goes into its schema as it is."""
    refusal = {"description": "A refusal, which changed nothing.", **_content(Error)}
    extra: dict[str, Any] = {"security": [{"token": []}] if token else [{}, {"token": []}], **more}
    if body:
        extra["requestBody"] = {"required": True, **_content(body)}
    responses = {status: _content(answer) if answer else {}, "4XX": refusal, 503: refusal}
    return {"status_code": status, "response_class": Response, "responses": responses, "openapi_extra": extra}


def schema_of(app: FastAPI) -> dict[str, Any]:
    schema = get_openapi(
        title=app.title, version=app.version, description=app.description, routes=app.routes, servers=app.servers
    )
    _, shapes = msgspec.json.schema_components(_shapes, ref_template=_REFERENCE)
    for shape in shapes.values():  # bodies read rules as plain objects, since they hold only the fields that differ
        if "anyOf" in shape.get("properties", {}).get("rules", {}):
            shape["properties"]["rules"] = {"$ref": _REFERENCE.format(name="Rules")}
    schema["components"] = {"schemas": shapes, "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}}
    return schema


def _content(shape: type) -> dict[str, Any]:
    _shapes.append(shape)
    return {"content": {"application/json": {"schema": {"$ref": _REFERENCE.format(name=shape.__name__)}}}}
