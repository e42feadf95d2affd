"""The addresses that the server finds and prints, also on systems that are only simulated."""

import re
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
import segno

from blackjack.launch import adapters
from blackjack.launch.adapters import NetworkAddress
from blackjack.launch.announcement import announce, print_qr_code
from blackjack.settings import Settings
from blackjack.web.http.addresses import Addresses
from tests.support.programs import eventually
from tests.support.server import Server

WIFI = "10.0.0.23"
NETWORKS = [NetworkAddress(WIFI, "en0"), NetworkAddress("192.168.64.1", "bridge100")]


def simulate(monkeypatch, found, default_route):
    listed = [SimpleNamespace(nice_name=name, ips=[ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    monkeypatch.setattr(adapters, "default_route_address", lambda: default_route)


def announced(capsys, **chosen):
    settings = Settings("unused.db", **chosen)
    lan_url = f"http://{NETWORKS[0].ip}:8000" if settings.lan else None
    announce(settings, 8000, Addresses(settings.public_url, lan_url), NETWORKS)
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("wifi", "other"),
    [
        ("en0", "bridge100"),
        ("en0", "utun4"),
        ("wlp3s0", "lxdbr0"),
        ("wlan0", "virbr0"),
        ("wlan0", "br-5c1f0a"),
        ("wlan0", "proton-vpn"),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "WireGuard Tunnel"),
        ("Broadcom 802.11ac Network Adapter", "Hyper-V Virtual Ethernet Adapter"),
        ("Realtek PCIe GbE Family Controller", "TAP-Windows Adapter V9"),
    ],
)
@pytest.mark.parametrize("default_route", [WIFI, "192.168.64.1", None])
def test_a_tunnel_or_bridge_comes_last_even_if_it_has_the_default_route(monkeypatch, wifi, other, default_route):
    simulate(monkeypatch, {"lo": "127.0.0.1", other: "192.168.64.1", wifi: WIFI}, default_route)
    assert adapters.network_addresses() == [(WIFI, wifi), ("192.168.64.1", other)]


@pytest.mark.parametrize("names", [("en5", "en0"), ("docker0", "br0")])
def test_among_equals_the_default_route_decides(monkeypatch, names):
    simulate(monkeypatch, dict(zip(names, ["192.168.1.2", WIFI], strict=True)), WIFI)
    assert adapters.network_addresses()[0].ip == WIFI


def test_lan_lists_the_other_addresses(capsys):
    said = announced(capsys, lan=True)
    assert said.startswith(f"Blackjack Table is open at http://{WIFI}:8000\n")
    assert "  http://192.168.64.1:8000 (bridge100)\n" in said


def test_the_qr_code_sets_its_own_colours_so_that_no_terminal_inverts_it(capsys):
    print_qr_code("http://10.0.0.23:8000")
    drawn = []
    for line in capsys.readouterr().out.splitlines():
        white_on_black = re.fullmatch("\x1b\\[38;5;231;48;5;16m(.*)\x1b\\[0m", line)[1]
        drawn.append([int(square in " ▄") for square in white_on_black])
        drawn.append([int(square in " ▀") for square in white_on_black])
    dark = [list(row) for row in segno.make_qr("http://10.0.0.23:8000").matrix_iter(border=2)]
    assert drawn[: len(dark)] == dark


@pytest.mark.parametrize("public_url", [None, "https://example.org"])
def test_a_container_prints_no_address_that_only_works_inside_it(capsys, monkeypatch, public_url):
    monkeypatch.setenv("container", "docker")
    said = announced(capsys, host="0.0.0.0", public_url=public_url)
    assert "port 8000 of this container" in said
    assert re.findall(r"http\S+", said) == ([public_url] if public_url else [])


def test_listening_on_all_of_ipv6_prints_an_address_that_answers(tmp_path):
    server = Server(tmp_path, "--host", "::").launch()
    try:
        eventually(lambda: "Ctrl+C" in server.log, seconds=60)
        printed = re.search(r"open at (\S+)", server.log)[1]
        assert httpx.get(f"{printed}/healthz", trust_env=False, timeout=30).status_code == 200
    finally:
        server.kill()
