"""How few requests a table takes, and how a page heals when one of them fails."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.api import finish_round
from tests.support.browser import address_of
from tests.support.full_table import full_table_in_play
from tests.support.relay import Relay
from tests.support.tournament_api import open_tournament

SCRIPT, STYLES, HEALER = r"/joined/.*\.js", r"/joined/.*\.css", r"/heal\.js"


@pytest.fixture
def relay(server):
    with Relay(server.port) as running:
        yield running


@pytest.mark.parametrize("path", ["", "/tv"])
def test_a_table_takes_15_requests_or_fewer(person, server, relay, path):
    guests = full_table_in_play(server)
    me = person(address_of(relay), empty_cache=True).become(guests[0], path)
    me.page.keyboard.press("Shift")  # allows sounds
    finish_round(guests)
    expect(me.page.locator(".gain")).to_have_count(7)
    me.page.wait_for_load_state("networkidle")
    # A browser with a window may fetch these for itself.
    links = me.page.locator("link[rel*=icon], link[rel=manifest]").evaluate_all("(all) => all.map((one) => one.href)")
    requests = relay.asked + [urlsplit(link).path for link in links]
    assert any("/live" in request for request in requests)
    assert len(requests) <= 15, requests


def test_after_the_lobby_a_table_takes_only_its_page_and_its_socket(person, api, relay):
    host, entrants = open_tournament(api, 2)
    me = person(address_of(relay), empty_cache=True)
    me.context.add_cookies([{"name": "blackjack_guest", "value": entrants[0].token, "url": me.site}])
    me.open(f"/tournaments/{host.code}").page.wait_for_load_state("networkidle")
    relay.asked.clear()
    host.act("start")
    expect(me.seat).to_be_visible()
    me.bet()
    entrants[1].at_table().act("bet", amount=25)
    expect(me.seat.locator(".card")).to_have_count(2)
    me.page.wait_for_load_state("networkidle")
    assert [path for path in relay.asked if path.startswith("/static/")] == []


def plays_on(me, guest):
    expect(me.page.locator("#unloaded")).to_be_hidden()
    guest.act("hit")
    expect(me.seat.locator(".card")).to_have_count(8)
    expect(me.seat).to_have_css("display", "grid")


@pytest.mark.parametrize("lost", [[SCRIPT], [STYLES], [SCRIPT, STYLES], [STYLES, HEALER]])
def test_a_page_says_that_a_file_is_missing_and_heals_without_a_reload(person, server, lost):
    guests = full_table_in_play(server)
    me = person(empty_cache=True)
    me.page.route(re.compile("|".join(lost)), lambda route: route.fulfill(status=429))
    me.become(guests[0])
    expect(me.page.get_by_text("Trying again…")).to_be_in_viewport()
    me.page.evaluate("window.isTheSamePage = true")
    me.page.unroute_all()
    plays_on(me, guests[0])
    assert me.page.evaluate("window.isTheSamePage")


@pytest.mark.parametrize("stalled", [SCRIPT, STYLES])
def test_a_file_that_stalls_is_asked_for_again(person, server, stalled):
    guests = full_table_in_play(server)
    me = person(empty_cache=True)
    held = []
    me.page.clock.install()
    me.page.route(re.compile(stalled + "$"), lambda route: held.append(route))
    me.page.goto(f"{me.site}/t/{guests[0].code}", wait_until="commit")
    expect(me.page.locator("html[data-watched] #gone")).to_be_attached()
    me.page.clock.run_for(17_000)
    expect(me.page.locator("html[data-live]")).to_be_attached()
    expect(me.page.locator("#unloaded")).to_be_hidden()
    expect(me.page.locator("#seat-1")).to_have_css("display", "grid")
    held[0].fallback()


@pytest.mark.parametrize("lost", [[SCRIPT, HEALER], [SCRIPT, HEALER, STYLES]])
def test_with_no_script_at_all_a_page_still_says_so(person, server, lost):
    guests = full_table_in_play(server)
    me = person(empty_cache=True)
    me.page.route(re.compile("|".join(lost)), lambda route: route.abort())
    me.become(guests[0])
    me.sees("Part of this page hasn't loaded.")
    me.page.unroute_all()
    me.page.get_by_role("link", name="Load it again").click()
    plays_on(me, guests[0])
