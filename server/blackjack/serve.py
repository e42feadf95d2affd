"""Starting the server: the port, the database, and the address to open."""

import errno
import gc
import ipaddress
import os
import signal
import socket
import sys
from contextlib import suppress

import ifaddr
import segno
import uvicorn

from blackjack.app import create_app
from blackjack.log import start_logging
from blackjack.settings import Settings
from blackjack.store import engines
from blackjack.web.guard import LARGEST_BODY

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale", "zt")


class CannotListen(Exception):
    pass


def serve(settings: Settings) -> None:
    start_logging()
    # uvicorn raises the signal again once it has stopped. Exiting through Python then closes a SQLite file.
    # PostgreSQL needs no closing, and Python would wait for every thread that a frozen one holds up.
    leave = os._exit if engines.is_postgres(settings.database) else sys.exit
    signal.signal(signal.SIGTERM, lambda *_: leave(0))
    _allow_many_sockets()
    host = "0.0.0.0" if settings.lan else settings.host
    with _listen(host, settings.port) as listener, engines.opened(settings.database) as opened:
        port = listener.getsockname()[1]
        lan_url = f"http://{address}:{port}" if settings.lan and (address := lan_address()) else None
        config = uvicorn.Config(
            create_app(settings, opened, lan_url),
            log_config=None,
            access_log=False,  # addresses hold table codes and device links
            server_header=False,
            proxy_headers=False,
            ws_max_size=LARGEST_BODY,
            ws_per_message_deflate=False,  # it would double the memory of an idle socket
            timeout_graceful_shutdown=1,
        )
        config.load()
        gc.freeze()  # what is loaded by now lives for ever, so collections need not visit it
        gc.set_threshold(10_000)  # moves make next to no cycles; rarer collections than this pause for too long
        _announce(settings, host, port, lan_url)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def lan_address() -> str | None:
    """The address that phones on the same network most likely reach. Nothing is sent to find it."""
    found = [
        (adapter.nice_name.lower(), ipaddress.IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    ranked = [
        (name.startswith(_VIRTUAL_ADAPTERS) or "virtual" in name, not ip.is_private, ip.packed[0] != 192, str(ip))
        for name, ip in found
        if not (ip.is_loopback or ip.is_link_local)
    ]
    return min(ranked)[-1] if ranked else None


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotListen(
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            ) from None
        raise CannotListen(
            f"Can't listen on {host!r}, port {port} ({error}). Choose another --host or --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))


def _announce(settings: Settings, host: str, port: int, lan_url: str | None) -> None:
    local = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    print(f"Blackjack Table is open at {settings.public_url or lan_url or f'http://{local}:{port}'}")
    if settings.public_url or lan_url:
        print(f"On this computer it listens at http://{local}:{port}")
    if lan_url:
        print("Scan this with a phone on the same network:")
        segno.make_qr(settings.public_url or lan_url).terminal(compact=True, border=2)
    elif settings.lan:
        print("No network was found, so phones can't join. Connect to one and start again.")
    elif host == "127.0.0.1" and not settings.public_url:
        print("Only this computer can reach it. To let phones join, add --lan.")
    print("Press Ctrl+C to stop.", flush=True)
