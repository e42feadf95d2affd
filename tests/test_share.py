"""`--share`, with a stand-in for cloudflared, and nginx doing TLS as Cloudflare would."""

import shutil
import signal
import ssl
import sys
from functools import partial
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from blackjack.launch.sharing.cloudflared import NoTunnel, find_cloudflared
from tests.support.cloudflared import Cloudflared, shared_address
from tests.support.hurried import HURRIED
from tests.support.nginx import nginx
from tests.support.programs import eventually, free_port, listens
from tests.support.server import Server, refused, run_blackjack

SHARED_HOST = shared_address().removeprefix("https://")


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    return Cloudflared(tmp_path / "bin", monkeypatch)


@pytest.fixture
def start_server(start_server):
    return partial(start_server, module=HURRIED)


def recovery(start):
    return f"blackjack recover CODE --public-url {shared_address(start)}\n"


def test_the_link_is_printed_only_once_its_name_resolves(cloudflared, tmp_path):
    server = Server(tmp_path, "--share").launch()
    try:
        eventually(lambda: shared_address() in server.log, seconds=60)
        assert (cloudflared.folder / "resolves").exists()
    finally:
        server.kill()


def test_it_prints_the_link_once_connected_and_the_hosts_local_page_invites_to_it(cloudflared, start_server, database):
    server = start_server("--share", database=database)
    assert (cloudflared.folder / "connected").exists()
    assert server.log.startswith(f"Blackjack Table is open at {shared_address()}\n")
    assert all(part in server.log for part in (server.url, "█", "Cloudflare", "--passphrase", recovery(1)))

    server.api.http.get("/")
    hosted = server.api.http.post("/", data={"name": "Ann"}, headers={"Origin": server.url})
    assert "Secure" not in hosted.headers["set-cookie"]
    table = hosted.headers["location"]
    assert f"{shared_address()}{table}" in server.api.http.get(table).text
    eventually((cloudflared.folder / "was read").exists)


def test_it_combines_with_lan_and_does_not_suggest_a_passphrase_that_is_set(cloudflared, start_server):
    server = start_server("--share", "--lan", "--passphrase", "sesame")
    assert "On this network it is also at" in server.log or "No network was found" in server.log
    assert "--passphrase" not in server.log


def test_the_tunnel_has_its_own_config_and_its_own_loopback_port(cloudflared, start_server, monkeypatch):
    monkeypatch.setenv("TUNNEL_UNIX_SOCKET", "another-program")
    server = start_server("--share")
    assert Path(cloudflared.option("--config")).read_text() == "{}\n"
    assert "TUNNEL_UNIX_SOCKET" not in cloudflared.starts[0]["variables"]
    target = httpx.URL(cloudflared.option("--url"))
    assert (target.host, target.port != server.port) == ("127.0.0.1", True)
    assert httpx.get(target.join("/healthz"), trust_env=False, timeout=30).status_code == 200


def test_it_refuses_a_public_url():
    assert "can't be used with --public-url" in refused("--share", "--public-url", "https://example.org")


def test_without_cloudflared_nothing_is_started(tmp_path):
    done = run_blackjack("--share", "--database", tmp_path / "new.db", PATH=str(tmp_path))
    assert (done.returncode, "Install" in done.stderr, list(tmp_path.iterdir())) == (1, True, [])


@pytest.mark.parametrize(("system", "advice"), [("darwin", "brew"), ("win32", "winget"), ("linux", ".deb")])
def test_it_says_how_to_install_cloudflared_on_this_system(monkeypatch, system, advice):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(NoTunnel, match=advice):
        find_cloudflared()


def test_a_cloudflared_that_fails_is_quoted_and_its_error_is_not_taken_for_an_address(cloudflared, tmp_path):
    cloudflared.conduct("fails")
    assert "no such host" in refused("--share", "--port", "0", "--database", tmp_path / "new.db")


def test_with_no_address_in_time_it_says_why_and_exits(cloudflared, tmp_path):
    cloudflared.conduct("hangs")
    server = Server(tmp_path, "--share", module=HURRIED).launch()
    assert server.process.wait(60) == 1
    assert "gave no address within" in server.log
    assert "Requesting new quick Tunnel" in server.log
    assert cloudflared.running == []


def test_an_address_that_never_connects_is_not_printed(cloudflared, tmp_path):
    cloudflared.conduct("is blocked")
    server = Server(tmp_path, "--share", module=HURRIED).launch()
    assert server.process.wait(60) == 1
    assert all(part in server.log for part in ("port 7844", "Failed to dial"))
    assert ("some-words" in server.log, cloudflared.running) == (False, [])


