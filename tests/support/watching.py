"""Reading sockets, and sending requests together."""

import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from websockets.sync.client import connect


def received(feed):
    return json.loads(feed.recv(timeout=30))


def read_up_to(feed, version, seconds=30):
    """Every message from a stream or a page's socket, up to the first that has reached `version`."""
    deadline = time.monotonic() + seconds
    messages = [received(feed)]
    while messages[-1]["version"] < version:
        assert time.monotonic() < deadline, f"version {version} never came"
        messages.append(received(feed))
    return messages


def stalled_page(guest):
    """A page's socket that takes nothing more from the network until it is read again."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1024)  # which keeps the sender's buffer small too
    narrow.connect(("127.0.0.1", guest.api.http.base_url.port))
    address = f"{guest.api.url.replace('http', 'ws')}/t/{guest.code}/live"
    return connect(address, sock=narrow, max_queue=1, ping_interval=None, close_timeout=0.1)


def talk_a_lot(guest):
    """Far more than a stalled socket's buffers hold."""
    for number in range(100):
        assert guest.say(f"{number} {'🂡' * 130}").status_code == 201


def at_once(*calls):
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
