"""Starting each side's server, with tables seated."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.bench.speed_history import fill
from tests.support.programs import eventually, free_port, listens
from tests.support.server import Server

PEER = Path(__file__).parent / "peer"
ENGLISH = ("pages", "api", "api-post")
OURS = (*ENGLISH, "pages-german", "pages-five-languages")
PEERS = ("peer-flatfile", "peer-memory")
GUESTS = 5


class Seated(NamedTuple):
    database: Path
    tables: list


class Running(NamedTuple):
    path: str
    pid: int
    port: int
    tables: list


def install_peer():
    installed = PEER / "node_modules" / ".package-lock.json"
    if installed.exists() and installed.stat().st_mtime >= (PEER / "package-lock.json").stat().st_mtime:
        return
    command = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error"]
    subprocess.run(command, cwd=PEER, stdout=sys.stderr, check=True)


def seat_ours(folder, tables, rounds=0):
    database = folder / f"{tables}-tables-{rounds}-rounds.db"
    return Seated(database, fill(database, tables, GUESTS, rounds))


@contextmanager
def serving(path, folder, tables):
    with TemporaryDirectory(dir=folder) as name:
        own = Path(name)
        with serving_ours(path, own, seat_ours(own, tables)) if path in OURS else _peer(path, own, tables) as running:
            yield running


@contextmanager
def serving_ours(path, folder, seated):
    """Serves a copy, so that every run starts from the same database."""
    with TemporaryDirectory(dir=folder) as own:
        server = Server(own)
        shutil.copy(seated.database, server.database)
        with server.database.open("r+b") as copy:
            os.fsync(copy)  # or the server's first commits would pay for the copy
        with server:
            try:
                yield Running(path, server.process.pid, server.port, seated.tables)
            except Exception:
                print(server.log, file=sys.stderr)
                raise


@contextmanager
def _peer(path, folder, tables):
    port = free_port()
    store = [str(folder / "matches")] if path == "peer-flatfile" else []
    # FLATFILE_DIR would give the in-memory peer a store.
    environment = os.environ | {"NODE_ENV": "production", "FLATFILE_DIR": ""}
    with subprocess.Popen(["node", "server.js", str(port), *store], cwd=PEER, env=environment) as process:
        try:
            eventually(lambda: listens(port))
            seated = subprocess.check_output(["node", "seat.js", str(port), str(tables), str(GUESTS)], cwd=PEER)
            yield Running(path, process.pid, port, json.loads(seated))
        finally:
            process.kill()
