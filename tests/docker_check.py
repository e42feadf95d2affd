"""The second half of tests/docker.sh: uses a buildah container as `docker run` and `docker exec` would."""

import json
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil

from blackjack.settings import installed_version
from tests.support.api import Api, answer, play_round, refusal
from tests.support.programs import eventually, free_port


class Container:
    def __init__(self, name):
        self.port = free_port()
        self.config = json.loads(subprocess.check_output(["buildah", "inspect", name]))["Docker"]["config"]
        self._run = ["buildah", "run", "--env", f"BLACKJACK_PORT={self.port}", name, "--"]

    def output(self, *command):
        return subprocess.check_output([*self._run, *command], stdin=subprocess.DEVNULL, text=True).strip()

    def is_healthy(self):
        form, *command = self.config["Healthcheck"]["Test"]
        assert form == "CMD"
        return subprocess.run([*self._run, *command], stdin=subprocess.DEVNULL, capture_output=True).returncode == 0

    @contextmanager
    def running(self, *options):
        """Gives the process that the entry point became, and ends it as `docker stop` does."""
        with psutil.Popen([*self._run, *self.config["Entrypoint"], *options], stdin=subprocess.DEVNULL) as buildah:
            try:
                eventually(self.is_healthy, seconds=60)
                first = next(child for child in buildah.children(recursive=True) if "buildah" not in child.cmdline()[0])
                yield first
                first.terminate()
                assert buildah.wait(timeout=10) == 0
            finally:
                with suppress(psutil.NoSuchProcess):
                    for process in buildah.children(recursive=True):
                        process.kill()


def check_image(container):
    assert "BLACKJACK_PORT=8000" in container.config["Env"]
    assert list(container.config["ExposedPorts"]) == ["8000/tcp"]
    assert "container=docker" in container.config["Env"]  # or it would print an address that works only inside
    assert container.output("blackjack", "--version") == f"blackjack {installed_version()}"
    assert list(container.config["Volumes"]) == ["/data"]
    assert container.output("id", "--user", "--name") == "blackjack"
    assert container.output("find", "/opt/blackjack", "-path", "*/blackjack/__pycache__/cli.*.pyc")
    container.output("python3", "-c", "import psycopg")
    assert not container.is_healthy()
    print("ok: not root, compiled, ready for PostgreSQL, and unhealthy while nothing listens")


def check_play(container):
    api = Api(f"http://127.0.0.1:{container.port}")
    with container.running() as server:
        assert server.uids().effective != 0
        assert ("0.0.0.0", container.port) in [connection.laddr for connection in server.net_connections()]
        assert "Host a table" in api.http.get("/").text
        assert "return" in answer(api.http.get("/api/v1/odds"))
        ann, bo = api.table("Ann", "Bo")
        play_round([ann, bo])
        record = ann.get("/rounds/1")
        container.output("blackjack", "backup", "backup.db")
        container.output("test", "-s", "/data/blackjack.db")
    print("ok: healthy, played a round, backed up, and stopped on SIGTERM")

    with container.running("--passphrase", "sesame"):
        assert ann.get("/rounds/1") == record
        assert refusal(api.http.post("/api/v1/tables", json={}, headers=ann.headers)) == (403, "forbidden")
    print("ok: the round is there after a restart, and options reach the server")

    with container.running("--database", "/data/backup.db"):
        assert ann.get("/rounds/1") == record
    print("ok: the round is in the backup")


if __name__ == "__main__":
    container = Container(sys.argv[1])
    check_image(container)
    check_play(container)
