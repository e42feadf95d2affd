import pytest

from tests.store.store import opened_store


@pytest.fixture
def store(database):
    with opened_store(database) as opened:
        yield opened
