"""Dropped frames in a seven-seat deal and payout, with the CPU slowed fourfold:

uv run --group test python -m tests.bench.frames [--runs N] [--throttle RATE]

Chromium's throttle slows a virtual machine by more than its rate, so the real slowdown is measured too.
A frame counts as dropped when the page's own thread misses it. The compositor may still have moved the cards.
Each scene is set off by the last guest's move, after a pause, so that the six moves before it are not counted in it.
"""

import argparse
import json
from itertools import pairwise
from tempfile import TemporaryDirectory

from tests.bench.measuring import RUNS, print_runs
from tests.support.api import play_round
from tests.support.browser import DESKTOP, PHONE, Person, address_of, chromium
from tests.support.full_table import deal_to, full_table
from tests.support.server import Server

FRAME_MS = 1000 / 60
PAUSE_MS = 1500

# From the frame before the board that brings `selector` until nothing moves.
# getAnimations() makes the browser work out the page's styles, so it is asked last.
WATCH = """(selector) => {
    let times = [];
    const isMoving = () =>
        document.querySelector("[data-lifted], [data-held], #stage > *") || document.getAnimations().length;
    requestAnimationFrame(function frame(time) {
        const begun = document.querySelector(selector);
        times = begun ? [...times, time] : [time];
        if (begun && !isMoving()) console.info(JSON.stringify(times));
        else requestAnimationFrame(frame);
    });
}"""

FIXED_WORK = """() => {
    const began = performance.now();
    for (let turn = 0; turn < 100; turn++) {
        document.body.innerHTML = `<p>A line of turn ${turn}</p>`.repeat(60);
        document.body.getBoundingClientRect();
    }
    return performance.now() - began;
}"""


def throttle(page, rate):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})


def real_slowdown(browser, rate):
    with browser.new_page() as page:
        at_full_speed = min(page.evaluate(FIXED_WORK) for _ in range(3))
        throttle(page, rate)
        return {"real slowdown, times": page.evaluate(FIXED_WORK) / at_full_speed}


def film(person, scene, selector, act):
    person.page.wait_for_timeout(PAUSE_MS)
    person.page.evaluate(WATCH, selector)
    # The page speaks up by itself, since asking it would run Playwright's script in the scene's first frame.
    with person.page.expect_console_message(lambda message: message.type == "info") as filmed:
        act()
    gaps = [later - earlier for earlier, later in pairwise(json.loads(filmed.value.text))]
    due = [max(round(gap / FRAME_MS), 1) for gap in gaps]
    return {
        f"{scene}: frames due": sum(due),
        f"{scene}: frames dropped, %": 100 * (1 - len(due) / sum(due)),
        f"{scene}: longest frame, ms": max(gaps),
    }


def round_on(browser, server, screen, viewport, path, rate):
    *others, last = guests = full_table(server)
    me = Person(browser, address_of(server), viewport, reduced_motion="no-preference").become(guests[0], path)
    me.page.wait_for_timeout(PAUSE_MS)
    assert me.page.locator("#unloaded").is_hidden()  # or it would time a page without its styles
    throttle(me.page, rate)
    deal_to(server, others)
    figures = film(me, f"{screen}, deal", "#house .card", lambda: last.act("bet", amount=500))
    for guest in others:
        if "stand" in guest.view()["you"]["actions"]:
            guest.act("stand")
    figures |= film(me, f"{screen}, payout", ".house.settled", lambda: last.act("stand"))
    assert me.faults == []
    me.context.close()
    return figures


def main(runs, rate):
    with TemporaryDirectory() as folder, chromium() as browser, Server(folder, stacked=True) as server:
        play_round(full_table(server), 100)  # which starts the coach, on the cores that a scene would need
        print_runs(
            [
                real_slowdown(browser, rate)
                | round_on(browser, server, "phone", PHONE, "", rate)
                | round_on(browser, server, "big screen", DESKTOP, "/tv", rate)
                for _ in range(runs)
            ]
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--runs", type=int, default=RUNS)
    parser.add_argument("--throttle", type=float, default=4)
    options = parser.parse_args()
    main(options.runs, options.throttle)
