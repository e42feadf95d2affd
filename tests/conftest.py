import asyncio
import gc
import inspect
import os
import signal
from contextlib import ExitStack
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from blackjack.game.cards.deal import Deal
from tests.support import forked_coach, order, quick
from tests.support.forking import forks
from tests.support.in_process import InProcessServer
from tests.support.postgres import Postgres
from tests.support.programs import in_a_thread
from tests.support.server import ROOT, Server
from tests.support.stacking import stacked_pick

# A shell ignores Ctrl+C for what it runs in the background, as nohup does a hang-up. The servers would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)

# As in the coach's workers. More threads would only spin, on cores that other tests need.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="the game, the store on SQLite, and the web in process")
    parser.addoption("--unpainted", action="store_true", help="Chromium fills no pixels, so screenshots fail")


def pytest_ignore_collect(collection_path, config):
    if config.getoption("quick") and quick.is_left_out(collection_path, ROOT):
        return True
    return None


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[test for test in items if not quick.is_quick(test)])
        items[:] = filter(quick.is_quick, items)
        for test in items:
            quick.shorten(test)
    elif hasattr(config, "workerinput"):
        items.sort(key=order.place_of)


def pytest_collection_finish():
    gc.freeze()  # or each collection of garbage would visit every module and test
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def forked_servers():
    with forks.allowed(ROOT):
        yield


@pytest.fixture(scope="session")
def server(tmp_path_factory, pytestconfig):
    """Shared by the tests that leave the server itself alone. Its cards can be stacked."""
    folder = tmp_path_factory.mktemp("server")
    if pytestconfig.getoption("quick"):
        shared = InProcessServer(folder, metrics=True)
    else:
        shared = Server(folder, "--metrics", stacked=True)
    with shared as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture(autouse=True)
def own_stacks(request):
    """Tells the shared server which test is running, so that only this test's tables get the cards that it stacks."""
    if "server" in request.fixturenames:
        (request.getfixturevalue("server").folder / "test").write_text(request.node.nodeid)


@pytest.fixture
def api(server):
    server.api.http.cookies.clear()  # or the language that an earlier test chose would hold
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


@pytest.fixture
def unforked_coach(monkeypatch):
    """For the tests of the workers' own processes."""
    monkeypatch.setenv(forked_coach.FROM_NOTHING, "1")


@pytest.fixture(scope="session")
def postgres():
    with Postgres(lasting=False) as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """Where an empty database of each kind is, as `--database` takes it."""
    if request.param == "sqlite":
        return str(tmp_path / "blackjack.db")
    return request.getfixturevalue("postgres").new_database()


def pytest_pyfunc_call(pyfuncitem):
    """Runs `async def` tests."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    in_a_thread(asyncio.run, asyncio.wait_for(test(**arguments), 120))
    return True


@pytest.fixture(scope="session", autouse=True)
def stackable_deal():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Deal, "pick", stacked_pick)
        yield
