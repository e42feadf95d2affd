"""Taking a port."""

import errno
import os
import socket
import sys
from contextlib import suppress

from blackjack.text.refusals import Problem

ALL_INTERFACES = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


def listen(host: str, port: int) -> socket.socket:
    try:
        if host in ALL_INTERFACES:
            _check_free(ALL_INTERFACES[host], port)
        listener = _bind(host, port)
    except OSError as error:
        raise Problem(_explain(error, host, port)) from None
    except (TypeError, UnicodeError):  # a name that can't be encoded
        raise Problem(_unknown_host(host)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))


def _check_free(loopback: str, port: int) -> None:
    """macOS and Windows give out a port on all interfaces while another program answers on it at loopback."""
    try:
        _bind(loopback, port).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=2048)


def _explain(error: OSError, host: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is in use. Stop what is using it, or choose another with --port."
    if isinstance(error, PermissionError):
        return f"The system does not let this user listen on port {port}. Choose another with --port, such as 8080."
    if error.errno == errno.EADDRNOTAVAIL:
        return f"{host!r} is not an address of this computer. Choose another with --host."
    if isinstance(error.__context__, socket.gaierror):  # `create_server` raises it again as a plain OSError
        return _unknown_host(host)
    reason = os.strerror(error.errno) if error.errno else error
    return f"Can't listen on {host!r}, port {port} ({reason}). Choose another --host or --port."


def _unknown_host(host: str) -> str:
    return f"No address was found for {host!r}. Write --host without a scheme or port, such as 0.0.0.0."
