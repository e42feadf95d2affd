"""What opens over the felt on a phone, and beside it on a laptop."""

from playwright.sync_api import expect

from tests.support.api import play_round
from tests.support.axe import axe_findings
from tests.support.browser import DESKTOP, SHEETS


def test_back_and_escape_close_a_sheet_and_leave_nothing_in_the_history(person, api):
    (guest,) = api.table("Ann")
    ann = person().open("/me").become(guest)
    opened = ann.page.locator("[data-sheet]").filter(visible=True)
    for leave in (ann.page.go_back, lambda: ann.page.keyboard.press("Escape"), lambda: ann.press("Close")):
        ann.open_sheet("help")
        ann.open_sheet("talk")
        expect(opened).to_have_id("talk")
        leave()
        expect(opened).to_have_count(0)
    ann.open_sheet("you")
    ann.page.reload()
    expect(opened).to_have_id("you")
    ann.bet(10)
    expect(opened).to_have_count(0)
    ann.page.wait_for_function("() => history.state === null")
    ann.page.go_back()
    expect(ann.page).to_have_url(f"{ann.site}/me")


def test_a_tap_on_a_guest_shows_their_night_and_the_host_can_ban_them(person, server, api):
    host, bo, _ = guests = api.table("Ann", "Bo", "Cy", decks=6)
    server.stack("TC 7C TD TH TS 8S 9S KS")
    play_round(guests, 50)
    ann = person().become(host)
    night = ann.page.locator("#guest")
    ann.seat_of("Bo").click()
    expect(night.locator("dd")).to_have_text(["1", "1", "+50"])
    expect(night.get_by_role("button")).to_have_text(["Make host", "Remove", "Ban"])
    server.stack("TC 7C TD TH TS 8S 9S KS")
    play_round(guests, 25)
    expect(night.locator("dd")).to_have_text(["2", "2", "+75"])
    assert axe_findings(ann) == []
    bo.act("leave")
    api.guest("Di", host.code).act("sit")
    expect(night).to_have_text("That guest is no longer here.")
    ann.open_sheet("standings").get_by_role("link", name="Cy").click()
    ann.confirm("Ban", "Yes, ban")
    expect(night).to_be_hidden()
    expect(ann.page.locator(".seat .named")).to_have_text(["Ann", "Di"])


def test_a_laptop_shows_the_invitation_until_a_friend_sits_and_then_the_standings(person, server, api):
    (host,) = api.table("Ann")
    ann = person(viewport=DESKTOP).become(host)
    first = ann.page.locator("[data-sheet]").filter(visible=True).first
    expect(first).to_have_id("invite")
    bo = api.guest("Bo", host.code)
    bo.act("sit")
    expect(first).to_have_id("standings")
    server.stack("TC 7C TD TH 9S KS")
    play_round([host, bo], 50)
    expect(first.get_by_role("listitem")).to_have_text(["Bo +50", "Ann −50"])
    expect(ann.page.locator("#message")).to_be_in_viewport()


def test_axe_finds_nothing_in_any_sheet(person, api):
    host, guest = api.table("Ann", "Bo", side_bets=True)
    guest.say("Hello")
    ann, found = person().become(host), []
    for sheet in SHEETS:
        ann.open_sheet(sheet)
        found += axe_findings(ann)
    assert found == []


def test_the_rules_are_one_tap_away_and_hit_looks_like_stand(person, server, api):
    (guest,) = api.table("Ann", preset="casino")
    server.stack("TC 7C 9S KS")
    guest.act("bet", amount=5)
    ann = person(viewport={"width": 320, "height": 568}).become(guest)
    look = "(one) => [getComputedStyle(one).background, getComputedStyle(one).color, one.offsetWidth]"
    assert ann.ready(ann.button("Hit")).evaluate(look) == ann.button("Stand").evaluate(look)
    ann.page.locator("#terms").click()
    expect(ann.page.locator("#help").get_by_text("Bets 5–500")).to_be_in_viewport()
