"""The `blackjack` command with its long waits cut short, all in the same proportion."""

import sys

from blackjack import cli
from blackjack.launch import connections, tunnel
from tests.support.server import Server

TIMES_FASTER = 15
WAITS = {
    connections: ["REQUEST_SECONDS", "UNREAD_SECONDS", "KEEP_ALIVE_SECONDS"],
    tunnel: ["ADDRESS_SECONDS", "CONNECTION_SECONDS"],
}


class HurriedServer(Server):
    def __init__(self, folder, *options, **more):
        super().__init__(folder, *options, **more)
        self._command[:3] = [sys.executable, "-m", "tests.support.hurried"]


if __name__ == "__main__":
    for module, names in WAITS.items():
        for name in names:
            setattr(module, name, getattr(module, name) / TIMES_FASTER)
    cli.main()
