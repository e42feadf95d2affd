"""Starting each side's server, with tables seated."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from blackjack.store.db.transfer import copy_to_postgres
from tests.bench.speed_history import fill
from tests.support.databases import sql
from tests.support.programs import eventually, free_port, listens
from tests.support.server import Server

PEER = Path(__file__).parent / "peer"
ENGLISH = ("pages", "api", "api-post")
SERVERS_ON_POSTGRES = {"pages-postgres": 1, "pages-postgres-two-servers": 2, "api-post-postgres": 1}
OURS = (*ENGLISH, "pages-german", "pages-five-languages", *SERVERS_ON_POSTGRES)
PEERS = ("peer-flatfile", "peer-memory")
GUESTS = 5


class Seated(NamedTuple):
    database: Path
    tables: list


class Running(NamedTuple):
    path: str
    pids: list
    ports: list  # a table's guests are dealt out among them
    tables: list
    database_pid: int | None = None


def install_peer():
    installed = PEER / "node_modules" / ".package-lock.json"
    if installed.exists() and installed.stat().st_mtime >= (PEER / "package-lock.json").stat().st_mtime:
        return
    command = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error"]
    subprocess.run(command, cwd=PEER, stdout=sys.stderr, check=True)


@cache
def seat_ours(folder, tables, rounds=0):
    database = folder / f"{tables}-tables-{rounds}-rounds.db"
    return Seated(database, fill(database, tables, GUESTS, rounds))


@contextmanager
def serving(path, folder, tables, rounds=0, postgres=None):
    """Ours serve a copy of what was seated, so that every run starts from the same database."""
    with TemporaryDirectory(dir=folder) as name:
        own = Path(name)
        if path in PEERS:
            started = _peer(path, own, tables)
        else:
            seated = seat_ours(folder, tables, rounds)
            _make_recent(seated.database)
            on_postgres = path in SERVERS_ON_POSTGRES
            started = _on_postgres(path, own, seated, postgres) if on_postgres else _on_sqlite(path, own, seated)
        with started as running:
            yield running


def _make_recent(database):
    """At a table that has rested for two minutes, the first guest to connect would find the others away."""
    now = time.time()
    sql(database, f"UPDATE rooms SET active_at = {now}, state = json_set(state, '$.active_at', {now})")


def _on_sqlite(path, folder, seated):
    server = Server(folder)
    shutil.copy(seated.database, server.database)
    with server.database.open("r+b") as copy:
        os.fsync(copy)  # or the server's first commits would pay for the copy
    return _ours(path, [server], seated)


def _on_postgres(path, folder, seated, postgres):
    url = postgres.new_database()
    copy_to_postgres(str(seated.database), url)
    servers = [Server(folder / str(number), database=url) for number in range(SERVERS_ON_POSTGRES[path])]
    return _ours(path, servers, seated, postgres.pid)


@contextmanager
def _ours(path, servers, seated, database_pid=None):
    with ExitStack() as stack:
        for server in servers:
            stack.push(server).launch()
        pids = [server.wait().process.pid for server in servers]
        try:
            yield Running(path, pids, [server.port for server in servers], seated.tables, database_pid)
        except Exception:
            print(*(server.log for server in servers), file=sys.stderr)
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
            yield Running(path, [process.pid], [port], json.loads(seated))
        finally:
            process.kill()
