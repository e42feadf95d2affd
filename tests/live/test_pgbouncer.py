import os
import subprocess

import pytest

from blackjack.store.db import engines
from tests.support.api import play_round
from tests.support.postgres import PASSWORD
from tests.support.programs import eventually, free_port, listens, needs
from tests.support.watching import read_up_to

CONFIGURATION = """
[databases]
* = host=127.0.0.1 port={postgres}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
pool_mode = session
auth_type = scram-sha-256
auth_file = users.txt
"""


@pytest.fixture
def pooled(postgres, tmp_path):
    """The URL of an empty database, behind a real PgBouncer in session mode."""
    port = free_port()
    (tmp_path / "users.txt").write_text(f'"blackjack" "{PASSWORD}"\n')
    (tmp_path / "pgbouncer.ini").write_text(CONFIGURATION.format(postgres=postgres.port, port=port))
    not_as_root = ["--user=postgres"] if os.geteuid() == 0 else []
    with subprocess.Popen([needs("pgbouncer"), "--quiet", *not_as_root, "pgbouncer.ini"], cwd=tmp_path) as pgbouncer:
        try:
            eventually(lambda: listens(port))
            yield postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
        finally:
            pgbouncer.kill()


def test_two_servers_play_together_through_pgbouncer(start_server, pooled):
    east = start_server(database=pooled)
    west = start_server(database=pooled)
    guests = _, bo = east.api.table("Ann", "Bo")
    with bo.via(west).stream() as stream:
        assert read_up_to(stream, play_round(guests)["version"])[-1]["rounds_played"] == 1
    assert "ERROR" not in east.log + west.log


def test_the_limits_on_statements_hold_through_pgbouncer(pooled):
    with engines.opened(pooled) as opened:
        for engine in (opened.writing, opened.reading):
            with engine.connect() as connection:
                assert connection.exec_driver_sql("SHOW statement_timeout").scalar() == "30s"
                assert connection.exec_driver_sql("SHOW idle_in_transaction_session_timeout").scalar() == "4s"
