"""People whose browsers are wiped after a test and used again, since a new one is slow to open its first page."""

from collections import defaultdict
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from tests.support.browser import PHONE, Person


class Spares:
    def __init__(self, browser, shared_site):
        self._browser = browser
        self._shared_site = shared_site
        self._wiped = defaultdict(list)  # by the options that only a new browser can be given

    @contextmanager
    def lend(self, site, viewport=PHONE, reduced_motion="reduce", **options):
        """Nothing is left of an earlier test but cached files and the tab's history."""
        alike = self._wiped[str(sorted(options.items()))]
        person = alike.pop() if alike else Person(self._browser, site, **options)
        page = person.page
        person.site = site
        person.faults = []
        page.set_viewport_size(viewport)
        page.emulate_media(reduced_motion=reduced_motion)
        with ExitStack() as loan:
            add_script = page.add_init_script
            loan.enter_context(patch.object(page, "add_init_script", lambda text: loan.enter_context(add_script(text))))
            lasting = [loan.enter_context(spy) for spy in _spies_on_lasting_changes(person)]
            yield person
        if any(change.called for change in lasting):
            person.context.close()
        else:
            self._wipe(person)
            alike.append(person)

    def _wipe(self, person):
        """Only the shared server's address comes up again, so only its storage needs clearing."""
        person.page.unroute_all(behavior="ignoreErrors")
        person.page.goto(f"{self._shared_site}/healthz")
        person.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        person.context.clear_cookies()


def _spies_on_lasting_changes(person):
    for owner, names in (
        (person.page, ("on", "route_web_socket")),
        (person.page.clock, ("install",)),
        (person.context, ("new_cdp_session", "new_page", "set_offline")),
    ):
        for name in names:
            yield patch.object(owner, name, wraps=getattr(owner, name))
