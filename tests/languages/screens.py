"""Pictures of the main screens, for checking a translation: uv run --group test python -m tests.languages.screens de

It also lists what is cut off. The machine needs fonts for the language's script, such as Debian's fonts-noto.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.languages.tour import tour
from tests.support.browser import DESKTOP, PHONE, Person, address_of, chromium
from tests.support.server import Server

CUT_OFF = """() => {
    const page = document.documentElement;
    const isCut = (one) => one.clientWidth > 1 && one.scrollWidth > one.clientWidth + 1;
    const worded = "button, .button, summary, nav a, h1, h1 bdi, h2, label, p, th, dt, .outcome, .tag, .amount";
    const shown = [...document.querySelectorAll(worded)].filter((one) => one.checkVisibility() && one.innerText);
    const spills = (one) => isCut(one) || [...one.querySelectorAll("span:not(.unseen, .named)")].some(isCut);
    const byDesign = ".unseen, .stake, .wager, .seat .name, .seat:not(.mine) .split .outcome";
    const cut = shown.filter((one) => !one.closest(byDesign) && spills(one));
    return [...(isCut(page) ? ["the page scrolls sideways"] : []), ...cut.map((one) => one.innerText.slice(0, 40))];
}"""


def visit(person, stop):
    person.context.add_cookies([{"name": "blackjack_guest", "value": stop.token or "none", "url": person.site}])
    person.page.set_viewport_size(DESKTOP if stop.path.endswith("/tv") else PHONE)
    person.open(stop.path).page.evaluate("document.fonts.ready")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tags", nargs="+")
    parser.add_argument("--into", type=Path, default=Path("build/screens"))
    options = parser.parse_args()
    with TemporaryDirectory() as folder, Server(folder, stacked=True) as server, chromium() as browser:
        readers = {tag: Person(browser, address_of(server), locale=tag) for tag in options.tags}
        for number, stop in enumerate(tour(server)):
            for tag, reader in readers.items():
                visit(reader, stop)
                reader.page.screenshot(path=options.into / tag / f"{number:02}-{stop.name}.png", full_page=True)
                if cut := reader.page.evaluate(CUT_OFF):
                    print(tag, stop.name, cut, flush=True)
                reader.page.goto("about:blank")


if __name__ == "__main__":
    main()
