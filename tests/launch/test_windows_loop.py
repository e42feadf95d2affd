"""asyncio's real proactor loop, over a stand-in for the completion ports of Windows."""

import asyncio
import runpy
import socket
import sys
from asyncio.proactor_events import BaseProactorEventLoop

import pytest

from blackjack.launch import windows_loop
from tests.support.programs import in_a_thread


class AbortingProactor:
    """Its first two clients go away while they are being accepted."""

    def set_loop(self, loop):
        self.loop = loop
        self.accepts = 0

    def accept(self, listener):
        self.accepts += 1
        accepted = self.loop.create_future()
        if self.accepts <= 2:
            accepted.set_exception(OSError(22, "The specified network name is no longer available"))
        else:
            self.loop.stop()
        return accepted

    def select(self, timeout):
        return []

    def close(self):
        pass


@pytest.fixture
def loop(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(asyncio, "IocpProactor", AbortingProactor, raising=False)
        windows.setattr(asyncio, "ProactorEventLoop", BaseProactorEventLoop, raising=False)
        loop = runpy.run_path(windows_loop.__file__)["new_loop"]()
    yield loop
    for task in asyncio.all_tasks(loop):
        task.cancel()
    in_a_thread(loop.run_until_complete, asyncio.sleep(0.01))
    loop.close()


def test_aborted_connections_leave_the_socket_listening(loop):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        serving = loop.create_task(loop.create_server(asyncio.Protocol, sock=listener))
        loop.call_later(10, loop.stop)
        in_a_thread(loop.run_forever)
        assert serving.done()
        assert listener.fileno() != -1
