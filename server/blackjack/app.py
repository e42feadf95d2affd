"""The one place where the parts are wired together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from fastapi import FastAPI
from starlette.types import ASGIApp

from blackjack.coach.service import Coach
from blackjack.live.lobby import Lobby
from blackjack.metrics import Metrics
from blackjack.settings import Settings
from blackjack.store.database import Database
from blackjack.store.engines import Engines
from blackjack.web import advice, api, exports, history_pages, home_pages, me_pages, operations, table_pages
from blackjack.web.addresses import Addresses
from blackjack.web.assets import Assets
from blackjack.web.board import Boards
from blackjack.web.guard import Guard
from blackjack.web.limits import Limits
from blackjack.web.openapi import schema_of
from blackjack.web.proxies import Forwarded
from blackjack.web.refusals import handle_refusals
from blackjack.web.render import Templates
from blackjack.web.site import Site


def create_app(settings: Settings, engines: Engines, lan_url: str | None = None) -> ASGIApp:
    metrics, coach, assets = Metrics(), Coach(), Assets()
    database = Database(engines, metrics)
    lobby = Lobby(database, coach, metrics)
    limits = Limits(settings.rate_limits)
    addresses = Addresses(settings.public_url, lan_url)
    templates = Templates(addresses.root, assets.digest)
    boards = Boards(templates.partials, addresses.root)
    metrics.sockets.set_function(limits.sockets.total)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with lobby.running():
            yield
        coach.close()
        database.close()

    app = FastAPI(
        title="Blackjack Table",
        version="1",
        description="Play blackjack at a shared table. Clients ignore fields that they don't know.",
        servers=[{"url": addresses.root}] if addresses.root else None,
        lifespan=lifespan,
        docs_url=None,  # both viewers load from a CDN
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # it looks for a provider at every request
        redirect_slashes=False,  # its redirects would name the address behind the proxy
    )
    app.openapi = partial(schema_of, app)  # type: ignore[method-assign]
    handle_refusals(app)
    app.router.routes[:0] = api.shortcuts
    for routes in (api, table_pages, home_pages, history_pages, exports, advice, me_pages, operations):
        app.include_router(routes.router)
    if settings.metrics:
        app.include_router(operations.metrics_router)
    app.mount("/static/{digest}", assets)
    site = Site(lobby, coach, limits, addresses, templates, boards, metrics, settings.passphrase)
    return Forwarded(Guard(app, site), settings.trusted_proxies)
