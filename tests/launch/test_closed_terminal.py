"""Closing the terminal is a clean stop. Windows is simulated."""

import os
import pty
import signal
import subprocess
import sys
from contextlib import contextmanager

from tests.support.api import Api
from tests.support.cloudflared import Cloudflared, shared_address
from tests.support.databases import sql
from tests.support.hurried import HURRIED
from tests.support.programs import eventually, free_port, listens
from tests.support.server import ROOT, clean_environment
from tests.support.windows_console import ENDED_BY_WINDOWS

IN_A_TERMINAL = "import os, sys; os.login_tty(0); os.execv(sys.executable, [sys.executable, *sys.argv[1:]])"
AS_NOHUP = "import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN); "


@contextmanager
def closed_during_play(database, *options, prelude=""):
    port = free_port()
    window, terminal = pty.openpty()
    serving = ["-m", HURRIED, "--port", str(port), "--database", database, *options]
    command = [sys.executable, "-c", prelude + IN_A_TERMINAL, *serving]
    api = Api(f"http://127.0.0.1:{port}")
    with subprocess.Popen(command, stdin=terminal, cwd=ROOT, env=clean_environment()) as server, api.http:
        try:
            os.close(terminal)
            shown = b""
            while b"Ctrl+C" not in shown:
                shown += os.read(window, 4096)
            assert listens(port)
            (ann,) = api.table("Ann")
            os.close(window)
            yield server, ann
        finally:
            server.kill()


def assert_whole_in_one_file(database):
    assert not database.with_name(f"{database.name}-wal").exists()
    assert sql(database, "SELECT count(*) FROM rooms") == [(1,)]


def test_closing_the_terminal_is_a_clean_stop(tmp_path):
    with closed_during_play(tmp_path / "night.db") as (server, _):
        server.send_signal(signal.SIGHUP)  # the shell passes it on as well
        assert server.wait(20) == 0
    assert_whole_in_one_file(tmp_path / "night.db")


def test_under_nohup_it_plays_on_and_nothing_fails_for_want_of_a_terminal(tmp_path, monkeypatch):
    cloudflared = Cloudflared(tmp_path / "bin", monkeypatch)
    with closed_during_play(tmp_path / "night.db", "--share", prelude=AS_NOHUP) as (server, ann):
        for start in (2, 3):
            cloudflared.drop()
            eventually(lambda start=start: shared_address(start) in ann.page().text)
        server.terminate()
        assert server.wait(20) == 0


def test_windows_is_kept_waiting_until_the_database_is_closed(start_server):
    server = start_server(module="tests.support.windows_console")
    server.api.table("Ann")
    assert server.stop(signal.SIGUSR1) == ENDED_BY_WINDOWS
    assert_whole_in_one_file(server.database)
