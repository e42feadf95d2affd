import pytest
from playwright.sync_api import expect

from tests.support.api import finish_round
from tests.support.axe import axe_findings
from tests.support.browser import DESKTOP, PHONE
from tests.support.full_table import deal_to, full_table


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_axe_finds_nothing_at_the_table_in_any_phase(person, server, viewport):
    host, *others = guests = full_table(
        server, match_rounds=2, turn_seconds=600, side_bets=True, spots=2, raise_every=1
    )
    me, watcher = person(viewport=viewport).become(host), person(viewport=viewport).open(f"/t/{host.code}")
    tv, found = person(viewport=viewport).become(host, "/tv"), []

    def check(phase):
        for screen in (me, watcher, tv):
            screen.sees(phase)
            found.extend(axe_findings(screen))

    check("Rounds played: 0")
    me.bet("abc")
    me.sees("Bet a whole number")
    found.extend(axe_findings(me))
    deal_to(server, guests)
    host.act("split")
    others[0].say("Good luck")
    me.press("Hint")
    me.sees("Best:")
    check("Good luck")
    host.act("pause")
    check("The table is paused.")
    host.act("resume")
    finish_round(guests)
    others[0].act("sit_out")
    check("Rounds played: 1")
    server.stack("TC 9C TD 9D AH 5S")
    host.act("bet", amount=10, side_bets={"pair": 5, "trio": 5})
    others[1].act("bet", amount=10, side_bets={"trio": 5})
    host.act("deal")
    me.sees("Insure for half your bet?")
    check("Round 2 of 2")
    finish_round(guests)
    check("The match is over.")
    assert found == []


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_axe_finds_nothing_on_any_other_page(person, server, viewport):
    guests = full_table(server)
    me, table, found = person(viewport=viewport), f"/t/{guests[0].code}", []
    for path in ("/", "/me", "/nowhere", "/join?code=x", f"{table}/history", f"{table}/recap"):
        found += axe_findings(me.open(path))
    deal_to(server, guests)
    guests[0].act("split")
    finish_round(guests)
    me.become(guests[0])
    for path in ("/", "/me", *(f"{table}/{page}" for page in ("history", "recap", "strategy", "host", "rounds/1"))):
        found += axe_findings(me.open(path))
    me.press("Start")
    me.press("Check this deal")
    me.sees("The secret matches")
    found += axe_findings(me)
    me.open("/me").press("Sign in on another device")
    link = me.page.locator("#device-link").inner_text()
    found += axe_findings(me)
    me.page.goto(link)
    assert found + axe_findings(me) == []


def test_a_round_by_keyboard_alone(person, server):
    ann = person(viewport=DESKTOP).open("/")
    keys = ann.page.keyboard
    ann.tab_to(ann.field("Your name"))
    keys.type("Ann")
    ann.tab_to(ann.page.get_by_text("More options"))
    keys.press("Enter")
    keys.press("Tab")
    keys.press("ArrowRight")
    expect(ann.page.locator("[name=shown_preset]")).to_have_value("casino")
    ann.tab_to(ann.button("Host with these rules"))
    keys.press("Enter")
    expect(ann.seat).to_be_visible()

    server.stack("8C 8D 7H TS 3C 9H 4D 6S")
    ann.tab_to(ann.field("Bet"))
    keys.type("20")
    ann.ready(ann.button("Place bet"))
    keys.press("Enter")
    expect(ann.button("Hit")).to_be_focused()
    for key, cards in (("p", 3), ("D", 5), ("h", 6)):
        expect(ann.button("Hit")).to_be_enabled()
        keys.press(key)
        expect(ann.seat.locator(".card")).to_have_count(cards)
        expect(ann.button("Hit")).to_be_focused()
    expect(ann.button("Stand")).to_be_enabled()
    keys.press("s")
    ann.sees("You win 60.")
    expect(ann.button("Place bet")).to_be_focused()
    expect(ann.button("Place bet")).to_have_css("outline-style", "solid")
    server.stack("TC 6D KH 9S")
    expect(ann.button("Place bet")).to_be_enabled()
    keys.press("Enter")
    expect(ann.button("Surrender")).to_be_enabled()
    keys.press("r")
    ann.sees("Surrendered. You lose 10.")
    keys.press("?")
    expect(ann.page.locator("#help")).to_be_focused()


def test_keys_are_ignored_while_typing_and_can_be_turned_off(person, server, api):
    (guest,) = api.table("Ann")
    server.stack("2C 3D 8H TS")
    guest.act("bet", amount=10)
    ann = person().become(guest)
    ann.field("Message").press_sequentially("shh")
    ann.reach(ann.page.get_by_label("Keys")).uncheck()
    ann.page.reload()
    ann.page.keyboard.press("h")
    ann.press("Stand")
    ann.sees("Rounds played: 1")
    assert [move["action"] for move in guest.get("/rounds/1")["moves"]] == ["stand"]


def test_a_screen_reader_hears_each_event_once(person, server, api):
    other, guest = api.table("Ann", "Bo")
    bo = person().become(guest)
    said, expected = bo.page.locator("[aria-live] p"), []

    def hears(*sentences):
        expected.extend(sentences)
        expect(said).to_have_text(expected)

    server.stack("3C 9D KS 6D 8H 2S 4D 3H QH")
    other.act("bet", amount=10)
    hears("Ann bets 10.")
    bo.bet(20)
    hears(
        "You bet 20.", "You are dealt the King of Spades and the 6 of Diamonds: 16.", "The house shows the 8 of Hearts."
    )
    other.act("hit")
    hears("Ann hits. Card 3 is the 4 of Diamonds.")
    other.say("Phew")
    hears("Ann: Phew")
    other.act("stand")
    hears("Ann stands.", "Your turn.")
    bo.press("Hit")
    hears("You hit. Card 3 is the 3 of Hearts, making 19.")
    bo.press("Stand")
    hears(
        "You stand.",
        "The house has 8 of Hearts, 2 of Spades, Queen of Hearts: 20.",
        "You lose 20.",
        "Place your bet.",
        "Ann: Lose, −10",
    )
    other.act("set_rules", rules={"turn_seconds": 8})
    server.stack("TC 9C 7H TS")
    other.act("bet", amount=10)
    hears("Ann bets 10.", "Five seconds left.")
