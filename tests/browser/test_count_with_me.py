"""Counting a shoe with the coach, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.web.test_count_with_me import coach, own_table, three_rounds

SMALL = {"width": 320, "height": 568}
ON_ITS_SIDE = {"width": 568, "height": 320}


def assert_clear_of_the_cards(ann, viewport):
    line = ann.page.locator("#count-line").bounding_box()
    cards = ann.seat.locator(".card").first.bounding_box()
    assert line["y"] + line["height"] <= cards["y"]
    assert ann.page_size() == (viewport["width"], viewport["height"])


@pytest.mark.parametrize("viewport", [SMALL, ON_ITS_SIDE], ids=["upright", "on its side"])
def test_a_guest_switches_it_on_answers_and_sees_where_the_count_was_lost(person, server, viewport):
    guest = own_table(server.api)
    ann = person(viewport=viewport).become(guest)
    ann.open_sheet("count")
    ann.ready(ann.page.get_by_role("switch", name="Count with me")).click()
    expect(ann.page.get_by_role("img", name="Decks in the discard tray")).to_be_attached()
    ann.press("Close")
    three_rounds(server, guest)
    expect(ann.field("What is the running count?")).to_be_visible()
    assert_clear_of_the_cards(ann, viewport)
    ann.press("One less")
    ann.press("Check")
    ann.link("The count is +3, not −1. See where it was lost.").click()
    expect(ann.page.get_by_role("heading", name="Where the count was lost")).to_be_in_viewport()
    assert_clear_of_the_cards(ann, viewport)
    server.stack("TC 6D 9H 8S")
    ann.bet()
    expect(ann.page.locator("#count-line")).to_be_empty()


def test_a_second_tap_on_check_leaves_the_answer_in_sight(person, server):
    guest = own_table(server.api)
    coach(guest, counting="on")
    three_rounds(server, guest)
    coach(guest)
    ann = person(viewport=SMALL)
    ann.page.clock.install()
    ann.become(guest).field("What is the running count?").fill("3")
    with ann.tapping_twice(ann.button("Check"), apart=250):
        expect(ann.page.locator("#count-line")).to_contain_text("Right: the count is +3.")
    assert not ann.page.locator("#count").is_visible()


def test_the_question_is_answered_without_javascript(person, server):
    guest = own_table(server.api)
    coach(guest, counting="on")
    three_rounds(server, guest)
    coach(guest)
    ann = person(viewport=SMALL, java_script_enabled=False).become(guest)
    frame = ann.page.frame_locator(".felt-frame")
    expect(frame.locator(".discards .pane")).to_have_css("stroke-width", "1.5px")
    line = ann.page.locator("#count-line").bounding_box()
    assert line["y"] + line["height"] <= frame.locator(".mine .card").first.bounding_box()["y"]
    ann.page.get_by_label("What is the running count?").fill("3")
    ann.page.get_by_role("button", name="Check").click()
    expect(ann.page.get_by_text("Right: the count is +3.")).to_be_visible()
