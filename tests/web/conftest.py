import httpx
import pytest

from tests.support.in_process import InProcessServer


@pytest.fixture
def visitor(server):
    """A stranger's browser, without scripts: it keeps cookies and follows redirects."""
    with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False, verify=False, timeout=30) as client:
        yield client


@pytest.fixture(scope="session")
def timed(tmp_path_factory):
    """Shared by the tests that move the time."""
    with InProcessServer(tmp_path_factory.mktemp("timed")) as running:
        yield running
        assert "Traceback" not in running.log, running.log
