import re

import pytest
from playwright.sync_api import expect

from tests.support.api import finish_round
from tests.support.browser import DESKTOP, PHONE
from tests.support.full_table import deal_to, full_table, full_table_in_play
from tests.support.relay import Relay

SCREENS = {
    "phone": PHONE,
    "phone on its side, or 200% zoom": {"width": 640, "height": 360},
    "wide phone on its side": {"width": 844, "height": 390},
    "tablet": {"width": 768, "height": 1024},
    "desktop": DESKTOP,
}
PAGES = ("", "/history", "/rounds/1", "/recap", "/strategy", "/host")

SMALL_PHONE = {"width": 360, "height": 560}
NARROW_PHONE = {"width": 320, "height": 568}
ORDINARY_NAMES = ("Zoë", "Charlotte", "Maximilian", "Kenji", "Priyanka", "Bo", "Alexandra")


def covered(person, selector):
    """What has something else on top of its middle, or is off the screen."""
    assert person.page.locator(selector).count()
    return person.page.locator(selector).evaluate_all(
        """(all) => all.filter((one) => {
            const { left, top, width, height } = one.getClientRects()[0];
            const topmost = document.elementFromPoint(left + width / 2, top + height / 2);
            return !(one.closest(".card") ?? one).contains(topmost);
        }).map((one) => one.parentElement.outerHTML.slice(0, 150))"""
    )


def broken(person, selector):
    """What runs over more than one line, or out of its plate."""
    assert person.page.locator(selector).count()
    return person.page.locator(selector).evaluate_all(
        """(all) => all.filter((one) => {
            const text = document.createRange();
            text.selectNode(one.firstChild);
            const { left, right } = text.getBoundingClientRect();
            const plate = one.closest(".plate").getBoundingClientRect();
            return text.getClientRects().length > 1 || left < plate.left || right > plate.right;
        }).map((one) => one.textContent)"""
    )


def ordinary_full_table(server, **rules):
    guests = server.api.table(*ORDINARY_NAMES, preset="casino", hints=True, turn_seconds=600, **rules)
    guests[0].close_guide()  # which may lie over the others' cards
    deal_to(server, guests)
    return guests


@pytest.mark.parametrize("screen", SCREENS)
def test_a_full_table_shows_the_house_my_hand_and_my_moves_without_scrolling(person, server, screen):
    guests = full_table(server)
    me = person(viewport=SCREENS[screen]).become(guests[0])

    def check():
        assert me.out_of_sight("#house, .seat, .card, #dock button, #prompt") == []
        assert me.page_size()[0] == SCREENS[screen]["width"]
        assert me.small_targets() == []

    check()
    deal_to(server, guests)
    me.sees("Your turn.")
    check()
    places = [me.button(move).bounding_box() for move in ("Hit", "Stand", "Double", "Split", "Surrender")]
    for move, cards in (("Split", 3), ("Split", 4), ("Split", 5), ("Hit", 6), ("Hit", 7)):
        me.press(move)
        expect(me.seat.locator(".card")).to_have_count(cards)
        assert [me.button(move).bounding_box() for move in ("Hit", "Stand", "Double", "Split", "Surrender")] == places
        check()
    finish_round(guests)
    me.sees("Rounds played: 1")
    check()


@pytest.mark.parametrize("width", [320, 360])
def test_no_page_scrolls_sideways_or_has_a_small_target(person, server, width):
    guests = full_table_in_play(server)
    finish_round(guests)
    me = person(viewport={"width": width, "height": 640}).become(guests[0])
    for path in ("/", "/me", "/nowhere", *(f"/t/{guests[0].code}{page}" for page in PAGES)):
        me.open(path).open_everything()
        assert (path, me.page_size()[0], me.small_targets()) == (path, width, [])


@pytest.mark.parametrize("viewport", [SMALL_PHONE, NARROW_PHONE], ids=["360x560", "320x568"])
def test_nothing_covers_the_prompt_the_clock_or_a_rank_on_a_small_phone(person, server, viewport):
    guests = ordinary_full_table(server)
    me = person(viewport=viewport).become(guests[0])
    assert covered(me, "#prompt, #clock, .card:not(.back) b, .mine .score") == []
    finish_round(guests)
    me.sees("Rounds played: 1")
    assert covered(me, "#prompt, #result, .card b, .outcome, .gain") == []


@pytest.mark.parametrize("count", [2, 4])
def test_my_chips_are_in_view_on_a_small_phone(person, api, count):
    guests = api.table(*ORDINARY_NAMES[:count], preset="european", side_bets=True, raise_every=2)
    me = person(viewport=NARROW_PHONE).become(guests[0])
    assert covered(me, ".mine .worth, #prompt") == []


def test_names_and_figures_are_whole_at_320_pixels(person, server):
    me = person(viewport=NARROW_PHONE).become(ordinary_full_table(server, starting_chips=1_000_000)[0])
    assert broken(me, ".name bdi, .purse > span") == []


def test_the_table_works_with_text_at_twice_the_size(person, server):
    me = person(viewport=SMALL_PHONE).become(ordinary_full_table(server)[0])
    me.page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert me.page_size()[0] == SMALL_PHONE["width"]
    assert covered(me, "#prompt, #clock, #house .card:not(.back) b, #dock button:enabled") == []
    assert broken(me, ".name bdi, .purse > span") == []