@pytest.mark.parametrize(("network", "starts"), [("has no UDP", 1), ("has no TCP", 2)])
def test_it_connects_where_one_protocol_is_blocked(cloudflared, start_server, network, starts):
    cloudflared.conduct(network)
    server = start_server("--share")
    assert (cloudflared.folder / "connected").exists()
    assert server.log.startswith(f"Blackjack Table is open at {shared_address(starts)}\n")


def test_too_many_tunnels_at_the_start_is_named_and_not_tried_again(cloudflared, tmp_path):
    cloudflared.conduct("is refused")
    assert "too many tunnels" in refused("--share", "--port", "0", "--database", tmp_path / "new.db")
    assert len(cloudflared.starts) == 1


def test_a_dropped_tunnels_link_leaves_invitations_and_the_next_waits_as_told(cloudflared, start_server):
    server = start_server("--share", "--metrics")
    (ann,) = server.api.table("Ann")
    cloudflared.conduct("is refused")
    cloudflared.drop()
    eventually(lambda: "The next try is in 1 s" in server.log)
    assert "trycloudflare" not in ann.page().text
    assert server.api.http.get("/metrics", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 404
    eventually(lambda: "The next try is in 2 s" in server.log)
    cloudflared.conduct("works")
    eventually(lambda: recovery(len(cloudflared.starts)) in server.log)
    assert f"{shared_address(len(cloudflared.starts))}/t/{ann.code}" in ann.page().text
    assert len(cloudflared.running) == 1


def test_a_tunnel_that_dies_is_started_again_until_it_works_and_invitations_follow(cloudflared, start_server):
    server = start_server("--share")
    (ann,) = server.api.table("Ann")
    cloudflared.conduct("fails")
    cloudflared.running[0].kill()
    eventually(lambda: "no such host" in server.log)
    cloudflared.conduct("works")
    ann.act("lock")
    eventually(lambda: "The new one is" in server.log)
    page = ann.page().text
    assert f"{shared_address(len(cloudflared.starts))}/t/{ann.code}" in page
    assert shared_address(1) not in page


@pytest.mark.parametrize(
    "how", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGKILL], ids=lambda how: how.name
)
def test_the_tunnel_ends_with_the_server(cloudflared, start_server, database, how):
    server = start_server("--share", database=database)
    assert server.stop(how) == (-how if how == signal.SIGKILL else 0)
    eventually(lambda: not cloudflared.running)
    assert len(cloudflared.starts) == 1


def test_the_tunnel_ends_with_a_server_that_is_stopped_while_it_waits(cloudflared, tmp_path):
    cloudflared.conduct("hangs")
    server = Server(tmp_path, "--share").launch()
    eventually(lambda: (cloudflared.folder / "starts").exists() and cloudflared.running, seconds=60)
    assert (server.stop(signal.SIGINT), server.log, cloudflared.running) == (0, "", [])
    assert not listens(server.port)


def test_through_tls_guests_play_count_by_their_own_address_and_get_no_metrics(cloudflared, start_server, tmp_path):
    server = start_server("--share", "--metrics", "--trusted-proxies", "10.0.0.5", limits=True)
    port = free_port()
    as_cloudflare = f"""location / {{
        proxy_pass {cloudflared.option("--url")};
        proxy_http_version 1.1;
        proxy_set_header Host {SHARED_HOST};
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection "upgrade";
        proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        proxy_set_header X-Forwarded-Proto https;
    }}"""
    with nginx(tmp_path, port, as_cloudflare, tls=True) as certificate:
        trusting = ssl.create_default_context(cafile=certificate)
        with httpx.Client(base_url=f"https://127.0.0.1:{port}", verify=trusting, trust_env=False) as outside:
            outside.get("/")
            hosted = outside.post("/", data={"name": "Ann"}, headers={"Origin": shared_address()})
            assert "Secure" in hosted.headers["set-cookie"]
            live = f"wss://127.0.0.1:{port}{hosted.headers['location']}/live"
            with connect(live, ssl=trusting, origin=shared_address(), proxy=None) as board:
                assert b"Ann" in board.recv(10)
            assert (
                outside.post("/", data={"name": "Bo"}, headers={"Origin": "https://other.example"}).status_code == 403
            )

            for disguise in ({}, {"X-Forwarded-Host": "127.0.0.1"}, {"X-Forwarded-For": "127.0.0.1"}):
                assert outside.get("/metrics", headers=disguise).status_code == 404
            assert server.api.http.get("/metrics").status_code == 200

            def guess(address):
                return outside.get("/api/v1/tables/00000000", headers={"X-Forwarded-For": address}).status_code

            assert [guess("192.0.2.1") for _ in range(61)] == [404] * 60 + [429]
            assert guess("192.0.2.2") == 404
