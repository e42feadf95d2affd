"""How soon a page in a live round is current again: uv run --group test python -m tests.bench.healing"""

import random
from tempfile import TemporaryDirectory

from tests.bench.measuring import RUNS, print_runs, seconds
from tests.support.api import deal_live_round
from tests.support.browser import Person, address_of, chromium
from tests.support.relay import Relay
from tests.support.server import Server

GOAL = "s (promise: 5)"


def outages(browser, server, chance):
    [guest] = server.api.table("Ann")
    deal_live_round([guest])

    def wait(around):
        """A random share more, so that the return falls anywhere between the page's own attempts."""
        ann.page.wait_for_timeout((around + chance.uniform(0, 2)) * 1000)

    def catch_up():
        news = f"News {chance.random()}"
        guest.say(news).raise_for_status()
        ann.page.wait_for_function(
            """(news) => document.getElementById("messages").textContent.includes(news)
                && !document.getElementById("offline").textContent""",
            arg=news,
        )

    figures = {}
    with Relay(server.port) as network:
        ann = Person(browser, address_of(network), bypass_csp=True).become(guest)
        for what, silence in (("a changed network", 0), ("20 s without a network", 20)):
            wait(1)
            network.go_silent()
            if silence:
                wait(silence)
            network.come_back()
            figures[f"after {what}, {GOAL}"] = seconds(catch_up)
        ann.context.close()
    ann = Person(browser, address_of(server), bypass_csp=True).become(guest)
    server.kill()
    wait(10)
    server.start()
    figures[f"after a restart, {GOAL}"] = seconds(catch_up)
    ann.context.close()
    return figures


def main():
    with TemporaryDirectory() as folder, chromium() as browser, Server(folder) as server:
        print_runs([outages(browser, server, random.Random(run)) for run in range(RUNS)])


if __name__ == "__main__":
    main()