def test_reconnecting_covers_nothing(person, server):
    guests = ordinary_full_table(server)
    with Relay(server.port) as network:
        me = person(network, viewport=SMALL_PHONE).become(guests[0])
        network.go_silent()
        me.sees("Reconnecting…")
        assert covered(me, "#offline, #prompt, #clock, .card:not(.back) b, .mine .score") == []
        expect(me.open_sheet("help")).to_be_visible()
        assert covered(me, "#offline, #close-sheet, #help-link") == []


def test_no_button_lies_under_the_notch_of_a_phone_on_its_side(person, server):
    me = person(viewport={"width": 844, "height": 390})
    insets = {"left": 47, "right": 47, "bottom": 21}
    me.context.new_cdp_session(me.page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    me.become(ordinary_full_table(server)[0])
    for element in me.page.locator("#dock button:visible, .bar a:visible, .plate").all():
        box = element.bounding_box()
        assert insets["left"] <= box["x"] <= 844 - insets["right"] - box["width"]
        assert box["y"] + box["height"] <= 390 - insets["bottom"]


def test_cards_keep_their_edges_and_colours_in_forced_colours(person, server):
    me = person(forced_colors="active").become(ordinary_full_table(server)[0])
    diamond = me.seat.get_by_role("img", name="8 of Diamonds")
    expect(diamond).to_have_css("outline-style", "solid")
    expect(diamond).to_have_css("color", "rgb(200, 16, 46)")


def test_a_browser_s_translator_leaves_no_stale_or_garbled_text(person, server, api):
    (guest,) = api.table("Ann")
    server.stack("AC 5D 9H 8S 4D")
    guest.act("bet", amount=10)
    ann = person().become(guest)
    ann.ready(ann.button("Hit"))
    # As Chrome's does: each run of text that may be translated goes into <font> wrappers.
    ann.page.evaluate("""() => {
        for (const element of document.querySelectorAll("#game *")) {
            for (const node of element.translate ? [...element.childNodes] : []) {
                if (node.nodeType !== Node.TEXT_NODE || !node.data.trim()) continue;
                node.replaceWith(Object.assign(document.createElement("font"), { textContent: `¿${node.data}?` }));
            }
        }
    }""")
    ann.holds("A ♣", "5 ♦")
    expect(ann.seat.locator("bdi")).to_have_text("Ann")
    guest.act("hit")
    ann.holds("A ♣", "5 ♦", "4 ♦")
    expect(ann.seat.locator(".score")).to_have_text("Score soft 20")


def test_my_turn_shows_in_the_title_and_vibrates_and_sounds_until_muted(person, server, api):
    guest, other = api.table("Ann", "Bo")
    ann = person()
    ann.page.add_init_script("""
        window.noticed = [];
        navigator.vibrate = () => noticed.push("vibration");
        OscillatorNode.prototype.start = () => noticed.push("tone");
        OscillatorNode.prototype.stop = () => {};
        AudioBufferSourceNode.prototype.start = () => noticed.push("recording");
    """)
    ann.become(guest)
    for cards, heard in (
        ("TC 9D TH 9S 2H 3S 5C 8C", {"vibration", "tone", "recording"}),
        ("JC 8D JH 8S 7H KS", {"vibration"}),
    ):
        server.stack(cards)
        ann.bet(10)
        ann.sees("Waiting for Bo")
        ann.page.wait_for_load_state("networkidle")
        ann.page.evaluate("noticed.length = 0")
        other.act("bet", amount=10)
        expect(ann.page).to_have_title(f"▶ Your turn · Table {guest.code} · Blackjack Table")
        assert set(ann.page.evaluate("noticed")) == heard
        ann.reach(ann.page.get_by_label("Sounds")).uncheck()
        finish_round([guest, other])
        expect(ann.page).to_have_title(f"Table {guest.code} · Blackjack Table")


def transferred(person):
    return person.page.evaluate("performance.getEntries().map((one) => one.transferSize).filter(Boolean)")


def test_a_table_is_playable_after_150_kb(person, server):
    guests = full_table_in_play(server)
    me = person(empty_cache=True)
    me.page.route(re.compile(r"/static/.*/images/|playfair|inter\.woff2"), lambda route: route.abort())
    me.become(guests[0])
    me.press("Hit")
    expect(me.seat.locator(".card")).to_have_count(8)
    expect(me.seat.locator(".card b").first).to_be_visible()
    assert len(transferred(me)) >= 4  # the page, its styles and both scripts
    assert sum(transferred(me)) < 150_000


def test_all_that_a_table_loads_is_under_500_kb_and_is_fetched_once(person, server):
    guests = full_table_in_play(server)
    me = person(empty_cache=True).become(guests[0])
    me.press("Hit")
    me.page.wait_for_load_state("networkidle")
    assert "courts.webp" in me.page.evaluate("performance.getEntries().map(({ name }) => name).join()")
    assert sum(transferred(me)) < 500_000
    me.open(f"/t/{guests[0].code}")
    assert len(transferred(me)) == 1
