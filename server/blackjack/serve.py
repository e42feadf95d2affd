"""Starting the server: the port, the database, the tunnel, and the address to open."""

import os
import sys
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import replace
from functools import partial

import uvicorn
from starlette.types import ASGIApp

from blackjack.app import create_app
from blackjack.launch import connections, garbage
from blackjack.launch.adapters import network_addresses
from blackjack.launch.announcement import announce, announce_asking, announce_new_address, local_url
from blackjack.launch.awake import keeping_awake
from blackjack.launch.listening import ALL_INTERFACES, allow_many_sockets, listen
from blackjack.launch.sharing.cloudflared import NoTunnel, find_cloudflared
from blackjack.launch.sharing.tunnel import Tunnel
from blackjack.launch.stopping import GRACE_SECONDS, PromptServer, stopping_with
from blackjack.log import start_logging
from blackjack.settings import LOOPBACK, Settings
from blackjack.store.db import engines
from blackjack.web.http.addresses import Addresses
from blackjack.web.http.guards.size import LARGEST_BODY


def serve(settings: Settings) -> None:
    start_logging()
    cloudflared = find_cloudflared() if settings.share else None
    if settings.share and settings.trusted_proxies != "*":
        settings = replace(settings, trusted_proxies=f"{settings.trusted_proxies},{LOOPBACK}")
    allow_many_sockets()
    tunnels = ExitStack()
    with stopping_with(partial(_leave, settings, tunnels)), ExitStack() as stack, tunnels, suppress(KeyboardInterrupt):
        listeners = [stack.enter_context(listen(settings.listening_host, settings.port))]
        port = listeners[0].getsockname()[1]
        opened = stack.enter_context(engines.opened(settings.database))
        networks = network_addresses() if settings.listening_host in ALL_INTERFACES else []
        lan_url = f"http://{networks[0].ip}:{port}" if settings.lan and networks else None
        addresses = Addresses(settings.public_url, lan_url)
        keep_awake = keeping_awake if settings.lan or settings.share else nullcontext
        config = _configured(create_app(settings, opened, addresses, keep_awake))
        if cloudflared:
            # A port of its own, so that the tunnel can lead to no other program.
            listeners.append(stack.enter_context(listen("127.0.0.1", 0)))
            _share(Tunnel(cloudflared, local_url(*listeners[-1].getsockname())), addresses, tunnels)
        garbage.collect_from_now_on()
        announce(settings, port, addresses, networks)
        PromptServer(config).run(listeners)


def _configured(app: ASGIApp) -> uvicorn.Config:
    config = uvicorn.Config(
        app,
        loop="blackjack.launch.windows_loop:new_loop" if sys.platform == "win32" else "auto",
        workers=1,  # or it would read WEB_CONCURRENCY, which hosting platforms set
        http=connections.BoundedHttp,
        ws=connections.BoundedWebSocket,
        log_config=None,
        access_log=False,  # addresses hold table codes and device links
        server_header=False,
        proxy_headers=False,
        ws_max_size=LARGEST_BODY,
        ws_ping_interval=10,  # so that a tournament notices a failed network before a clock runs out
        ws_per_message_deflate=False,  # it would double the memory of an idle socket
        timeout_keep_alive=connections.KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=2 * GRACE_SECONDS,
    )
    config.load()
    return config


def _share(tunnel: Tunnel, addresses: Addresses, tunnels: ExitStack) -> None:
    def follow(address: str | None) -> None:
        addresses.shared_url = address
        if address:
            announce_new_address(address)

    tunnels.callback(tunnel.close)
    addresses.has_tunnel = True
    announce_asking()
    try:
        addresses.shared_url = tunnel.open()
    except NoTunnel as problem:
        raise NoTunnel(f"{problem} Try again in a few minutes, or use --lan for friends on this network.") from None
    tunnel.keep_open(follow)


def _leave(settings: Settings, tunnels: ExitStack) -> None:
    # PostgreSQL needs no closing, and Python would wait for every thread that a frozen one holds up.
    if engines.is_postgres(settings.database):
        tunnels.close()
        os._exit(0)
    sys.exit(0)  # which closes a SQLite file
