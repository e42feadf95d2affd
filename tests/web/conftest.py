import httpx
import pytest


@pytest.fixture
def visitor(server):
    """A stranger's browser, without scripts: it keeps cookies and follows redirects."""
    with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False, timeout=30) as client:
        yield client
