"""A slip must not cost anything."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP
from tests.support.server import ROOT


def on_turn(server, cards="2C 3D 8H TS 2D 2H 2S", **rules):
    (guest,) = server.api.table("Ann", **rules)
    server.stack(cards)
    guest.act("bet", amount=10)
    return guest


def with_a_clock_to_stop(someone):
    someone.page.clock.install()
    return someone


def moves_of(guest):
    return [move["action"] for move in guest.get("/rounds/1")["moves"]]


def test_typing_beside_the_field_plays_no_move(person, server):
    guest = on_turn(server)
    ann = with_a_clock_to_stop(person(viewport=DESKTOP)).become(guest)
    keys = ann.page.keyboard
    ann.say("Hm")
    keys.type("haha so close")
    expect(ann.field("Message")).to_have_value("haha so close")
    ann.press("Applause")
    keys.press("h")
    ann.page.clock.run_for(1000)
    ann.page.get_by_role("heading", level=1).click()
    ann.page.clock.pause_at(ann.page.evaluate("Date.now()") / 1000 + 1)
    ann.button("Hit").focus()
    keys.type("haha so close\n")
    ann.page.clock.run_for(1000)
    ann.page.clock.resume()
    ann.press("Stand")
    ann.sees("Rounds played: 1")
    assert moves_of(guest) == ["stand"]


@pytest.mark.parametrize(
    ("key", "code", "moves"),
    [
        ("р", "KeyH", ["hit", "stand"]),
        ("ا", "KeyH", ["hit", "stand"]),
        ("h", "KeyJ", ["hit", "stand"]),
        ("d", "KeyH", ["stand"]),
        ("ç", "KeyH", ["stand"]),
    ],
    ids=["Russian", "Arabic", "Dvorak's H", "Dvorak's D", "another Latin letter"],
)
def test_a_key_plays_on_any_layout(person, server, key, code, moves):
    guest = on_turn(server)
    ann = with_a_clock_to_stop(person()).become(guest)
    ann.ready(ann.button("Hit")).dispatch_event("keydown", {"key": key, "code": code})
    ann.page.clock.run_for(400)
    expect(ann.seat.locator(".card")).to_have_count(1 + len(moves))
    ann.press("Stand")
    ann.sees("Rounds played: 1")
    assert moves_of(guest) == moves


def test_help_is_entered_and_left_by_keyboard(person, server):
    ann = person().become(on_turn(server, preset="casino"))
    ann.ready(ann.button("Hit"))
    ann.page.keyboard.press("?")
    expect(ann.page.locator("#help")).to_be_focused()
    ann.sees("Split aces get one card each")
    ann.page.keyboard.press("Escape")
    expect(ann.button("Hit")).to_be_focused()
    expect(ann.page.locator("#house")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("move", "rules"), [("Stand", {"match_rounds": 1}), ("Double", {"match_rounds": 1}), ("Stand", {})]
)
def test_a_slow_second_tap_starts_no_rematch_and_places_no_bet(person, server, move, rules):
    guest = on_turn(server, preset="casino", **rules)
    ann = with_a_clock_to_stop(person()).become(guest)
    with ann.tapping_twice(ann.button(move), apart=550):
        expect(ann.button("Rematch" if rules else "Place bet")).to_be_visible()
    ann.press("Applause")
    expect(ann.page.locator("#messages")).to_contain_text("👏")
    view = guest.view()
    assert (view["phase"], view["rounds_played"]) == ("finished" if rules else "betting", 1)


def test_remove_tapped_twice_removes_nobody_until_it_is_confirmed(person, api):
    host, *_ = api.table("Ann", "Bo", "Cy")
    ann = with_a_clock_to_stop(person()).become(host)
    with ann.tapping_twice(ann.button("Remove").first, apart=550):
        expect(ann.page.get_by_role("alertdialog")).to_contain_text("Their seat becomes free.")
    assert len(host.view()["seats"]) == 3
    ann.page.keyboard.press("Escape")
    expect(ann.button("Remove").first).to_be_focused()
    ann.ready(ann.button("Remove").first).click()
    ann.press("Yes, remove")
    expect(ann.seat_of("Bo")).to_be_hidden()
    assert [seat["name"] for seat in host.view()["seats"]] == ["Ann", "Cy"]


def test_talk_outlasts_a_lost_answer_and_is_posted_once(person, api):
    (guest,) = api.table("Ann")
    ann = person().become(guest)

    def lose_the_answer(route):
        guest.page("/talk", "POST", content=route.request.post_data)
        route.abort()

    ann.page.route("**/talk?*", lose_the_answer)
    ann.say("first")
    ann.field("Message").fill("second")
    ann.sees("Not sent yet.")
    ann.page.unroute("**/talk?*")
    expect(ann.page.locator("#outbox")).to_be_empty()
    ann.press("Send")
    expect(ann.page.locator("#messages .message")).to_have_text(["Ann: first", "Ann: second"])
    ann.say("long " * 50)
    ann.sees("Shorten it.")
    expect(ann.field("Message")).to_have_value(("long " * 50).strip())


def test_a_slow_hint_never_shows_over_the_next_hand(person, server):
    guest = on_turn(server, hints=True)
    ann = person().become(guest)
    held = []

    def hold(route):
        json_only = {"Accept": "application/json"}
        held.append((route, guest.page(method="POST", headers=json_only, content=route.request.post_data).json()))

    ann.page.route(
        lambda url: f"/t/{guest.code}?" in url,
        lambda route: hold(route) if route.request.post_data else route.fallback(),
    )
    ann.press("Hint")
    ann.ready(ann.button("Hit"))
    ((route, answer),) = held
    assert answer["hint"].startswith("Best: Hit.")
    guest.act("hit")
    expect(ann.seat.locator(".card")).to_have_count(3)
    with ann.page.expect_event("requestfinished", lambda request: request.method == "POST"):
        route.fulfill(json=answer)
    ann.page.evaluate("new Promise((later) => setTimeout(later, 100))")
    assert ann.page.locator("#notice").inner_text() == ""


def test_talk_needs_no_scrolling_on_a_small_phone(person, api):
    ann = person(viewport={"width": 360, "height": 560}).become(*api.table("Ann"))
    for name in ("Send", "Applause"):
        expect(ann.button(name)).to_be_in_viewport(ratio=1)


def test_the_script_reads_amounts_as_the_server_does(person, api):
    cases = json.loads((ROOT / "tests/typed_cases.json").read_text())["whole_number"]
    ann = person().become(*api.table("Ann"))
    read = ann.page.evaluate(
        """async (cases) => {
            const beside = document.querySelector("[src$='shared/heal.js']").src;
            const { wholeNumber } = await import(new URL("amounts.js", beside));
            return cases.map(([text]) => [text, wholeNumber(text)]);
        }""",
        cases,
    )
    assert read == cases
