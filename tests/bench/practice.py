"""From an answer to its verdict, in Chromium: uv run --group test python -m tests.bench.practice"""

import argparse
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.browser import Person, address_of, chromium
from tests.support.server import Server

DRILLS = {"strategy": "/practice", "play by the count": "/practice/counting/play"}

# Until the frame after the one that draws the verdict. The next question comes with it.
ANSWER = """() => new Promise((done) => {
    const started = performance.now();
    new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - started)));
    }).observe(document.querySelector("main"), { childList: true });
    document.querySelector("button[name=answer]:enabled").click();
})"""


def milliseconds(person, answers):
    for _ in range(answers):
        person.page.wait_for_timeout(450)  # the guard against a double tap
        yield person.page.evaluate(ANSWER)
        person.page.wait_for_timeout(450)
        person.page.locator("#next").click()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=50)
    answers = parser.parse_args().answers
    print(f"{'median':>9} {'worst':>9}  of {answers} answers under warm casino rules, ms (goal: 100)")
    with TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        person = Person(browser, address_of(server))
        for name, path in DRILLS.items():
            _, *times = milliseconds(person.open(path), answers + 1)
            print(f"{median(times):9.1f} {max(times):9.1f}  {name}")


if __name__ == "__main__":
    main()
