"""The `blackjack` command in a simulated console of Windows, which SIGUSR1 closes."""

import ctypes
import os
import signal
import sys
import threading
from types import SimpleNamespace

from blackjack import cli
from blackjack.launch import stopping

CTRL_C_EVENT = 0
CTRL_CLOSE_EVENT = 2
ENDED_BY_WINDOWS = 42
handlers = []


def close_console():
    if not any(handler(CTRL_C_EVENT) for handler in handlers):  # which is Python's to handle
        any(handler(CTRL_CLOSE_EVENT) for handler in handlers)
        os._exit(ENDED_BY_WINDOWS)


if __name__ == "__main__":
    stopping.sys = SimpleNamespace(platform="win32", stdout=sys.stdout, stderr=sys.stderr)
    signal.SIGBREAK = signal.SIGUSR2
    ctypes.WINFUNCTYPE = ctypes.CFUNCTYPE
    kernel32 = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, _: handlers.append(handler))
    ctypes.windll = SimpleNamespace(kernel32=kernel32)
    signal.signal(signal.SIGUSR1, lambda *_: threading.Thread(target=close_console, daemon=False).start())
    cli.main()
