"""One run of Cloudflare's `cloudflared`, and what its log says about the tunnel."""

import os
import re
import shutil
import subprocess
import sys
import threading
from collections import deque
from pathlib import Path

from blackjack.launch.sharing import keeper
from blackjack.text.refusals import Problem

ADDRESS_SECONDS = 30
CONNECTION_SECONDS = 15
# The name resolves up to 5 s after the tunnel connects. Asking sooner can make a router remember the miss for
# half an hour, so nothing looks it up.
NAME_SECONDS = 6

# Empty. Without it cloudflared reads the host's own config, whose ingress rules win over --url.
_CONFIG = Path(__file__).with_name("cloudflared.yml")

# Its errors name api.trycloudflare.com, which is no tunnel's address.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
_CONNECTED = "Registered tunnel connection"
_DROPPED = re.compile(r"Unauthorized: .*tunnel not found", re.IGNORECASE)
_TOO_MANY = re.compile(r"Too Many Requests|(code|status)\W+(429|1015)\b", re.IGNORECASE)
_INSTALLING = {
    "darwin": "Install it with: brew install cloudflared",
    "win32": "Install it with: winget install --id Cloudflare.cloudflared",
}
_INSTALLING_ELSEWHERE = "Install the .deb, .rpm or binary from https://github.com/cloudflare/cloudflared/releases"


class NoTunnel(Problem):
    pass


class NotConnected(NoTunnel):
    pass


class TooManyTunnels(NoTunnel):
    pass


def find_cloudflared() -> str:
    if found := shutil.which("cloudflared"):
        return found
    installing = _INSTALLING.get(sys.platform, _INSTALLING_ELSEWHERE)
    raise NoTunnel(f"--share needs Cloudflare's program cloudflared. {installing} and try again in a new terminal.")


class Run:
    def __init__(self, program: str, protocol: str, local_url: str) -> None:
        command = [program, "tunnel", "--config", str(_CONFIG), "--protocol", protocol, "--url", local_url]
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-I", keeper.__file__, *command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env=_environment(),
                start_new_session=True,
            )
        except OSError as error:
            raise NoTunnel(f"cloudflared can't be started ({error.strerror}).") from None
        self.lost = threading.Event()  # the program has ended, or Cloudflare has dropped its tunnel
        self._address: str | None = None
        self._too_many = False
        self._named = threading.Event()
        self._connected = threading.Event()
        self._last_lines: deque[str] = deque(maxlen=2)
        threading.Thread(target=self._read, name="tunnel's log", daemon=True).start()

    def address(self) -> str:
        """Waits until the address can be opened. If it can't, the run is ended."""
        try:
            return self._wait_for_address()
        except NoTunnel:
            self.end()
            raise

    def last_words(self) -> str:
        said = " ".join(self._last_lines.copy())
        return f"It last said: {said!r}." if said else "It said nothing."

    def end(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()

    def _wait_for_address(self) -> str:
        in_time = self._named.wait(ADDRESS_SECONDS)
        if self._address is None:
            if self._too_many:
                raise TooManyTunnels("Cloudflare says that this network has asked for too many tunnels.")
            fault = "stopped before it gave an address" if in_time else f"gave no address within {ADDRESS_SECONDS} s"
            raise NoTunnel(f"cloudflared {fault}. {self.last_words()} Check your internet connection.")
        if not self._connected.wait(CONNECTION_SECONDS) or self.lost.is_set():
            raise NotConnected(f"cloudflared can't connect. {self.last_words()} A firewall may be blocking port 7844.")
        if self.lost.wait(NAME_SECONDS):
            raise NoTunnel(f"cloudflared lost its tunnel at once. {self.last_words()}")
        return self._address

    def _read(self) -> None:
        """To the end, since cloudflared would block on a full pipe."""
        assert self._process.stdout
        with self._process.stdout as output:
            for written in output:
                if line := written.decode(errors="replace").strip():
                    self._note(line)
        for event in (self.lost, self._named, self._connected):
            event.set()

    def _note(self, line: str) -> None:
        self._last_lines.append(_ADDRESS.sub("its link", line)[:300])  # a link that is quoted would get opened
        if self._address is None:
            if found := _ADDRESS.search(line):
                self._address = found[0]
                self._named.set()
            elif _TOO_MANY.search(line):
                self._too_many = True
        elif _CONNECTED in line:
            self._connected.set()
        elif self._connected.is_set() and _DROPPED.search(line):
            self.lost.set()


def _environment() -> dict[str, str]:
    """Its TUNNEL_ variables are a config too, and an update would restart it in the middle of a night."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}
    return kept | {"NO_AUTOUPDATE": "true"}
