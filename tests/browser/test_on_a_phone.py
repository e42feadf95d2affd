import pytest
from playwright.sync_api import expect

from tests.support.api import finish_round
from tests.support.browser import DESKTOP, PHONE
from tests.support.full_table import deal_to, full_table, full_table_in_play

SCREENS = {
    "phone": PHONE,
    "phone on its side, or 200% zoom": {"width": 640, "height": 360},
    "tablet": {"width": 768, "height": 1024},
    "desktop": DESKTOP,
}
PAGES = ("", "/history", "/rounds/1", "/recap", "/strategy", "/host")

RECORD_ANIMATIONS = """() => {
    window.animated = [];
    addEventListener("animationstart", ({ target }) => {
        const delay = Math.round(parseFloat(getComputedStyle(target).animationDelay) * 10) / 10;
        animated.push([target.ariaLabel ?? target.textContent.trim(), delay]);
    });
}"""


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


def test_only_new_cards_move_and_outcomes_follow_the_house_s_last_card(person, server, api):
    (guest,) = api.table("Ann")
    server.stack("TC 5D 2H 3S 4D 5C 2C 6S")
    guest.act("bet", amount=10)
    ann = person(reduced_motion="no-preference").become(guest)
    ann.page.evaluate(RECORD_ANIMATIONS)
    ann.press("Hit")
    ann.holds("10 ♣", "5 ♦", "4 ♦")
    ann.press("Stand")
    ann.page.wait_for_function("() => animated.some(([what]) => what === 'Win')")
    animated = ann.page.evaluate("animated")
    cards = [(what, delay) for what, delay in animated if " of " in what]
    assert cards == [("4 of Diamonds", 0), ("5 of Clubs", 0.6), ("2 of Clubs", 1.2), ("6 of Spades", 1.8)]
    assert all(delay > 1.8 + 0.35 for what, delay in animated if " of " not in what)


def test_nothing_moves_for_a_guest_who_prefers_reduced_motion(person, server, api):
    (guest,) = api.table("Ann")
    ann = person(reduced_motion="reduce").become(guest)
    ann.page.evaluate(RECORD_ANIMATIONS)
    server.stack("TC 9D 2H 3S 5C 8C")
    ann.bet(10)
    ann.press("Stand")
    ann.sees("You win 10.")
    assert ann.page.evaluate("[animated, document.getAnimations()]") == [[], []]


def test_my_turn_shows_in_the_title_and_vibrates_and_sounds_until_muted(person, server, api):
    guest, other = api.table("Ann", "Bo")
    ann = person()
    ann.page.add_init_script("""
        window.noticed = [];
        navigator.vibrate = () => noticed.push("vibration");
        OscillatorNode.prototype.start = () => noticed.push("tone");
        OscillatorNode.prototype.stop = () => {};
    """)
    ann.become(guest)
    for cards, heard in (("TC 9D TH 9S 2H 3S 5C 8C", {"vibration", "tone"}), ("JC 8D JH 8S 7H KS", {"vibration"})):
        server.stack(cards)
        ann.bet(10)
        ann.sees("Waiting for Bo")
        ann.page.evaluate("noticed.length = 0")
        other.act("bet", amount=10)
        expect(ann.page).to_have_title(f"▶ Your turn · Table {guest.code} · Blackjack Table")
        assert set(ann.page.evaluate("noticed")) == heard
        ann.page.get_by_label("Sounds").uncheck()
        finish_round([guest, other])
        expect(ann.page).to_have_title(f"Table {guest.code} · Blackjack Table")


def test_the_first_load_of_a_table_is_under_100_kb_and_the_second_fetches_no_file(person, server):
    guests = full_table_in_play(server)
    me = person().become(guests[0])
    transferred = "performance.getEntries().filter((one) => one.transferSize).map((one) => one.transferSize)"
    first = me.page.evaluate(transferred)
    assert len(first) > 10
    assert sum(first) < 100_000
    me.open(f"/t/{guests[0].code}")
    assert len(me.page.evaluate(transferred)) == 1
