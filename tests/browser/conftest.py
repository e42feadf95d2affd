from contextlib import ExitStack

import pytest
from playwright.sync_api import Locator, Page

from tests.support.browser import Person, address_of, chromium
from tests.support.scenes import RECORD
from tests.support.spares import Spares


@pytest.fixture(scope="session")
def browser(pytestconfig):
    painted = not pytestconfig.getoption("unpainted")
    with chromium(windowless=True, painted=painted) as running, pytest.MonkeyPatch.context() as patch:
        if not painted:  # a blank picture could pass a test
            patch.delattr(Page, "screenshot")
            patch.delattr(Locator, "screenshot")
        yield running


@pytest.fixture(scope="session")
def spares(browser, server):
    return Spares(browser, address_of(server))


@pytest.fixture
def person(browser, server, spares):
    """Makes people, each with a browser of their own. None may meet a script error or a breach of the page's policy."""
    people = []

    def someone(at=server, empty_cache=False, **options):
        site = at if isinstance(at, str) else address_of(at)
        if empty_cache:
            people.append(Person(browser, site, **options))
            stack.callback(people[-1].context.close)
        else:
            people.append(stack.enter_context(spares.lend(site, **options)))
        return people[-1]

    with ExitStack() as stack:
        yield someone
    assert [fault for one in people for fault in one.faults] == []


@pytest.fixture
def watching(person):
    def watch(guest, path="", **options):
        someone = person(**{"reduced_motion": "no-preference", **options})
        someone.page.add_init_script(RECORD)
        someone.become(guest, path).page.wait_for_function("() => window.inTouch")
        return someone

    return watch
