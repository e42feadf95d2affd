"""What the terminal says about where to play."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import segno
import typer

from blackjack.launch.adapters import NetworkAddress
from blackjack.launch.listening import ALL_INTERFACES
from blackjack.settings import Settings
from blackjack.web.http.addresses import Addresses, is_only_for_this_computer

# From the fixed part of the palette: a theme may change the first sixteen colours.
_WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m"
_PLAIN = "\x1b[0m"


def local_url(host: str, port: int) -> str:
    """Where this computer reaches a server that listens on `host`."""
    host = ALL_INTERFACES.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_in_container() -> bool:
    """The image sets this variable, as Podman and systemd do for any container."""
    return bool(os.environ.get("container"))  # noqa: SIM112


@contextmanager
def _unless_the_terminal_is_closed() -> Iterator[None]:
    with suppress(OSError):
        yield


@_unless_the_terminal_is_closed()
def announce_asking() -> None:
    if sys.stdout.isatty():
        print("Asking Cloudflare for an address, which takes about ten seconds...")


@_unless_the_terminal_is_closed()
def announce(settings: Settings, port: int, addresses: Addresses, networks: Sequence[NetworkAddress]) -> None:
    local = local_url(settings.listening_host, port) + addresses.root
    outside = settings.public_url or addresses.shared_url or addresses.lan_url
    is_published = is_in_container() and settings.listening_host in ALL_INTERFACES

    if outside:
        print(f"Blackjack Table is open at {outside}")
    elif is_published:
        print(f"Blackjack Table is open on port {port} of this container.")
        print(
            f"Open it by the address of the computer that runs it, at the port that you published (-p {port}:{port})."
        )
    else:
        print(f"Blackjack Table is open at {local}")

    if outside and is_published:
        print(f"It listens on port {port} of this container.")
    elif settings.public_url and not is_only_for_this_computer(local):
        print(f"The proxy reaches it at {local}")
    elif outside:
        print(f"On this computer it listens at {local}")

    if addresses.shared_url:
        _explain_sharing(settings, addresses.shared_url, addresses.lan_url)
    elif outside and addresses.lan_url:
        print("Scan this with a phone on the same network:")
        print_qr_code(outside)

    if settings.lan and is_published:
        print("--lan sees the container's own network. If phones can't reach that, use --public-url instead.")
    elif settings.lan and not networks:
        print("No network was found, so phones can't join. Connect to one and start again.")
    elif settings.lan:
        _list(networks[1:], port, "If phones can't reach that, try one of this computer's other addresses:")
    elif not outside and not is_published:
        _explain_reach(settings.host, local, networks, port)

    if settings.operator_key:
        print("The operator's page is at /operator.")
    print("Press Ctrl+C to stop.", flush=True)


@_unless_the_terminal_is_closed()
def announce_new_address(shared_url: str) -> None:
    print(f"The tunnel started again, and the old link no longer works. The new one is {shared_url}")
    print_qr_code(shared_url)
    _explain_recovery(shared_url)


def print_qr_code(text: str) -> None:
    """segno draws the light squares, in the colour of the text. A light terminal would show a negative."""
    sys.stdout.flush()
    drawing = io.StringIO()
    segno.make_qr(text).terminal(drawing, compact=True, border=2)
    for line in drawing.getvalue().splitlines():
        typer.echo(f"{_WHITE_ON_BLACK}{line}{_PLAIN}", color=True)  # which turns colours on in a console of Windows


def _explain_sharing(settings: Settings, shared_url: str, lan_url: str | None) -> None:
    if lan_url:
        print(f"On this network it is also at {lan_url}")
    print("Scan this, or send the link to friends anywhere:")
    print_qr_code(shared_url)
    print("Their traffic passes through Cloudflare. The link changes each time you start.")
    _explain_recovery(shared_url)
    if not settings.passphrase:
        print("Anyone with the link can host a table here. To prevent that, add --passphrase.")


def _explain_recovery(shared_url: str) -> None:
    command = f"blackjack recover CODE --public-url {shared_url}"
    print(f"Someone who has lost their table at the new address gets it back with: {command}", flush=True)


def _explain_reach(host: str, local: str, networks: Sequence[NetworkAddress], port: int) -> None:
    if host == "0.0.0.0":
        _list(networks, port, "Other devices may reach it at:")
    elif host not in ALL_INTERFACES and is_only_for_this_computer(local):
        print("Only this computer can reach it. To let phones join, add --lan. For friends anywhere, add --share.")


def _list(networks: Sequence[NetworkAddress], port: int, heading: str) -> None:
    if networks:
        print(heading)
    for network in networks:
        print(f"  http://{network.ip}:{port} ({network.adapter})")
