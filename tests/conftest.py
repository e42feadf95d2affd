from contextlib import ExitStack
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from tests.support.server import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that leave the server itself alone. Its cards can be stacked."""
    with Server(tmp_path_factory.mktemp("server"), "--metrics", stacked=True) as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture
def api(server):
    return server.api


@pytest.fixture
def start_server(tmp_path):
    numbers = count(1)
    with ExitStack() as stack:
        yield lambda *options, **more: stack.enter_context(
            Server(tmp_path / f"server{next(numbers)}", *options, **more)
        )
    for log in tmp_path.glob("server*/server.log"):
        assert "Traceback" not in log.read_text(), log.read_text()
