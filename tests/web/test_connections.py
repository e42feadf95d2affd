"""What one connection can make the server hold, and for how long."""

import http.client
import json
import re
import select
import socket
import time
from contextlib import ExitStack, closing

import psutil
import pytest
from websockets.frames import Frame, Opcode

from blackjack.launch import connections
from tests.support.hurried import HURRIED, TIMES_FASTER
from tests.support.programs import eventually
from tests.support.server import Server

GET = b"GET /healthz HTTP/1.1\r\nHost: here\r\n"
POST = b"POST /api/v1/guests HTTP/1.1\r\nHost: here\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
MEGABYTE = 1024 * 1024


@pytest.fixture(scope="module")
def hurried(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hurried"), module=HURRIED) as running:
        yield running
        assert "Traceback" not in running.log, running.log


def connect(server):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(20)
    client.connect(("127.0.0.1", server.port))
    return client


def response_on(client):
    with closing(http.client.HTTPResponse(client)) as response:
        response.begin()
        return response.status, response.read()


def is_held(server, client):
    held = psutil.Process(server.process.pid).net_connections()
    return any(connection.raddr == client.getsockname() for connection in held)


def open_websocket(server):
    (ann,) = server.api.table("Ann")
    client = connect(server)
    client.sendall(
        f"GET /api/v1/tables/{ann.code}/stream HTTP/1.1\r\nHost: here\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
    )
    assert client.recv(12) == b"HTTP/1.1 101"
    return client


def flood(client, piece):
    for _ in range(32 * MEGABYTE // len(piece)):
        client.sendall(piece)


def head_of(size):
    return (GET + b"X-Padding: ").ljust(size - 4, b"a") + b"\r\n\r\n"


def test_a_head_may_have_64_kib_each_time_and_not_a_byte_more(server):
    with connect(server) as client:
        for _ in range(3):
            client.sendall(head_of(64 * 1024))
            assert response_on(client)[0] == 200
        client.sendall(head_of(64 * 1024 + 1))
        status, body = response_on(client)
    assert (status, json.loads(body)["error"]) == (431, "too_large")


def test_a_body_does_not_count_as_head(server):
    body = b'{"name": "Ann"}'.ljust(16 * 1024)
    head = (POST + b"Content-Length: %d\r\nX-Padding: " % len(body)).ljust(60 * 1024, b"a") + b"\r\n\r\n"
    with connect(server) as client:
        client.sendall(head + body)
        assert response_on(client)[0] == 201


@pytest.mark.parametrize(
    ("start", "piece"),
    [
        (GET, b"X-Line: a\r\n"),
        (GET + b"X-Line: ", b"a"),
        (b"GET /", b"a"),
        (b"", b"\r\n"),
        (CHUNKED + b"0\r\n", b"X-Trailer: a\r\n"),
        (b"", GET + b"\r\n"),
    ],
    ids=["many lines", "one line", "the path", "blank lines", "trailers", "requests whose answers go unread"],
)
def test_a_request_without_end_is_cut_off(server, start, piece):
    with connect(server) as client:
        client.sendall(start)
        with pytest.raises(ConnectionError):
            flood(client, piece * 4096)
    assert server.api.http.get("/healthz").status_code == 200


def test_a_few_pipelined_requests_are_answered(server):
    with connect(server) as client, client.makefile("rb") as answers:
        client.sendall((GET + b"\r\n") * 9 + GET + b"Connection: close\r\n\r\n")
        assert answers.read().count(b"HTTP/1.1 200") == 10


@pytest.mark.parametrize(
    ("start", "piece"),
    [
        ([], Frame(Opcode.PING, b"a" * 125)),
        ([], Frame(Opcode.PING, b"")),
        ([Frame(Opcode.TEXT, b"", fin=False)], Frame(Opcode.CONT, b"", fin=False)),
    ],
    ids=["pings", "empty pings", "empty fragments"],
)
def test_a_socket_that_floods_and_never_reads_is_cut_off(server, start, piece):
    with open_websocket(server) as client:
        for frame in start:
            client.sendall(frame.serialize(mask=True))
        with pytest.raises(ConnectionError):
            flood(client, piece.serialize(mask=True) * 500)


def test_a_socket_that_reads_may_ping(api):
    with api.table("Ann")[0].stream() as stream:
        assert all(stream.ping().wait(10) for _ in range(200))


def test_unfinished_requests_are_closed_while_sockets_and_idle_connections_stay(hurried):
    unfinished = {
        "silence": (b"", b""),
        "a slow head": (GET + b"X-Slow: ", b"a"),
        "a slow body": (POST + b"Content-Length: 9999\r\n\r\n", b" "),
        "a slow body that was refused": (POST + b"Content-Length: 99999\r\n\r\n", b" "),
        "a slow second request": (GET + b"\r\n" + GET + b"X-Slow: ", b"a"),
        "blank lines after a request": (GET + b"\r\n", b"\r\n"),
    }
    (ann,) = hurried.api.table("Ann")
    with ExitStack() as stack:
        stream = stack.enter_context(ann.stream())
        stream.recv(10)
        idle = stack.enter_context(connect(hurried))
        idle.sendall(GET + b"\r\n")
        assert response_on(idle)[0] == 200
        still_open = {case: stack.enter_context(connect(hurried)) for case in unfinished}
        for case, client in still_open.items():
            client.sendall(unfinished[case][0])

        def trickle():
            for case, client in list(still_open.items()):
                try:
                    if select.select([client], [], [], 0)[0] and not client.recv(4096):
                        del still_open[case]
                    else:
                        client.sendall(unfinished[case][1])
                except ConnectionError:
                    del still_open[case]
            return not still_open

        eventually(trickle)
        idle.sendall(GET + b"\r\n")
        assert response_on(idle)[0] == 200
        ann.act("lock")
        assert json.loads(stream.recv(10))["locked"]


def test_an_idle_connection_outlasts_a_proxys_but_not_for_ever(hurried):
    with connect(hurried) as client:
        client.sendall(GET + b"\r\n")
        began = time.monotonic()
        assert response_on(client)[0] == 200
        assert client.recv(1) == b""
        assert (time.monotonic() - began) * TIMES_FASTER > 120


def test_a_client_who_reads_no_answer_is_dropped(hurried):
    static = re.search(r"/static/\w+", hurried.api.http.get("/").text)[0]
    request = f"GET {static}/vendor/htmx.min.js HTTP/1.1\r\nHost: here\r\n\r\n".encode()
    with connect(hurried) as client:
        client.sendall(request)
        eventually(lambda: is_held(hurried, client))

        def ask_for_more():
            """Until the system's buffers are full, which keeps the connection from being an idle one."""
            try:
                client.sendall(request * 2)
            except ConnectionError:
                return True
            return not is_held(hurried, client)

        eventually(ask_for_more)


def test_the_stated_waits():
    assert (connections.REQUEST_SECONDS, connections.UNREAD_SECONDS) == (30, 60)
