"""Every way of asking the server to stop ends as SIGTERM does, closing its terminal included."""

import asyncio
import ctypes
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn

GRACE_SECONDS = 1

_CONSOLE_IS_CLOSING = (2, 5, 6)  # CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT and CTRL_SHUTDOWN_EVENT
_console_handlers: list[object] = []  # Windows may call one until the process ends


class PromptServer(uvicorn.Server):
    """Ends the requests that outlast a stop before uvicorn's own limit does, which would log an error."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self._end_requests)
        await super().shutdown(sockets)

    def _end_requests(self) -> None:
        for task in self.server_state.tasks:
            task.cancel()
        for connection in list(self.server_state.connections):
            connection.transport.abort()


@contextmanager
def stopping_with(leave: Callable[[], None]) -> Iterator[None]:
    """While uvicorn serves it takes SIGTERM itself, and raises it again once it has stopped."""

    def leave_once(*_: object) -> None:
        # A closed terminal signals twice, and the second must not interrupt the closing of the database.
        signal.signal(signal.SIGTERM, lambda *_: None)
        leave()

    stopped = threading.Event()
    signal.signal(signal.SIGTERM, leave_once)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, _terminate)
        _watch_console(stopped)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        signal.signal(signal.SIGHUP, _terminate)
    try:
        yield
    finally:
        _discard_unwritable_output()
        stopped.set()


def _terminate(*_: object) -> None:
    signal.raise_signal(signal.SIGTERM)


def _watch_console(stopped: threading.Event) -> None:
    def on_event(event: int) -> bool:
        """Windows calls this in a new thread, and ends the process when it returns."""
        if event not in _CONSOLE_IS_CLOSING:
            return False
        _terminate()
        return stopped.wait()

    if sys.platform == "win32":
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_event)
        _console_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)


def _discard_unwritable_output() -> None:
    """Text that can't be written stays in its buffer, and would make Python exit with a failure."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, stream.fileno())
            os.close(nowhere)
