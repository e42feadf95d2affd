"""A quick tunnel that is kept open. Cloudflare gives it a new https address at each start."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable

from blackjack.launch.sharing.cloudflared import NotConnected, NoTunnel, Run, TooManyTunnels

FIRST_PAUSE_SECONDS = 1
LONGEST_PAUSE_SECONDS = 30
FIRST_BACK_OFF_SECONDS = 60
LONGEST_BACK_OFF_SECONDS = 600

log = logging.getLogger("blackjack")


class Tunnel:
    def __init__(self, cloudflared: str, local_url: str) -> None:
        self._cloudflared = cloudflared
        self._local_url = local_url
        self._protocols = deque(["http2", "quic"])  # TCP first, since many networks block UDP
        self._closing = threading.Event()
        self._lock = threading.RLock()  # a signal may close the tunnel while it opens
        self._run: Run | None = None
        self._pause: float = FIRST_PAUSE_SECONDS

    def open(self) -> str:
        """Waits for an address that works."""
        try:
            return self._start()
        except NotConnected:
            self._protocols.rotate()
            return self._start()

    def keep_open(self, on_change: Callable[[str | None], None]) -> None:
        """`on_change` gets None as soon as an address is dead, and then the next one."""
        threading.Thread(target=self._watch, args=[on_change], name="tunnel", daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        with self._lock:
            if self._run:
                self._run.end()

    def _start(self) -> str:
        with self._lock:
            if self._closing.is_set():
                raise NoTunnel("The server is stopping.")
            run = self._run = Run(self._cloudflared, self._protocols[0], self._local_url)
        return run.address()

    def _watch(self, on_change: Callable[[str | None], None]) -> None:
        while run := self._run:
            began = time.monotonic()
            run.lost.wait()
            if self._closing.is_set():
                return
            on_change(None)
            log.warning("The tunnel is closed and its link is dead. It is being started again. %s", run.last_words())
            run.end()
            if time.monotonic() - began > LONGEST_PAUSE_SECONDS:
                self._pause = FIRST_PAUSE_SECONDS
            if address := self._reopen():
                on_change(address)

    def _reopen(self) -> str | None:
        """Tries until it works, or the server stops."""
        back_off = FIRST_BACK_OFF_SECONDS
        while not self._closing.wait(self._pause):
            self._pause = min(2 * self._pause, LONGEST_PAUSE_SECONDS)
            try:
                return self.open()
            except TooManyTunnels as problem:
                log.warning("%s The next try is in %g s.", problem, back_off)
                self._pause = back_off
                back_off = min(2 * back_off, LONGEST_BACK_OFF_SECONDS)
            except NoTunnel as problem:
                if not self._closing.is_set():
                    log.warning("%s", problem)
        return None
