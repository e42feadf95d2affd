import pytest

from tests.support.browser import Person, address_of, chromium


@pytest.fixture(scope="session")
def browser():
    with chromium(windowless=True) as running:
        yield running


@pytest.fixture
def person(browser, server):
    """Makes people, each with a browser of their own. None may meet a script error or a breach of the page's policy."""
    people = []

    def someone(at=server, **options):
        people.append(Person(browser, at if isinstance(at, str) else address_of(at), **options))
        return people[-1]

    yield someone
    for one in people:
        one.context.close()
    assert [fault for one in people for fault in one.faults] == []
