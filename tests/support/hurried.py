"""The `blackjack` command with its long waits cut short."""

import sys

from blackjack import cli
from blackjack.launch import connections, tunnel
from tests.support.server import Server

TIMES_FASTER = 15
WAITS = [
    (connections, ["REQUEST_SECONDS", "UNREAD_SECONDS", "KEEP_ALIVE_SECONDS"], TIMES_FASTER),
    (tunnel, ["ADDRESS_SECONDS", "CONNECTION_SECONDS"], 5),  # two programs must have time to start
]


class HurriedServer(Server):
    def __init__(self, folder, *options, **more):
        super().__init__(folder, *options, **more)
        self._command[:3] = [sys.executable, "-m", "tests.support.hurried"]


if __name__ == "__main__":
    for module, names, times_faster in WAITS:
        for name in names:
            setattr(module, name, getattr(module, name) / times_faster)
    cli.main()
