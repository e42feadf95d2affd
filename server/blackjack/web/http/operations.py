"""Routes for machines: health, metrics and the web manifest."""

from fastapi import APIRouter, Request
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.responses import Response

from blackjack.web.http.bodies import json_response
from blackjack.web.http.refusals import nothing_here
from blackjack.web.http.visit import Visit

router = APIRouter(include_in_schema=False)


@router.get("/healthz")
async def health(request: Request) -> Response:
    await Visit(request).lobby.database.check_health()
    return json_response({"status": "ok"})


@router.get("/manifest.webmanifest")
async def manifest(request: Request) -> Response:
    return Response(Visit(request).renderer.page("shared/manifest.json"), media_type="application/manifest+json")


@router.get("/metrics")
async def metrics(request: Request) -> Response:
    site = Visit(request).site
    if not site.settings.metrics or site.addresses.is_through_tunnel(request):
        raise nothing_here()
    return Response(generate_latest(site.metrics.registry), media_type=CONTENT_TYPE_LATEST)
