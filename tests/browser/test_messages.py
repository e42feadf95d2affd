"""A message goes when it stops being true, and what a guest typed or picked is kept."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import play_round
from tests.support.browser import DESKTOP
from tests.support.tournament_api import open_tournament

JSON = {"Accept": "application/json"}
TRY_AGAIN = "That didn't reach the server. Try again."


class Stall:
    """A page without a socket, whose requests fail while `is_on`. Its presses are kept, to arrive late."""

    def __init__(self, someone, guest):
        self.is_on, self.presses, self._guest = False, [], guest
        someone.page.route_web_socket("**/live*", lambda socket: socket.close())
        someone.page.route(lambda url: f"/t/{guest.code}?" in url, self._meet)

    def deliver(self):
        return [self._guest.page(method="POST", headers=JSON, content=press).status_code for press in self.presses]

    def _meet(self, route):
        if not self.is_on:
            return route.fallback()
        self.presses += filter(None, [route.request.post_data])
        return route.abort()


def test_try_again_goes_once_the_move_turns_out_played_and_obeying_it_takes_no_second_card(person, server, api):
    (guest,) = api.table("Ann")
    server.stack("2C 3D 8H TS 2D 2H")
    guest.act("bet", amount=10)
    ann = person()
    ann.page.clock.install()
    stall = Stall(ann, guest)
    ann.become(guest)
    stall.is_on = True
    for _ in range(2):
        ann.press("Hit")
        ann.sees(TRY_AGAIN)
    ann.page.clock.pause_at(ann.page.evaluate("Date.now()") / 1000 + 1)
    assert stall.deliver() == [200, 409]
    stall.is_on = False
    while ann.seat.locator(".card").count() < 3:
        ann.page.clock.run_for(100)
    assert ann.page.locator("#notice").inner_text() == ""
    with_the_finger_on_its_way = ann.button("Hit")
    expect(with_the_finger_on_its_way).to_be_disabled()
    ann.holds("2 ♣", "3 ♦", "2 ♦")


def test_a_refusal_goes_with_its_reason(person, api):
    guest, other = api.table("Ann", "Bo")
    ann = person()
    ann.page.clock.install()
    ann.become(guest).bet(100000)
    expect(ann.page.locator("#notice")).to_contain_text("500")
    ann.page.clock.pause_at(ann.page.evaluate("Date.now()") / 1000 + 0.5)
    other.act("bet", amount=5)
    expect(ann.seat_of("Bo").locator(".stake")).to_contain_text("5")
    expect(ann.page.locator("#notice")).to_contain_text("500")
    guest.act("deal")
    expect(ann.page.locator("#notice")).to_be_empty()


def test_a_tournament_s_refusal_goes_with_its_reason(person, api):
    host, _ = open_tournament(api, ["Ann", "Bo"])
    late = person().open(f"/tournaments/{host.code}")
    late.press("Enter")
    expect(late.page.get_by_role("alert")).to_contain_text("name")
    host.newcomer("Cyrus").act("enter")
    late.sees("Cyrus")
    expect(late.page.get_by_role("alert")).to_be_visible()
    host.act("start")
    expect(late.page.get_by_role("alert")).to_have_count(0)


def test_messages_refused_for_speed_come_back_in_order_and_the_refusal_goes(person, api):
    ann = person(viewport=DESKTOP)
    ann.page.clock.install()
    ann.become(*api.table("Ann"))
    held = []
    ann.page.route("**/talk?*", lambda route: held.append(route))
    for text in ("one", "two", "three"):
        ann.say(text)
    ann.field("Message").fill("fo")
    (first,) = held
    first.fulfill(status=429, json={"error": "slow_down", "detail": "You are talking too fast."})
    expect(ann.field("Message")).to_have_value("one two three fo")
    ann.sees("You are talking too fast.")
    ann.page.clock.run_for(10_000)
    expect(ann.page.locator("#talk-notice")).to_be_empty()
    assert len(held) == 1


def test_typing_after_a_click_presses_nothing_again(person, api):
    (guest,) = api.table("Ann")
    ann = person(viewport=DESKTOP)
    ann.page.add_init_script("localStorage.setItem('blackjack.keys', 'false')")
    ann.become(guest)
    keys = ann.page.keyboard
    ann.press("Applause")
    keys.type(" well done\n", delay=60)
    ann.button("Laughter").focus()
    keys.type("\nha ha\n")
    expect(ann.page.locator("#messages .message")).to_have_text(["Ann: 👏", "Ann: well done", "Ann: 😂", "Ann: ha ha"])
    ann.press("Add a bot")
    expect(ann.page.locator(".seat")).to_have_count(2)
    ann.ready(ann.button("Add a bot"))
    ann.page.wait_for_function("() => !document.querySelector('#do-add_bot[aria-disabled]')")
    keys.type("hi to you\n")
    ann.say("Done")
    expect(ann.page.locator("#messages .message")).to_have_count(5)
    assert len(guest.view()["seats"]) == 2


def test_a_move_picked_ahead_survives_a_reload_and_is_made_once(person, server, api):
    ann, guest = api.table("Ann", "Bo")
    server.stack("TC 9C 2D 3S 8H TS 4D 5D")
    for one in (ann, guest):
        one.act("bet", amount=10)
    bo = person().become(guest)
    bo.press("Hit on my turn")
    bo.page.reload()
    expect(bo.page.get_by_role("button", pressed=True)).to_have_accessible_name("Hit on my turn")
    ann.act("stand")
    bo.holds("2 ♦", "3 ♠", "4 ♦")
    bo.page.reload()
    bo.press("Stand")
    bo.sees("Rounds played: 1")
    bo.holds("2 ♦", "3 ♠", "4 ♦")


def test_a_screen_reader_is_told_of_a_ban_once(person, server, api):
    host, rude = api.table("Ann", "Rude")
    banned = person(viewport=DESKTOP).become(rude)
    host.page(method="POST", data={"action": f"ban {rude.id}"})
    banned.sees("You are banned from this table.")
    server.stack("TC 9D 8H TS")
    play_round([host])
    expect(banned.page.locator("#announcer")).to_contain_text("Ann: Win")
    expect(banned.page.locator("#announcer p", has_text="banned")).to_have_count(1)


def test_changing_the_language_keeps_a_typed_name_on_every_page_that_asks_for_one(person, api):
    (ann,) = api.table("Ann")
    host, _ = open_tournament(api, ["Bo"])
    guest = person(viewport=DESKTOP)
    for number, path in enumerate(("/", f"/t/{ann.code}", f"/tournaments/{host.code}")):
        guest.open(f"{path}?lang=en").field("Your name").fill(f"Zoë {number}")
        guest.choose_language("Español")
        expect(guest.page.locator("html")).to_have_attribute("lang", "es")
        expect(guest.page.locator("[name=name]").first).to_have_value(f"Zoë {number}")
    expect(guest.open("/").page.locator("[name=name]").first).to_have_value("")


def test_changing_the_language_keeps_the_chosen_rules(person):
    guest = person(viewport=DESKTOP).open("/").open_everything()
    guest.page.get_by_role("radio", name="Casino").check()
    guest.page.locator("[name=decks]").fill("2")
    guest.page.locator(".languages").evaluate("(one) => (one.open = false)")
    guest.choose_language("Deutsch")
    expect(guest.page.locator("html")).to_have_attribute("lang", "de")
    expect(guest.page.locator("[name=shown_preset]")).to_have_value("casino")
    expect(guest.page.locator("[name=decks]")).to_have_value("2")


@pytest.mark.parametrize(
    ("locale", "written"),
    [("en-GB", r"^\d+ \w+ \d{4}, \d\d:\d\d$"), ("en-US", r"^\w+ \d+, \d{4}, \d+:\d\d\s[AP]M$"), ("sv-SE", r"[AP]M$")],
)
def test_dates_follow_the_reader_s_region_in_the_page_s_language(person, api, locale, written):
    guests = api.table("Ann")
    play_round(guests)
    page = person(locale=locale).become(*guests, "/history").page
    expect(page.locator("time").first).to_have_text(re.compile(written))
