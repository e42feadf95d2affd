"""A real PostgreSQL of the tests' own, on loopback."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil

from tests.support.databases import sql
from tests.support.programs import free_port, needs

PASSWORD = "croupier-only"
MEMORY = Path("/dev/shm")
ROOM_NEEDED = 8 * 2**30  # for the databases of all the tests' processes, with as much to spare


class Postgres:
    def __init__(self, lasting=True, inside=None):
        """One that is not `lasting` still survives its own crash, though not the machine's."""
        fits_in_memory = MEMORY.is_dir() and shutil.disk_usage(MEMORY).free > ROOM_NEEDED
        self._inside = MEMORY if fits_in_memory and not lasting else inside
        self._lasting = lasting

    def __enter__(self):
        self._programs = Path(needs("initdb")).resolve().parent
        self._numbers = count(1)
        self.port = free_port()
        # Not under pytest's folder, which the user postgres may not enter.
        self._folder = Path(tempfile.mkdtemp(prefix="blackjack-postgres-", dir=self._inside))
        (self._folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, "postgres")
        self._run("initdb", "-Ublackjack", "-Ascram-sha-256", "--pwfile=password", "-EUTF8", "--no-locale", "--no-sync")
        with (self._folder / "data/postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {self.port}\nunix_socket_directories = ''\n")
            settings.write(f"fsync = {self._lasting}\nautovacuum = {self._lasting}\n")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log")

    def stop(self, mode="immediate"):
        """`immediate` is a crash, and `fast` an orderly stop."""
        self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    @property
    def pid(self):
        return int((self._folder / "data/postmaster.pid").read_text().split()[0])

    @contextmanager
    def frozen(self):
        """As in a paused container: connections stay open, and nothing answers."""
        main = psutil.Process(self.pid)
        main.suspend()
        children = main.children()
        try:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.suspend()
            yield
        finally:
            for process in (*children, main):
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def url(self, database):
        return f"postgresql://blackjack:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        name = f"night{next(self._numbers)}"
        sql(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def _run(self, program, *arguments):
        as_postgres = [needs("runuser"), "-u", "postgres", "--"] if os.geteuid() == 0 else []
        command = [*as_postgres, self._programs / program, "--pgdata=data", *arguments]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stdout + done.stderr
