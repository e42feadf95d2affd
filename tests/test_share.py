"""`--share`, with a stand-in for cloudflared, and nginx doing TLS as Cloudflare would."""

import signal
import ssl
import sys

import httpx
import pytest
from websockets.sync.client import connect

from blackjack import serve
from blackjack.launch import tunnel
from tests.support.cloudflared import Cloudflared, shared_address
from tests.support.hurried import HurriedServer
from tests.support.nginx import nginx
from tests.support.programs import eventually, free_port, listens
from tests.support.server import Server, refused, run_blackjack

SHARED_HOST = shared_address().removeprefix("https://")


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    return Cloudflared(tmp_path / "bin", monkeypatch)


def test_it_prints_the_link_once_connected_and_the_hosts_local_page_invites_to_it(cloudflared, start_server, database):
    server = start_server("--share", database=database)
    assert (cloudflared.folder / "connected").exists()
    assert cloudflared.starts[0]["arguments"] == ["tunnel", "--url", server.url]
    assert server.log.startswith(f"Blackjack Table is open at {shared_address()}\n")
    assert all(part in server.log for part in (server.url, "█", "Cloudflare", "--passphrase"))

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
    assert cloudflared.starts[0]["arguments"][-1] == server.url


def test_on_one_network_address_the_tunnel_still_comes_in_by_loopback(cloudflared, start_server):
    if (address := serve.lan_address()) is None:
        pytest.skip("this machine is on no network")
    server = start_server("--share", "--host", address)
    assert f"listens at http://{address}:{server.port}" in server.log
    assert cloudflared.starts[0]["arguments"][-1] == server.url


def test_it_refuses_a_public_url():
    assert "can't be used with --public-url" in refused("--share", "--public-url", "https://example.org")


def test_without_cloudflared_nothing_is_started(tmp_path):
    done = run_blackjack("--share", "--database", tmp_path / "new.db", PATH=str(tmp_path))
    assert (done.returncode, "Install" in done.stderr, list(tmp_path.iterdir())) == (1, True, [])


@pytest.mark.parametrize(("system", "advice"), [("darwin", "brew"), ("win32", "winget"), ("linux", ".deb")])
def test_it_says_how_to_install_cloudflared_on_this_system(monkeypatch, system, advice):
    monkeypatch.setattr(tunnel.shutil, "which", lambda _: None)
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(tunnel.NoTunnel, match=advice):
        tunnel.find_cloudflared()


def test_a_cloudflared_that_fails_is_quoted_and_its_error_is_not_taken_for_an_address(cloudflared, tmp_path):
    cloudflared.conduct("fails")
    assert "no such host" in refused("--share", "--port", "0", "--database", tmp_path / "new.db")


def test_with_no_address_in_time_it_says_why_and_exits(cloudflared, tmp_path):
    cloudflared.conduct("hangs")
    server = HurriedServer(tmp_path, "--share").launch()
    assert server.process.wait(60) == 1
    assert "gave no address within" in server.log
    assert "Requesting new quick Tunnel" in server.log
    assert (cloudflared.running, tunnel.ADDRESS_SECONDS) == ([], 30)


def test_an_address_that_is_not_connected_comes_with_a_warning(cloudflared, tmp_path):
    cloudflared.conduct("is blocked")
    with HurriedServer(tmp_path, "--share") as server:
        assert "won't work until cloudflared connects" in server.log
        assert "Failed to dial" in server.log


def test_a_tunnel_that_dies_is_started_again_until_it_works_and_invitations_follow(cloudflared, start_server):
    server = start_server("--share")
    (ann,) = server.api.table("Ann")
    cloudflared.conduct("fails")
    cloudflared.running[0].kill()
    eventually(lambda: len(cloudflared.starts) == 2 and not cloudflared.running)
    cloudflared.conduct("works")
    ann.act("lock")
    eventually(lambda: f"The new one is {shared_address(3)}" in server.log)
    page = ann.page().text
    assert (f"{shared_address(3)}/t/{ann.code}" in page, shared_address(1) in page) == (True, False)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL], ids=lambda how: how.name)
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
        proxy_pass {server.url};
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
