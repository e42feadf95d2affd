"""The `blackjack` command with its long waits cut short."""

from blackjack import cli
from blackjack.launch import awake, connections
from blackjack.launch.sharing import cloudflared, tunnel

HURRIED = "tests.support.hurried"
TIMES_FASTER = 15
WAITS = [
    (connections, ["REQUEST_SECONDS", "UNREAD_SECONDS", "KEEP_ALIVE_SECONDS"], TIMES_FASTER),
    (cloudflared, ["ADDRESS_SECONDS", "CONNECTION_SECONDS"], 5),  # two programs must have time to start
    (cloudflared, ["NAME_SECONDS"], 60),
    (tunnel, ["FIRST_PAUSE_SECONDS", "FIRST_BACK_OFF_SECONDS"], 60),
    (awake, ["CHECK_SECONDS"], 20),
]


if __name__ == "__main__":
    for module, names, times_faster in WAITS:
        for name in names:
            setattr(module, name, getattr(module, name) / times_faster)
    cli.main()
