"""The one place where the parts are wired together."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from functools import partial

from fastapi import FastAPI
from starlette.types import ASGIApp

from blackjack.coach.service import Coach
from blackjack.live.lobby import Lobby
from blackjack.live.practice import Trainer
from blackjack.metrics import Metrics
from blackjack.settings import Settings
from blackjack.store.database import Database
from blackjack.store.engines import Engines
from blackjack.web import operations, routes
from blackjack.web.addresses import Addresses
from blackjack.web.api import actions
from blackjack.web.api.openapi import schema_of
from blackjack.web.assets import Assets
from blackjack.web.board.boards import Boards
from blackjack.web.guards.door import Door
from blackjack.web.limits import Limits
from blackjack.web.proxies import Forwarded
from blackjack.web.refusals import handle_refusals
from blackjack.web.site import Site
from blackjack.web.templating import Templates


def create_app(
    settings: Settings,
    engines: Engines,
    lan_url: str | None = None,
    addresses: Addresses | None = None,
    keep_awake: Callable[[Callable[[], bool]], AbstractContextManager[object]] = nullcontext,
) -> ASGIApp:
    metrics = Metrics(served=settings.metrics)
    coach = Coach()
    assets = Assets()
    database = Database(engines, metrics)
    lobby = Lobby(database, coach, metrics, settings.keep_days)
    trainer = Trainer(database, lobby.history, coach)
    limits = Limits(settings.rate_limits)
    addresses = addresses or Addresses(settings.public_url, lan_url)
    templates = Templates(addresses.root, assets.digest)
    metrics.sockets.set_function(limits.sockets.total)

    def is_in_play() -> bool:
        """Whether a table was used in the last minute. Another thread asks."""
        return any(time.monotonic() - room.used_at < 60 for room in list(lobby.rooms.values()))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with lobby.running():
            with keep_awake(is_in_play):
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
    app.router.routes.insert(0, actions.route)
    for router in (*routes.routers(), operations.router):
        app.router.routes += router.routes  # `include_router` would build each route a second time
    if settings.metrics:
        app.include_router(operations.metrics_router)
    app.mount("/static/{digest}", assets)
    site = Site(settings, lobby, coach, limits, addresses, templates, Boards(), metrics, trainer)
    return Forwarded(Door(app, site, routes.socket_routes()), settings.trusted_proxies)
