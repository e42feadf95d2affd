import shutil

import pytest

from blackjack.store.db.engines import is_postgres
from tests.store.store import opened_store


@pytest.fixture(scope="session")
def empty_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "blackjack.db"
    with opened_store(str(path)):
        pass
    return path


@pytest.fixture
def store(database, empty_file):
    if not is_postgres(database):
        shutil.copy(empty_file, database)  # which is quicker than every migration
    with opened_store(database) as opened:
        yield opened
