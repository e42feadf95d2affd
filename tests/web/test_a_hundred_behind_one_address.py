"""An office plays a tournament on its own Wi-Fi, through the pages, with the limits on."""

from contextlib import ExitStack

from websockets.sync.client import connect

from tests.support.api import Guest
from tests.support.tournament_api import cautious_move, open_tournament


def test_a_hundred_phones_and_a_projector_meet_no_limit(start_server):
    server = start_server(limits=True)
    http = server.api.http
    host, _ = open_tournament(server.api, 0)
    lobby = f"/tournaments/{host.code}"

    def listening(path, token=""):
        address = f"ws://127.0.0.1:{server.port}{path}/live"
        return connect(address, additional_headers={"Cookie": f"blackjack_guest={token}"}, proxy=None, max_queue=None)

    def follow(path, token, **form):
        """Gives where the browser is sent."""
        cookie = {"Cookie": f"blackjack_guest={token}"}
        response = http.request("POST" if form else "GET", path, data=form, headers=cookie)
        assert response.status_code == 303, response.text
        return response.headers["location"]

    tokens = [http.get(lobby, headers={"Cookie": ""}).cookies["blackjack_guest"] for _ in range(100)]
    for number, token in enumerate(tokens):
        follow(lobby, token, action="enter", name=f"Guest {number}")

    with ExitStack() as sockets:
        sockets.enter_context(listening(f"{lobby}/tv"))
        sockets.enter_context(listening(lobby, host.token))
        in_the_lobby = [sockets.enter_context(listening(lobby, token)) for token in tokens]
        host.act("start")
        seated = []
        for token, old_socket in zip(tokens, in_the_lobby, strict=True):
            table = follow(lobby, token)
            assert sockets.enter_context(listening(table, token)).recv(20)
            old_socket.close()
            seated.append(Guest(server.api, None, token, table.rpartition("/")[2]))
        while host.view()["phase"] == "playing":
            for guest in seated:
                if move := cautious_move(guest.view()):
                    follow(f"/t/{guest.code}", guest.token, **move)

    assert len(host.view()["standings"]) == 100
    for guest in seated:
        assert guest.page("/rounds/1").is_success
        assert guest.page("/history.csv").is_success
