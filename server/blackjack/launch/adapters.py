"""This computer's addresses on its networks."""

import ipaddress
import logging
import re
import socket
from collections.abc import Iterable
from typing import NamedTuple

import ifaddr

# Linux and macOS name an adapter by its kind. Windows gives the maker's description.
_TUNNEL_OR_BRIDGE = re.compile(
    r"^(br[-\d]|cali|cni|docker|feth|flannel|gif|ham|ipsec|lx[cd]|podman|ppp|stf|tap|tun|utun|vbox|veth|vmenet|vmnet"
    r"|vnic|wg|zt)|br\d+$|bridge|cloudflare|anyconnect|hamachi|lynx|mullvad|tailscale|tunnel|virtual|vpn|wintun"
    r"|wireguard|zerotier",
    re.IGNORECASE,
)
_ANYWHERE_OUTSIDE = ("203.0.113.1", 9)  # reserved for documentation, so that only the default route leads there

log = logging.getLogger("blackjack")


class NetworkAddress(NamedTuple):
    ip: str
    adapter: str


def network_addresses() -> list[NetworkAddress]:
    """First the one that phones on the same network most likely reach."""
    default = default_route_address()
    ranked = []
    for adapter in _adapters():
        for found in adapter.ips:
            if not found.is_IPv4:
                continue
            ip = ipaddress.IPv4Address(found.ip)
            if ip.is_loopback or ip.is_link_local:
                continue
            has_no_neighbours = found.network_prefix == ip.max_prefixlen
            is_virtual = has_no_neighbours or bool(_TUNNEL_OR_BRIDGE.search(adapter.nice_name))
            rank = (is_virtual, str(ip) != default, not ip.is_private, ip.packed[0] != 192)
            ranked.append((rank, NetworkAddress(str(ip), adapter.nice_name)))
    return [address for _, address in sorted(ranked)]


def default_route_address() -> str | None:
    """Connecting a UDP socket only looks up the route. Nothing is sent."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_ANYWHERE_OUTSIDE)
        except OSError:
            return None
        return str(probe.getsockname()[0])


def _adapters() -> Iterable[ifaddr.Adapter]:
    try:
        return ifaddr.get_adapters()
    except OSError as error:  # as in a sandbox
        log.warning("The system does not list this computer's networks (%s).", error.strerror)
        return []
