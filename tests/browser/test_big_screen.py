import re
from itertools import combinations, product

import pytest
from playwright.sync_api import expect

from tests.support.api import finish_round
from tests.support.browser import DESKTOP, PHONE
from tests.support.full_table import NAMES, deal_to, full_table, full_table_in_play

FULL_HD = {"width": 1920, "height": 1080}


def boxes(person, selector):
    return person.page.locator(selector).evaluate_all("(all) => all.map((one) => one.getBoundingClientRect().toJSON())")


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 1 and down > 1


def as_in_chromium_76(route):
    """Drops the declarations and rules that it cannot read."""
    css = route.fetch(url=route.request.url.replace("blackjack.test", "127.0.0.1")).text()
    css = css.replace("@supports (width: clamp", "@supports (width: unknown").replace(":is(", ":unknown(")
    css = re.sub(r"[\w-]+:[^;{}]*(\b(min|max|clamp)\(|svh)[^;{}]*;|\b(inset|\w+-inline|\w+-block):[^;{}]*;", "", css)
    route.fulfill(body=css, content_type="text/css")


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 6, 7])
def test_seats_neither_overlap_nor_leave_the_screen_and_each_shows_its_result(person, server, count):
    guests = server.api.table(*NAMES[:count], preset="atlantic_city", side_bets=True)
    tv = person(viewport=DESKTOP).become(guests[0], "/tv")
    outlines = boxes(tv, "#seat-1 .outline")
    assert outlines[0]["top"] == outlines[1]["top"]
    server.stack("TC QD " * count + "9H 9S")
    for guest in guests:
        guest.act("bet", amount=75)
    finish_round(guests)
    expect(tv.page.locator(".gain .figure")).to_have_text(["+75"] * count)
    assert tv.out_of_sight(".seat, .card, .ranking, #prompt") == []
    assert not any(overlap(*pair) for pair in combinations(boxes(tv, ".cards, .plate, .badges, .stake, .wager"), 2))


@pytest.mark.parametrize(("viewport", "path"), [(PHONE, ""), (DESKTOP, ""), (FULL_HD, "/tv")])
def test_the_podium_leaves_the_last_hands_in_view_and_can_be_closed(person, server, viewport, path):
    guests = full_table(server, match_rounds=1)
    deal_to(server, guests)
    finish_round(guests)
    me = person(viewport=viewport).become(guests[0], path)
    (podium,) = boxes(me, "#podium")
    assert not any(overlap(podium, card) for card in boxes(me, ".card"))
    assert me.out_of_sight("#podium, #house .card, #seat-1 .card") == []
    expect(me.page.locator(".seat .score").filter(visible=True)).to_have_count(len(guests))
    me.page.locator("#podium summary").click()
    expect(me.page.locator("#podium ol")).to_be_hidden()


def test_a_crowd_leaves_the_small_print_free_and_an_arabic_title_is_whole(person, server):
    tv = person(viewport=DESKTOP).become(full_table_in_play(server)[0], "/tv?lang=ar")
    assert not any(overlap(*pair) for pair in product(boxes(tv, ".terms li"), boxes(tv, ".card, .house .name")))
    assert tv.out_of_sight(".terms li, .ranking") == []
    assert tv.page.locator("h1").evaluate(
        "(h1) => h1.scrollWidth <= h1.clientWidth && h1.scrollHeight <= h1.clientHeight"
    )


def test_a_television_of_2021_refreshes_at_a_readable_size(person, server):
    guests = full_table_in_play(server)
    tv = person(viewport=FULL_HD)
    tv.page.route(re.compile(r"/joined/.*\.js"), lambda route: route.fulfill(body="", content_type="text/javascript"))
    tv.page.route("**/*.css", as_in_chromium_76)
    tv.become(guests[0], "/tv")
    finish_round(guests)
    tv.sees("Rounds played: 1")
    assert tv.out_of_sight(".seat, .card, .ranking, #prompt") == []
    assert min(card["width"] for card in boxes(tv, ".hands:not(.split) .card")) > 100
    assert min(name["height"] for name in boxes(tv, ".plate .name")) > 24
