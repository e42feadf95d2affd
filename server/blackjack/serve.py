"""Starting the server: the port, the database, the tunnel, and the address to open."""

import errno
import gc
import os
import signal
import socket
import sys
from contextlib import ExitStack, suppress
from dataclasses import replace

import uvicorn
from starlette.types import ASGIApp

from blackjack.app import create_app
from blackjack.launch import connections
from blackjack.launch.adapters import network_addresses
from blackjack.launch.announcement import ALL_INTERFACES, announce, announce_new_address, local_url
from blackjack.launch.tunnel import Tunnel, find_cloudflared
from blackjack.log import start_logging
from blackjack.settings import LOOPBACK, Settings
from blackjack.store import engines
from blackjack.web.addresses import Addresses, is_only_for_this_computer
from blackjack.web.guards.size import LARGEST_BODY


class CannotListen(Exception):
    pass


def serve(settings: Settings) -> None:
    start_logging()
    cloudflared = find_cloudflared() if settings.share else None
    if settings.share and settings.trusted_proxies != "*":
        settings = replace(settings, trusted_proxies=f"{settings.trusted_proxies},{LOOPBACK}")
    _allow_many_sockets()
    with ExitStack() as stack, ExitStack() as tunnels, suppress(KeyboardInterrupt):
        _exit_on_sigterm(settings, tunnels)
        listeners = [stack.enter_context(_listen(settings.listening_host, settings.port))]
        port = listeners[0].getsockname()[1]
        opened = stack.enter_context(engines.opened(settings.database))
        networks = network_addresses() if settings.listening_host in ALL_INTERFACES else []
        lan_url = f"http://{networks[0].ip}:{port}" if settings.lan and networks else None
        addresses = Addresses(settings.public_url, lan_url)
        config = _configured(create_app(settings, opened, lan_url, addresses))
        if cloudflared:
            target = local_url(settings.listening_host, port)
            if not is_only_for_this_computer(target):  # its headers count only if they come from loopback
                listeners.append(stack.enter_context(_listen("127.0.0.1", port)))
                target = local_url("127.0.0.1", port)
            _share(Tunnel(cloudflared, target), addresses, tunnels)
        gc.freeze()  # what is loaded by now lives for ever, so collections need not visit it
        gc.set_threshold(10_000)  # moves make next to no cycles; rarer collections than this pause for too long
        gc.enable()
        announce(settings, port, addresses, networks)
        uvicorn.Server(config).run(listeners)


def lan_address() -> str | None:
    """The address that phones on the same network most likely reach."""
    return next((network.ip for network in network_addresses()), None)


def _configured(app: ASGIApp) -> uvicorn.Config:
    config = uvicorn.Config(
        app,
        http=connections.BoundedHttp,
        ws=connections.BoundedWebSocket,
        log_config=None,
        access_log=False,  # addresses hold table codes and device links
        server_header=False,
        proxy_headers=False,
        ws_max_size=LARGEST_BODY,
        ws_per_message_deflate=False,  # it would double the memory of an idle socket
        timeout_keep_alive=connections.KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=1,
    )
    config.load()
    return config


def _share(tunnel: Tunnel, addresses: Addresses, tunnels: ExitStack) -> None:
    def follow(address: str) -> None:
        addresses.shared_url = address
        announce_new_address(address)

    tunnels.callback(tunnel.close)
    if sys.stdout.isatty():
        print("Asking Cloudflare for an address...")
    addresses.shared_url = tunnel.open()
    tunnel.keep_open(follow)


def _exit_on_sigterm(settings: Settings, tunnels: ExitStack) -> None:
    """uvicorn raises the signal again once it has stopped."""

    def leave(*_: object) -> None:
        # PostgreSQL needs no closing, and Python would wait for every thread that a frozen one holds up.
        if engines.is_postgres(settings.database):
            tunnels.close()
            os._exit(0)
        sys.exit(0)  # which closes a SQLite file

    signal.signal(signal.SIGTERM, leave)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            problem = f"Port {port} is in use. Stop what is using it, or choose another with --port."
        else:
            problem = f"Can't listen on {host!r}, port {port} ({error}). Choose another --host or --port."
        raise CannotListen(problem) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))
