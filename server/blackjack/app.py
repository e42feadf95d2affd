"""The one place where the parts are wired together."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from functools import cache, partial

from fastapi import FastAPI
from starlette.types import ASGIApp

from blackjack.coach.service import Coach
from blackjack.live.counting import Counting
from blackjack.live.lobby import Lobby
from blackjack.live.practice import Trainer
from blackjack.metrics import Metrics
from blackjack.settings import Settings
from blackjack.store.db.database import Database
from blackjack.store.db.engines import Engines
from blackjack.web import routes
from blackjack.web.api.openapi import schema_of
from blackjack.web.http.addresses import Addresses
from blackjack.web.http.guards.middleware import GuardMiddleware
from blackjack.web.http.guards.proxies import Forwarded
from blackjack.web.http.limits import Limits
from blackjack.web.http.refusals import handle_refusals
from blackjack.web.http.site import Site
from blackjack.web.render.assets import Assets
from blackjack.web.render.templating import Templates


def create_app(
    settings: Settings,
    engines: Engines,
    addresses: Addresses | None = None,
    keep_awake: Callable[[Callable[[], bool]], AbstractContextManager[object]] = nullcontext,
    clock: Callable[[], float] = time.time,
) -> ASGIApp:
    metrics = Metrics(served=settings.metrics)
    coach = Coach()
    assets = Assets()
    database = Database(engines, metrics)
    lobby = Lobby(database, coach, settings.keep_days, clock)
    trainer = Trainer(lobby, coach)
    limits = Limits(settings.rate_limits)
    addresses = addresses or Addresses(settings.public_url, lan_url=None)
    templates = Templates(addresses.root, assets)
    metrics.tables.set_function(lobby.rooms.tables_in_memory)
    metrics.sockets.set_function(limits.sockets.total)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with lobby.running():
            with keep_awake(lobby.is_in_play):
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
    app.openapi = cache(partial(schema_of, app))  # type: ignore[method-assign]
    handle_refusals(app)
    for router in routes.ROUTERS:
        app.router.routes += router.routes  # `include_router` would add a layer to every request
    app.mount("/static/{digest}", assets)
    site = Site(
        settings, lobby, coach, limits, addresses, templates, metrics, trainer, Counting(database, coach, clock)
    )
    return Forwarded(GuardMiddleware(app, site), settings.trusted_proxies)
