"""Dropped frames in a seven-seat deal and payout, with the CPU slowed fourfold:

uv run --group test python -m tests.bench.frames [RUNS]

A frame counts as dropped when the page's own thread misses it. The compositor may still have moved the cards.
"""

import sys
from itertools import pairwise
from tempfile import TemporaryDirectory

from tests.bench.measuring import RUNS, print_runs
from tests.support.api import finish_round
from tests.support.browser import DESKTOP, PHONE, Person, address_of, chromium
from tests.support.full_table import deal_to, full_table
from tests.support.server import Server

FRAME_MS = 1000 / 60
SLOWDOWN = 4

# From the frame before the board that brings `selector` until nothing moves.
WATCH = """(selector) => {
    window.filmed = new Promise((resolve) => {
        let times = [];
        requestAnimationFrame(function frame(time) {
            const begun = document.querySelector(selector);
            times = begun ? [...times, time] : [time];
            const moving = document.getAnimations().length || document.querySelector("[data-held]");
            if (begun && !moving) resolve(times);
            else requestAnimationFrame(frame);
        });
    });
}"""


def film(person, scene, selector, act):
    person.page.evaluate(WATCH, selector)
    act()
    gaps = [later - earlier for earlier, later in pairwise(person.page.evaluate("filmed"))]
    due = [max(round(gap / FRAME_MS), 1) for gap in gaps]
    return {
        f"{scene}: frames due": sum(due),
        f"{scene}: frames dropped": sum(due) - len(due),
        f"{scene}: longest frame, ms": max(gaps),
    }


def round_on(browser, server, screen, viewport, path):
    guests = full_table(server)
    me = Person(browser, address_of(server), viewport, reduced_motion="no-preference").become(guests[0], path)
    me.page.wait_for_timeout(1500)
    me.context.new_cdp_session(me.page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    figures = film(me, f"{screen}, deal", "#house .card", lambda: deal_to(server, guests))
    figures |= film(me, f"{screen}, payout", ".gain", lambda: finish_round(guests))
    me.context.close()
    return figures


def main(runs):
    with TemporaryDirectory() as folder, chromium() as browser, Server(folder, stacked=True) as server:
        print_runs(
            [
                round_on(browser, server, "phone", PHONE, "") | round_on(browser, server, "big screen", DESKTOP, "/tv")
                for _ in range(runs)
            ]
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else RUNS)
