"""The web on a thread of the tests' own process, where a test can reach the objects behind it."""

import asyncio
import logging
import socket
import threading
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

import uvicorn

from blackjack.app import create_app
from blackjack.live.lobby import Lobby
from blackjack.serve import _configured
from blackjack.settings import Settings
from blackjack.store.db import engines
from tests.support import stacking
from tests.support.api import Api
from tests.support.chores import tick
from tests.support.programs import eventually

STEP_SECONDS = 2  # a longer gap would count as an outage


class InProcessServer:
    """Like a `Server` whose cards can be stacked, but with no process to signal. `settings` are `Settings`' fields."""

    def __init__(self, folder, database=None, limits=False, ahead=0, **settings):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.database = database or self.folder / "blackjack.db"
        self._settings = Settings(str(self.database), rate_limits=limits, **settings)
        self._ahead = ahead

    def __enter__(self):
        with ExitStack() as stack:
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.port = listener.getsockname()[1]
            self.url = f"http://127.0.0.1:{self.port}"
            self.api = Api(self.url)
            stack.callback(self.api.http.close)
            opened = stack.enter_context(engines.opened(self._settings.database))
            with patch("blackjack.app.Lobby", self._make_lobby):
                app = create_app(self._settings, opened, clock=self.now)
            stack.callback(self.lobby.database._readers.shutdown)  # however long a last read takes on a busy machine
            stack.enter_context(self._serving(app, listener))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    def stack(self, cards):
        (self.folder / "stack").write_text(cards)

    def run(self, coroutine):
        """On the server's own loop, which alone may touch its tables."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(60)

    def now(self):
        return time.time() + self._ahead

    def advance(self, seconds):
        """Time passes, and every clock that runs out meanwhile does so. What the steps take counts towards it."""
        end = self.now() + seconds
        while (left := end - self.now()) > 0:
            self.jump(min(STEP_SECONDS, left))

    def jump(self, seconds):
        """As after a laptop's sleep: it is later, and running clocks start again."""
        self.run(self._move_clock(seconds))

    async def _move_clock(self, seconds):
        self._ahead += seconds
        await tick(self.lobby)
        await asyncio.sleep(0.001)  # for the timers that the tick has set
        while ticks := [room._ticking for room in self.lobby.rooms.in_memory.values() if room._ticking]:
            await asyncio.wait(ticks)

    def _make_lobby(self, *arguments):
        self.lobby = Lobby(*arguments)
        return self.lobby

    @contextmanager
    def _serving(self, app, listener):
        server = uvicorn.Server(_configured(app))

        async def serve():
            self._loop = asyncio.get_running_loop()
            stacking.STACK_FILE.set(self.folder / "stack")
            await server.serve([listener])

        thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
        with _logging_of(thread, self.folder / "server.log"):
            thread.start()
            try:
                eventually(lambda: server.started or not thread.is_alive(), seconds=60)
                assert server.started, self.log
                yield
            finally:
                server.should_exit = True
                thread.join(60)


@contextmanager
def _logging_of(thread, path):
    """Other tests in this process log their failures too, and on purpose."""
    handler = logging.FileHandler(path)
    handler.addFilter(lambda record: record.thread == thread.ident)
    logging.getLogger().addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
        handler.close()
