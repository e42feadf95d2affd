"""The trainer in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.axe import axe_findings
from tests.support.browser import DESKTOP

SMALL_PHONE = {"width": 360, "height": 560}
HI_LO = dict.fromkeys(["2", "3", "4", "5", "6"], 1) | dict.fromkeys(["7", "8", "9"], 0)


def answered(me):
    return me.page.locator(".practice-figures div", has_text="Answered").locator("dd")


def next_hand(me):
    return me.page.get_by_role("link", name="Next hand")


def cards_on_show(me):
    return me.page.locator(".practice-felt:visible").inner_html().partition("practice-terms")[0].split()


def wait_out_a_double_tap(me):
    me.page.wait_for_timeout(450)


def test_a_drill_by_keyboard_keeps_the_focus_and_tells_the_verdict(person):
    me = person(viewport=DESKTOP).open("/practice")
    me.tab_to(me.button("Stand"))
    me.page.keyboard.press("Enter")
    expect(answered(me)).to_have_text("1")
    expect(next_hand(me)).to_be_focused()
    assert me.page.get_by_role("status").inner_text().strip().startswith(("Right: Stand.", "Wrong. Best:"))
    wait_out_a_double_tap(me)
    me.page.keyboard.press("Enter")
    expect(me.button("Stand")).to_be_focused()
    expect(me.page.get_by_role("status")).to_contain_text("The house shows")
    wait_out_a_double_tap(me)
    me.page.keyboard.press("h")
    expect(answered(me)).to_have_text("2")
    me.page.reload()
    expect(answered(me)).to_have_text("2")


def test_a_double_tap_answers_once_and_a_lost_network_loses_nothing(person):
    me = person().open("/practice")
    me.button("Hit").dblclick()
    expect(answered(me)).to_have_text("1")
    wait_out_a_double_tap(me)
    me.context.set_offline(True)
    next_hand(me).click()
    wait_out_a_double_tap(me)
    me.press("Hit")
    me.sees("The server did not answer.")
    me.context.set_offline(False)
    wait_out_a_double_tap(me)
    me.press("Hit")
    expect(answered(me)).to_have_text("2")
    expect(me.page.locator("#trouble")).to_be_hidden()


def test_the_drill_and_its_rules_work_without_javascript(person):
    me = person(java_script_enabled=False).open("/practice")
    me.page.get_by_text("Change the rules").click()
    me.page.get_by_role("radio", name="European").check()
    me.press("Practise these rules")
    me.sees("No hole card")
    me.press("Stand")
    expect(answered(me)).to_have_text("1")
    expect(me.page.locator("#verdict")).to_be_visible()
    next_hand(me).click()
    expect(me.button("Stand")).to_be_visible()
    expect(me.button("Surrender")).to_have_count(0)


@pytest.mark.parametrize("scripts", [True, False], ids=["with scripts", "without"])
def test_a_verdict_stands_with_its_hand_until_the_next_is_asked_for(person, scripts):
    me = person(viewport=SMALL_PHONE, java_script_enabled=scripts).open("/practice")
    for count in ("1", "2"):
        asked = cards_on_show(me)
        me.press("Stand")
        expect(answered(me)).to_have_text(count)
        assert cards_on_show(me) == asked
        expect(me.button("Stand")).to_be_hidden()
        wait_out_a_double_tap(me)
        next_hand(me).click()
        expect(me.page.locator("#verdict")).to_be_hidden()
        expect(me.page.locator(".practice-values")).to_be_hidden()
        assert cards_on_show(me) != asked
        wait_out_a_double_tap(me)


def test_a_nameless_guest_takes_a_name_and_a_seat_and_keeps_their_progress(person, api):
    me = person().open("/practice")
    me.press("Hit")
    expect(answered(me)).to_have_text("1")
    me.join(f"{me.site}/t/{api.table('Ann')[0].code}", "Bo")
    expect(me.seat).to_contain_text("Bo")
    expect(answered(me.open("/practice"))).to_have_text("1")


def test_cards_to_count_come_at_the_chosen_pace(person):
    me = person().open("/practice/counting?length=10")
    me.page.get_by_label("Pace").select_option("step")
    expect(me.page.locator("#answer")).to_be_hidden()
    count = 0
    for _ in range(3):
        me.page.locator("#deal").click()
        count += HI_LO.get(me.page.locator("#flashed .card b").inner_text(), -1)
    rest = me.page.locator("#to-count .card b").all_text_contents()[3:]
    me.page.get_by_label("Pace").select_option("180")
    me.press("Resume")
    expect(me.page.locator("#answer")).to_be_focused()
    me.page.keyboard.type(f"{count + sum(HI_LO.get(rank, -1) for rank in rest)}\n")
    expect(me.page.locator("#verdict h2")).to_contain_text("Right")
    expect(me.button("Deal the cards")).to_be_focused()


@pytest.mark.parametrize("path", ["", "/mistakes", "/counting", "/counting/true", "/counting/play"])
def test_nothing_scrolls_sideways_with_text_twice_the_size(person, path):
    me = person(viewport=SMALL_PHONE).open(f"/practice{path}")
    me.page.evaluate("document.documentElement.style.fontSize = '200%'")
    if path in ("", "/counting/play"):
        me.page.locator("button[name=answer]:enabled").first.click()
        expect(me.page.locator("#verdict")).to_be_visible()
    assert me.open_everything().page_size()[0] == SMALL_PHONE["width"]


@pytest.mark.parametrize("viewport", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_drill_fits_the_screen_and_axe_finds_nothing(person, server, api, viewport):
    (ann,) = api.table("Ann", preset="casino")
    server.stack("6C 5D 6H KS KD")
    ann.act("bet", amount=10)
    ann.act("stand")
    me = person(viewport=viewport).become(ann)
    for path in ("", "/mistakes", "/counting/true", "/counting/play", "/counting"):
        me.open(f"/practice{path}").page.wait_for_load_state()
        if path == "/counting":
            me.page.get_by_label("Pace").select_option("all")
        if path in ("/counting", "/counting/true"):
            me.press("One less")
        me.page.locator(".practice-question [type=submit]:enabled").first.click()
        expect(me.page.locator("#verdict")).to_be_visible()
        assert me.out_of_sight(".practice-question button, #next, #verdict h2") == [], path
        assert axe_findings(me) == []
        assert (me.small_targets(), me.page_size()[0]) == ([], viewport["width"])
