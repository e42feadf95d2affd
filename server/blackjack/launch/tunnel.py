"""A quick tunnel: Cloudflare's `cloudflared` gives this server an https address, and a new one at each start."""

import logging
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable

from blackjack.launch import keeper

ADDRESS_SECONDS = 30
CONNECTION_SECONDS = 10
LONGEST_PAUSE_SECONDS = 30

# Its errors name api.trycloudflare.com, which is no tunnel's address.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
_CONNECTED = "Registered tunnel connection"
_INSTALLING = {
    "darwin": "Install it with: brew install cloudflared",
    "win32": "Install it with: winget install --id Cloudflare.cloudflared",
}
_INSTALLING_ELSEWHERE = "Install the .deb, .rpm or binary from https://github.com/cloudflare/cloudflared/releases"

log = logging.getLogger("blackjack")


class NoTunnel(Exception):
    pass


def find_cloudflared() -> str:
    if found := shutil.which("cloudflared"):
        return found
    installing = _INSTALLING.get(sys.platform, _INSTALLING_ELSEWHERE)
    raise NoTunnel(f"--share needs Cloudflare's program cloudflared. {installing} and try again in a new terminal.")


class Tunnel:
    def __init__(self, cloudflared: str, local_url: str) -> None:
        self._command = [cloudflared, "tunnel", "--url", local_url]
        self._closing = threading.Event()
        self._lock = threading.RLock()  # a signal may close the tunnel while it opens
        self._run: _Run | None = None

    def open(self) -> str:
        """Waits for the address."""
        with self._lock:
            if self._closing.is_set():
                raise NoTunnel("The server is stopping.")
            run = self._run = _Run(self._command)
        return run.address()

    def keep_open(self, on_new_address: Callable[[str], None]) -> None:
        threading.Thread(target=self._reopen, args=[on_new_address], name="tunnel", daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        with self._lock:
            if self._run:
                self._run.end()

    def _reopen(self, on_new_address: Callable[[str], None]) -> None:
        pause = 1
        while self._run:
            began = time.monotonic()
            self._run.ended.wait()
            self._run.end()
            if time.monotonic() - began > LONGEST_PAUSE_SECONDS:
                pause = 1
            if self._closing.wait(pause):
                return
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
            log.warning("The tunnel is closed, and is being started again. %s", self._run.last_words())
            try:
                on_new_address(self.open())
            except NoTunnel:
                continue


class _Run:
    """One start of cloudflared, and what it has written."""

    def __init__(self, command: list[str]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-I", keeper.__file__, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, "NO_AUTOUPDATE": "true"},  # an update would restart it in the middle of a night
            start_new_session=True,
        )
        self.ended = threading.Event()
        self._address: str | None = None
        self._named = threading.Event()
        self._connected = threading.Event()
        self._last_lines: deque[str] = deque(maxlen=2)
        threading.Thread(target=self._read, name="tunnel's log", daemon=True).start()

    def address(self) -> str:
        in_time = self._named.wait(ADDRESS_SECONDS)
        # The address comes before the tunnel is connected, and until then it leads to an error page.
        if self._address and not self._connected.wait(CONNECTION_SECONDS):
            log.warning(
                "The link won't work until cloudflared connects. A firewall may block it. %s", self.last_words()
            )
        if self._address and not self.ended.is_set():
            return self._address
        self.end()
        fault = "stopped before it gave an address" if in_time else f"gave no address within {ADDRESS_SECONDS} seconds"
        raise NoTunnel(f"cloudflared {fault}. {self.last_words()} Check your internet connection, or use --lan.")

    def last_words(self) -> str:
        said = " ".join(self._last_lines.copy())
        return f"It last said: {said!r}." if said else "It said nothing."

    def end(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()

    def _read(self) -> None:
        """To the end, since cloudflared would block on a full pipe."""
        assert self._process.stdout
        with self._process.stdout as output:
            for written in output:
                line = written.decode(errors="replace").strip()
                if line:
                    self._last_lines.append(line[:300])
                if not self._address and (found := _ADDRESS.search(line)):
                    self._address = found[0]
                    self._named.set()
                if _CONNECTED in line:
                    self._connected.set()
        for event in (self.ended, self._named, self._connected):
            event.set()
