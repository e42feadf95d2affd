"""The router of docs/compose.cluster.yaml, on a real nginx, with only its addresses changed."""

import re
import socket
from contextlib import ExitStack
from typing import NamedTuple

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support import nginx
from tests.support.api import Api, deal_live_round, finish_round, play_round
from tests.support.challenge_api import make_challenge, play, stand
from tests.support.ledger import check_ledger
from tests.support.programs import eventually
from tests.support.server import ROOT, Server
from tests.support.tournament_api import check_against_tables, open_tournament, play_on, play_to_the_end
from tests.support.watching import read_up_to, received


class Cluster(NamedTuple):
    api: Api
    servers: list

    def sockets(self):
        pages = [server.api.http.get("/metrics").text for server in self.servers]
        return [float(re.search(r"^blackjack_sockets (.+)", page, re.MULTILINE)[1]) for page in pages]

    def server_of(self, guest):
        """Where all of a room's sockets go, whichever kind they are."""
        eventually(lambda: self.sockets() == [0, 0])
        with guest.stream() as stream, guest.live_board() as board, guest.live_board("?tv") as screen:
            for feed in (stream, board, screen):
                received(feed)
            sockets = self.sockets()
        assert sorted(sockets) == [0, 3]
        return self.servers[sockets.index(3)]


def router_configuration(port, servers):
    configuration = (ROOT / "docs/nginx.cluster.conf").read_text()
    addresses = re.findall(r"ipv4_address: (\S+)", (ROOT / "docs/compose.cluster.yaml").read_text())
    changes = {f"{address}:8000": f"127.0.0.1:{one.port}" for address, one in zip(addresses, servers, strict=True)}
    for old, new in (changes | {"listen 8000": f"listen 127.0.0.1:{port}"}).items():
        assert old in configuration
        configuration = configuration.replace(old, new)
    return configuration


@pytest.fixture(scope="module")
def cluster(postgres, tmp_path_factory):
    url, folder = postgres.new_database(), tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:
        reserved = stack.enter_context(socket.create_server(("127.0.0.1", 0)))  # while the servers choose theirs
        port = reserved.getsockname()[1]
        api = Api(f"http://127.0.0.1:{port}")
        stack.callback(api.http.close)
        servers = [
            stack.enter_context(Server(folder / name, "--metrics", "--public-url", api.url, database=url))
            for name in ("east", "west")
        ]
        reserved.close()
        stack.enter_context(nginx.running(folder, port, router_configuration(port, servers)))
        yield Cluster(api, servers)
    for server in servers:
        assert "Traceback" not in server.log, server.log


def test_each_table_goes_to_one_server_and_both_get_some(cluster):
    used = set()
    for _ in range(40):
        used.add(cluster.server_of(cluster.api.table("Ann")[0]))
        if len(used) == 2:
            break
    assert used == set(cluster.servers)
    assert cluster.api.http.get("/metrics").status_code == 404


def test_a_round_goes_on_when_its_server_is_killed_and_when_that_comes_back(cluster):
    guests = ann, bo = cluster.api.table("Ann", "Bo")
    doomed = cluster.server_of(ann)
    before = deal_live_round(guests)
    with bo.live_board() as board:
        doomed.kill()
        with pytest.raises(ConnectionClosed):
            read_up_to(board, before["version"] + 1)
    with bo.live_board() as board:
        assert ann.view() == before
        version = finish_round(guests)["version"]
        read_up_to(board, version)
        doomed.start()
        eventually(lambda: ann.view() and "blackjack_tables 1" in doomed.api.http.get("/metrics").text)
        read_up_to(board, play_round(guests)["version"])  # which is still on the other server
    assert cluster.server_of(ann) is doomed
    assert len(check_ledger(bo)) == before["rounds_played"] + 2


def test_a_tournament_and_a_challenge_end_well_although_their_tables_are_apart_and_a_server_dies(cluster):
    challenger = make_challenge(cluster.api)
    attempts = {}
    for number in range(40):
        attempt = challenger.friend(f"Friend {number}").enter()
        attempts[cluster.server_of(attempt)] = attempt
        if len(attempts) == 2:
            break
    for attempt in attempts.values():
        play(attempt, stand)
    assert len(challenger.view()["standings"]) == 2

    host, entrants = open_tournament(cluster.api, 8, match_rounds=2)
    host.act("start")
    seated = [entrant.at_table() for entrant in entrants]
    doomed = cluster.server_of(seated[0])
    play_on(seated)
    doomed.kill()
    try:
        play_to_the_end(host, entrants)
        check_against_tables(host)
    finally:
        doomed.start()
