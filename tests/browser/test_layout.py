"""The table fits one screen, whatever lies on it."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.api import answer
from tests.support.browser import DESKTOP
from tests.support.generated_tables import LANGUAGES, SHORT_NAMES, generated_table

FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
SIZES = (
    {"width": 320, "height": 568},
    {"width": 360, "height": 560},
    {"width": 844, "height": 390},
    {"width": 667, "height": 331},
    DESKTOP,
)
TABLES = 20
TABLES_WITH_SPOTS = 8
SHOWN = "(all) => all.map((one) => one.checkVisibility({ opacityProperty: true }))"
SPILLING = """(buttons) => buttons.filter((button) => {
    const face = document.createRange();
    face.selectNodeContents(button);
    const [inner, outer] = [face, button].map((one) => one.getBoundingClientRect());
    return inner.left < outer.left || inner.right > outer.right;
}).map((button) => button.innerText)"""

# Capitals are about 0.72 of the type's size high, and the first stands at the top of the curve.
CLIPPED_PRINT = """(terms) => {
    const [arc, limits, room] = [terms.querySelector("text"), terms.querySelector("ul"), terms.getBoundingClientRect()];
    if (!terms.querySelector("svg").checkVisibility()) return false;
    const toScreen = arc.getScreenCTM();
    const baseline = arc.getStartPositionOfChar(0).y * toScreen.d + toScreen.f;
    const top = baseline - 0.72 * arc.getAttribute("font-size") * toScreen.d;
    return top < room.top || limits.getBoundingClientRect().bottom > room.bottom + 1;
}"""


@pytest.mark.parametrize("spots", [False, True], ids=["one hand each", "spots"])
def test_nothing_of_mine_is_covered_and_no_two_figures_overlap(person, server, spots):
    me, found = person(), {}
    for number in range(TABLES_WITH_SPOTS if spots else TABLES):
        scene = generated_table(server, number, spots)
        me.become(scene.viewer, f"?lang={scene.language}")
        assert me.seat.locator(".card").count() >= 2
        # The guide has the others' seats show less.
        me.page.locator(".guide").evaluate_all("(all) => all.forEach((one) => one.remove())")
        for size in SIZES:
            me.page.set_viewport_size(size)
            if faults := me.page.evaluate(FAULTS):
                found[f"{scene.described}, at {size['width']}×{size['height']}"] = faults
    assert found == {}


@pytest.mark.parametrize("count", [2, 4, 7])
def test_a_newcomer_s_guide_covers_no_card(person, server, count):
    guests = server.api.table(*SHORT_NAMES[:count], preset="casino")
    server.stack("8C 8D " + "TC 9D " * (count - 1) + "9H 7S")
    for guest in guests:
        guest.act("bet", amount=10)
    me = person().become(guests[0])
    for size in SIZES[:3]:
        me.page.set_viewport_size(size)
        assert me.page.evaluate(FAULTS) == []
        guide = me.page.locator(".guide").bounding_box()
        tops = me.page.locator(".seat .card").evaluate_all("(all) => all.map((one) => one.getBoundingClientRect().top)")
        assert min(tops) >= guide["y"] + guide["height"], size


@pytest.mark.parametrize("count", [2, 4, 7])
def test_a_newcomer_s_guide_hides_no_name_while_friends_arrive(person, server, count):
    me = person().become(server.api.table(*SHORT_NAMES[:count])[0])
    for size in (*SIZES, {"width": 390, "height": 844}):
        me.page.set_viewport_size(size)
        guide = me.page.locator(".guide").bounding_box()
        tops = me.page.locator(".seat .name").evaluate_all("(all) => all.map((one) => one.getBoundingClientRect().top)")
        assert len(tops) == count
        assert min(tops) >= guide["y"] + guide["height"], size


@pytest.mark.parametrize("count", [1, 2, 7])
def test_a_newcomer_s_guide_cuts_no_printed_line_on_a_desktop(person, server, count):
    guests = server.api.table(*SHORT_NAMES[:count], preset="casino")
    me = person().become(guests[0])
    me.page.set_viewport_size(DESKTOP)
    lines = me.page.locator(".terms :is(text, ul)")
    assert lines.evaluate_all(SHOWN) == [True, False, False]
    server.stack("8C 8D " + "TC 9D " * (count - 1) + "9H 7S")
    for guest in guests:
        guest.act("bet", amount=10)
    expect(me.seat.locator(".card")).to_have_count(2)
    assert lines.evaluate_all(SHOWN) == [False, False, False]
    me.page.locator(".guide .close").click()
    expect(me.page.locator(".guide")).to_have_count(0)
    assert lines.evaluate_all(SHOWN) == [True, True, True]


@pytest.mark.parametrize("cards", ["8C 8D AH 7S", "8C 8D 9H 7S"], ids=["insurance", "a turn"])
def test_each_move_s_words_stay_within_its_button(person, server, cards):
    (guest,) = server.api.table("Ann", preset="casino", hints=True)
    server.stack(cards)
    guest.act("bet", amount=10)
    me, found = person(has_touch=True), {}
    for language in LANGUAGES:
        me.become(guest, f"?lang={language}").page.evaluate("document.fonts.ready")
        for size in SIZES:
            me.page.set_viewport_size(size)
            if spilling := me.page.locator(".move button").evaluate_all(SPILLING):
                found[f"{language}, at {size['width']}×{size['height']}"] = spilling
    assert found == {}


def test_the_print_on_a_small_phone_s_felt_is_whole(person, api):
    (guest,) = api.table("Ann", preset="casino")
    me, found = person(), []
    for language in LANGUAGES:
        me.become(guest, f"?lang={language}").page.evaluate("document.fonts.ready")
        me.page.locator(".guide").evaluate_all("(all) => all.forEach((one) => one.remove())")
        for size in (*SIZES[:-1], {"width": 640, "height": 360}):
            me.page.set_viewport_size(size)
            if me.page.locator("#terms").evaluate(CLIPPED_PRINT):
                found.append(f"{language}, at {size['width']}×{size['height']}")
    assert found == []


def test_the_house_s_cards_grow_when_few_are_seated(person, api):
    me = person(viewport=SIZES[1])
    alone, crowded = (
        me.become(api.table(*SHORT_NAMES[:count])[0]).page.locator("#house .outline").first.bounding_box()["width"]
        for count in (1, 7)
    )
    assert alone > crowded * 1.5


def test_a_long_message_on_a_full_big_screen_keeps_its_writer(person, api):
    guests = api.table(*SHORT_NAMES[:7])
    tv = person(viewport=DESKTOP).become(guests[0], "/tv")
    answer(guests[1].say("Well played, everybody. " * 8), 201)
    writer = tv.page.locator("#messages strong")
    expect(writer).to_contain_text(SHORT_NAMES[1])
    expect(writer).to_be_in_viewport(ratio=0.9)
