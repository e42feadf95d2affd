import json
import re
import sqlite3
import subprocess
import tomllib
from contextlib import closing
from types import SimpleNamespace

import httpx
import ifaddr
import msgspec
import pytest

from blackjack.launch.adapters import network_addresses
from tests.support.programs import eventually
from tests.support.random_play import random_night
from tests.support.server import BLACKJACK, ROOT, clean_environment, run_blackjack


def sentence_of(result):
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
    return result.stderr


@pytest.fixture
def rounds():
    return json.loads(msgspec.json.encode(random_night(seed=4, rounds=5, preset="casino").records))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_verify_accepts_a_record_or_a_page_of_them_however_it_was_saved(tmp_path, rounds, encoding):
    for content, verdict in ((rounds[2], "Round 3 checks out"), ({"rounds": rounds[::-1]}, "All 5 rounds check out")):
        (tmp_path / "night.json").write_text(json.dumps(content, indent=2), encoding)
        result = run_blackjack("verify", tmp_path / "night.json")
        assert (result.returncode, result.stdout.startswith(verdict)) == (0, True)


def test_verify_mentions_missing_rounds_and_only_those(tmp_path, rounds):
    said = []
    for kept in (rounds, [rounds[0], *rounds[2:]]):
        (tmp_path / "night.json").write_text(json.dumps({"rounds": kept}))
        result = run_blackjack("verify", tmp_path / "night.json", from_nothing=True)
        assert result.returncode == 0
        said.append(result.stdout.splitlines()[1:])
    assert said[0] == []
    assert re.search(r"missing.*\b2\b|\b2\b.*missing", said[1][0], re.IGNORECASE)


def test_verify_names_the_round_and_the_fault(tmp_path, rounds):
    rounds[3]["guests"][1]["net"] += 5
    (tmp_path / "night.json").write_text(json.dumps({"rounds": rounds}))
    assert sentence_of(run_blackjack("verify", tmp_path / "night.json")).startswith("Round 4: the payout of seat 2 is")


@pytest.mark.parametrize(
    "content", [b"", b"round,name\n", b"\x89PNG\xff", b"7", b'{"number": 1}', b"[" * 10**5], ids=len
)
def test_verify_says_when_a_file_is_no_record(tmp_path, content):
    (tmp_path / "other").write_bytes(content)
    assert "is not a round record" in sentence_of(run_blackjack("verify", tmp_path / "other"))


def test_verify_says_when_a_file_is_missing(tmp_path):
    assert "can't be read" in sentence_of(run_blackjack("verify", tmp_path / "missing.json"))


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--public-url", "example.org"], "whole address"),
        (["--public-url", "https://example.org/a?b"], "whole address"),
        (["--trusted-proxies", "nginx"], "addresses or networks"),
        (["--database", "mysql://here/db", "--port", "0"], "postgresql://"),
        (["--database", "x.db", "backup", "y.db"], "after the command"),
        (["--operator-key", " fifteen letters "], "at least 16"),
    ],
)
def test_a_bad_option_gets_a_sentence(tmp_path, options, advice):
    assert advice in sentence_of(run_blackjack(*options, XDG_DATA_HOME=str(tmp_path)))


def test_the_version_is_the_packages():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert run_blackjack("--version").stdout == f"blackjack {declared}\n"


def test_the_bare_command_serves_from_the_users_data_folder_and_reads_the_environment(tmp_path):
    environment = clean_environment(
        HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path), BLACKJACK_PORT="0", BLACKJACK_METRICS="true"
    )
    environment |= {"BLACKJACK_OPERATOR_KEY": "", "BLACKJACK_KEEP_DAYS": ""}  # as Compose passes those that are unset
    with subprocess.Popen(BLACKJACK, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            assert httpx.get(f"{address}/metrics", trust_env=False, timeout=30).status_code == 200
        finally:
            server.terminate()
    (database,) = tmp_path.rglob("blackjack.db")
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("SELECT count(*) FROM rooms").fetchone() == (0,)


def test_lan_prints_the_network_address_with_a_qr_code_and_invites_to_it(start_server):
    server, address = start_server("--lan"), next((network.ip for network in network_addresses()), None)
    eventually(lambda: "Ctrl+C" in server.log)
    if address:
        assert (f"open at http://{address}:{server.port}" in server.log, "█" in server.log) == (True, True)
        assert f"http://{address}:{server.port}/t/" in server.api.table("Ann")[0].page().text
    else:
        assert "No network was found" in server.log


def test_the_network_address_is_the_home_networks_and_not_a_virtual_one(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.3",
        "tun0": "10.8.0.2",
        "wlan0": "192.168.1.20",
    }
    adapters = [SimpleNamespace(nice_name=name, ips=[ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network_addresses()[0].ip == "192.168.1.20"
