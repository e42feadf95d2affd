"""A real server in a process of its own."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.support.api import Api
from tests.support.forking import forks
from tests.support.programs import eventually, free_port

ROOT = Path(__file__).parents[2]
BLACKJACK = [sys.executable, "-m", "blackjack"]


def clean_environment(**more):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("BLACKJACK_")}
    return {"WAKEPY_FAKE_SUCCESS": "1"} | kept | more  # so that no test asks the real desktop to stay awake


def run_blackjack(*arguments, typed="", from_nothing=False, **environment):
    """Only a command that starts `from_nothing` shows that it imports all that it needs."""
    command = [*BLACKJACK, *map(str, arguments)]
    environment = clean_environment(**environment)
    if from_nothing or not forks.can_run(command, environment):
        return subprocess.run(command, input=typed, env=environment, capture_output=True, text=True, timeout=60)
    with TemporaryDirectory() as folder:
        stdin, stdout, stderr = (Path(folder, name) for name in ("stdin", "stdout", "stderr"))
        stdin.write_text(typed)
        process = forks.run(command, environment, stdout, stderr, stdin)
        try:
            return subprocess.CompletedProcess(command, process.wait(60), stdout.read_text(), stderr.read_text())
        finally:
            process.kill()


def refused(*arguments):
    """What a command says as it fails, which must be one line of sentences."""
    done = run_blackjack(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done
    assert done.stderr.endswith(".\n"), done
    return done.stderr


class Server:
    def __init__(self, folder, *options, database=None, limits=False, stacked=False, port=None, module=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.database = database or self.folder / "blackjack.db"
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.api = Api(self.url)
        program = [sys.executable, "-m", module or ("tests.support.stacking" if stacked else "blackjack")]
        self._command = [*program, "--port", str(self.port), "--database", str(self.database), *options]
        self._environment = clean_environment(
            BLACKJACK_RATE_LIMITS="on" if limits else "off", STACK=str(self.folder / "stack")
        )
        self.process = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *_):
        self.kill()
        self.api.http.close()

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    def launch(self):
        path = self.folder / "server.log"
        with path.open("a") as log:
            if forks.can_run(self._command, self._environment):
                self.process = forks.run(self._command, self._environment, stdout=path, stderr=path)
            else:
                self.process = subprocess.Popen(self._command, cwd=ROOT, env=self._environment, stdout=log, stderr=log)
        return self

    def start(self):
        return self.launch().wait()

    def wait(self):
        eventually(self._answers, seconds=60)
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(timeout=20)

    def kill(self):
        if self.process:
            self.stop(signal.SIGKILL)

    def restart(self):
        self.kill()
        return self.start()

    def stack(self, cards):
        """The next deal, of a server started with `stacked`: two cards for each guest, two for the house, and so on."""
        (self.folder / "stack").write_text(cards)

    def _answers(self):
        assert self.process.poll() is None, self.log
        try:
            return self.api.http.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False
